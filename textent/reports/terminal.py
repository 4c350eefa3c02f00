"""Users' text and our tables in a terminal, where neither markup nor escape codes may act."""

from contextlib import suppress

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from textent.reports.tables import Table

_WIDEST = 1000
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))
_VISIBLE = {code: " " if chr(code).isspace() else ascii(chr(code))[1:-1] for code in _CONTROLS}


class RunConsole(Console):
    """Goes quiet when its reader leaves, as `head` does, so that the run is still finished and tracked."""

    def __init__(self) -> None:
        super().__init__(highlight=False)

    def on_broken_pipe(self) -> None:
        with suppress(SystemExit):
            super().on_broken_pipe()


def plain(text: str, style: str = "") -> Text:
    return Text(text.translate(_VISIBLE), style)


def print_table(console: Console, table: Table, best_row: int | None = None) -> None:
    laid_out = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, heading in enumerate(table.header):
        laid_out.add_column(plain(heading), justify="right" if index else "left", overflow="fold")
    for index, row in enumerate(table.rows):
        laid_out.add_row(*map(plain, row), style="bold green" if index == best_row else None)
    if not console.is_terminal:
        # A file or a pipe has no width to fold cells into.
        laid_out.width = console.measure(laid_out, options=console.options.update_width(_WIDEST)).maximum
    console.print()
    console.print(plain(table.title, "bold cyan"))
    console.print(laid_out, crop=False)
    if table.caption:
        console.print(plain(table.caption, "dim"))
