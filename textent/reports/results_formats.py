"""The table of systems by data sets as LaTeX, Markdown and CSV. Users' names stay text in each."""

import re
import unicodedata
from collections.abc import Callable

from textent.errors import printable
from textent.evaluation.results import Results
from textent.reports.results_table import BETTER, WORSE, Cell, caption_of, columns_of
from textent.reports.spreadsheets import as_text, csv_bytes
from textent.reports.tables import MISSING

_LATEX = {
    **{special: f"\\{special}" for special in "#$%&_{}"},
    # After the end of a row, a bracket or a star would be read as its argument.
    **{special: f"{{{special}}}" for special in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "±": r"$\pm$",
    BETTER: r"$\uparrow$",
    WORSE: r"$\downarrow$",
}
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_IN_EVERY_LATEX = frozenset("ßæÆøØœŒłŁı–—‘’“”…")
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0304\u0306-\u0308\u030a-\u030c\u0327]")
_LAST_ACCENTED = "ž"
_MARKDOWN = re.compile(r"[\\`*_{}\[\]<>|~&$#!@:]|(?<=www)\.")
_CSV_FIGURES = ("sd", "seeds", "p", "significant", "best")
_DIRECTIONS = {BETTER: "better", WORSE: "worse"}


def latex(results: Results) -> str:
    """Return a `table` that needs no package."""
    columns = columns_of(results)
    rows = [
        ["System", *(_latex_text(column.heading) for column in columns)],
        *(
            [_latex_text(name), *(_latex_cell(each.cells.get(name)) for each in columns)]
            for name in results.systems
        ),
    ]
    header, *body = (" & ".join(row) + r" \\" for row in rows)
    tabular = [rf"\begin{{tabular}}{{l{'l' * len(columns)}}}", r"\hline", header, r"\hline", *body, r"\hline"]
    caption = rf"\caption{{{_latex_text(caption_of(results))}}}"
    return "\n".join(
        [r"\begin{table}", r"\centering", *tabular, r"\end{tabular}", caption, r"\end{table}", ""]
    )


def markdown(results: Results) -> str:
    columns = columns_of(results)
    rows = [
        ["system", *(_markdown_text(column.heading) for column in columns)],
        ["---"] * (len(columns) + 1),
        *(
            [_markdown_text(name), *(_markdown_cell(each.cells.get(name)) for each in columns)]
            for name in results.systems
        ),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + f"\n{_markdown_text(caption_of(results))}\n"


def csv(results: Results) -> str:
    """Return a row for each system. Scores are in percent, and each figure has a column of its own."""
    header = ["system"]
    rows = [[as_text(name)] for name in results.systems]
    for column in columns_of(results):
        headings = [
            column.heading,
            *(f"{column.heading} {name}" for name in _CSV_FIGURES if not column.is_mean),
        ]
        header += map(as_text, headings)
        for row, name in zip(rows, results.systems, strict=True):
            cell = column.cells.get(name)
            row += _csv_figures(cell)[: len(headings)] if cell else [""] * len(headings)
    return csv_bytes([header, *rows]).decode()


FORMATS: dict[str, Callable[[Results], str]] = {"latex": latex, "markdown": markdown, "csv": csv}


def _latex_cell(cell: Cell | None) -> str:
    if cell is None:
        return "--"
    figures = _latex_text(cell.figures())
    mark = f"$^{{{_LATEX[cell.mark].strip('$')}}}$" if cell.mark else ""
    return (rf"\textbf{{{figures}}}" if cell.best else figures) + mark


def _latex_text(text: str) -> str:
    return _LIGATURE.sub(r"\1{}", "".join(map(_latex_character, _one_line(text))))


def _latex_character(character: str) -> str:
    is_accented = character <= _LAST_ACCENTED and _ACCENTED.fullmatch(unicodedata.normalize("NFD", character))
    if character in _LATEX or character.isascii() or character in _IN_EVERY_LATEX or is_accented:
        return _LATEX.get(character, character)
    # XeLaTeX and LuaLaTeX read any character. pdfLaTeX would stop at it, so is given its number.
    return rf"\ifdefined\Umathcode {character}\else(U+{ord(character):04X})\fi{{}}"


def _markdown_cell(cell: Cell | None) -> str:
    if cell is None:
        return MISSING
    return f"{f'**{cell.figures()}**' if cell.best else cell.figures()} {cell.mark}".rstrip()


def _markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _one_line(text))


def _csv_figures(cell: Cell) -> list[str]:
    return [
        f"{100 * cell.score:.4f}",
        "" if cell.spread is None else f"{100 * cell.spread:.4f}",
        str(cell.seeds),
        "" if cell.p_value is None else f"{cell.p_value:.4g}",
        _DIRECTIONS.get(cell.mark, ""),
        "true" if cell.best else "false",
    ]


def _one_line(text: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", text).split()))
