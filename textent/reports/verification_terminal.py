"""A checked answer in a terminal, or as plain text."""

from io import StringIO

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from textent.labels import Label
from textent.reports.explanation import confidence_in_words
from textent.reports.terminal import plain
from textent.reports.verification import VERDICT_WORDS, CheckedAnswer

_COLOURS = {
    Label.ENTAILMENT: "green",
    Label.CONTRADICTION: "red",
    Label.UNKNOWN: "yellow",
    Label.NOT_ENTAILMENT: "yellow",
}
_WIDEST = 10_000


def print_verification(console: Console, checked: CheckedAnswer) -> None:
    console.print(_answer(checked), soft_wrap=True)
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="bold", justify="right", no_wrap=True)
    grid.add_column(overflow="fold")
    for heading, content in _claim_rows(checked):
        grid.add_row(plain(heading), content)
    console.print(grid)
    verdict = plain(VERDICT_WORDS[checked.label].capitalize(), f"bold {_COLOURS[checked.label]}")
    console.print()
    console.print(Text.assemble(verdict, f" ({confidence_in_words(checked.prediction)}). {checked.summary}"))


def verification_text(checked: CheckedAnswer) -> str:
    """Return the result as plain text. Lines are not wrapped, so that a log can be searched."""
    written = StringIO()
    print_verification(Console(file=written, width=_WIDEST, color_system=None, force_jupyter=False), checked)
    return "\n".join(line.rstrip() for line in written.getvalue().splitlines())


def _claim_rows(checked: CheckedAnswer) -> list[tuple[str, RenderableType]]:
    """Return the rows for each claim: its number, its verdict, its unsupported words and its evidence."""
    rows: list[tuple[str, RenderableType]] = []
    for number, claim in enumerate(checked.claims, 1):
        colour = _COLOURS[claim.label]
        verdict = Text.assemble(
            plain(VERDICT_WORDS[claim.label], f"bold {colour}"),
            plain(f" {claim.confidence:.0%}"),
            plain(f"  {claim.reason}", "dim"),
        )
        rows += [("", ""), (str(number), plain(claim.text)), ("", verdict)]
        if claim.unsupported:
            words = Text(" · ").join(plain(words, f"{colour} underline") for words in claim.unsupported)
            rows.append(("", Text.assemble(f"{claim.words_heading}: ", words)))
        rows += [
            ("", Text.assemble(plain(f"{quote.name}:{quote.line}", "cyan"), "  ", plain(quote.text)))
            for quote in claim.evidence
        ]
    return rows


def _answer(checked: CheckedAnswer) -> Text:
    answer = Text()
    for text, claim, is_unsupported in checked.pieces():
        style = "dim" if claim is None else ""
        if claim is not None and is_unsupported:
            label = checked.claims[claim].label
            style = "underline" if label is Label.ENTAILMENT else f"bold underline {_COLOURS[label]}"
        answer.append_text(Text("\n").join(plain(line, style) for line in text.split("\n")))
    answer.rstrip()
    return answer
