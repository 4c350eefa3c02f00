"""Print text and tables in a terminal, so that markup and escape codes in users' text have no effect."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from io import StringIO
from typing import TypeVar

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from textent.labels import Label
from textent.reports.tables import Table

Item = TypeVar("Item")

LABEL_COLOURS = {
    Label.ENTAILMENT: "green",
    Label.CONTRADICTION: "red",
    Label.UNKNOWN: "yellow",
    Label.NOT_ENTAILMENT: "yellow",
}
_LONGEST_EXCERPT = 100
_BEST = "bold green"
_WIDEST = 1000
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))
_VISIBLE = {code: " " if chr(code).isspace() else ascii(chr(code))[1:-1] for code in _CONTROLS}


class RunConsole(Console):
    """A console that ignores a closed pipe, as after `| head`, so that the run is still finished and tracked."""

    def __init__(self) -> None:
        super().__init__(highlight=False)

    def on_broken_pipe(self) -> None:
        with suppress(SystemExit):
            super().on_broken_pipe()


def plain(text: str, style: str = "") -> Text:
    return Text(text.translate(_VISIBLE), style)


def excerpt(text: str) -> str:
    return text if len(text) <= _LONGEST_EXCERPT else f"{text[: _LONGEST_EXCERPT - 1]}…"


def captured(show: Callable[[Console], None], width: int) -> str:
    """Return what `show` prints, as plain text without trailing spaces."""
    written = StringIO()
    show(Console(file=written, width=width, color_system=None, force_terminal=False, force_jupyter=False))
    return "\n".join(line.rstrip() for line in written.getvalue().splitlines())


def print_grid(console: Console, rows: Sequence[tuple[str, RenderableType]]) -> None:
    """Print each row's content beside its heading."""
    grid = RichTable.grid(padding=(0, 2))
    grid.add_column(style="bold", justify="right", no_wrap=True)
    grid.add_column(overflow="fold")
    for heading, content in rows:
        grid.add_row(plain(heading), content)
    console.print(grid)


def print_some(console: Console, items: Sequence[Item], line: Callable[[Item], Text], most: int) -> None:
    """Print a line for each of the first items, and how many are left for `--show`."""
    for item in items[:most]:
        console.print(plain("  ") + line(item), soft_wrap=True)
    if 0 < most < len(items):
        console.print(plain(f"  … and {len(items) - most:,} more; --show {len(items)} lists all.", "dim"))


def print_table(
    console: Console, table: Table, best_row: int | None = None, best_cells: Container[tuple[int, int]] = ()
) -> None:
    """Print the table, with a row or some cells (by row and column) in bold."""
    laid_out = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, heading in enumerate(table.header):
        laid_out.add_column(plain(heading), justify="right" if index else "left", overflow="fold")
    for index, row in enumerate(table.rows):
        cells = [plain(cell, _BEST * ((index, column) in best_cells)) for column, cell in enumerate(row)]
        laid_out.add_row(*cells, style=_BEST if index == best_row else None)
    if not console.is_terminal:
        # A file or a pipe has no width to fold cells into.
        laid_out.width = console.measure(laid_out, options=console.options.update_width(_WIDEST)).maximum
    console.print()
    console.print(plain(table.title, "bold cyan"))
    console.print(laid_out, crop=False)
    if table.caption:
        console.print(plain(table.caption, "dim"))
