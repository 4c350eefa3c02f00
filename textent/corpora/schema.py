"""The columns that each kind of table has, so that one reader serves pairs, rules and predictions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from textent.corpora.columns import find_columns
from textent.corpora.label_spellings import is_label_word
from textent.corpora.options import ROLES, ReadOptions, option

Cells = Sequence[str]

NO_HEADER = option("header=false", "--no-header")


class Schema(ABC):
    takes_options: ClassVar[bool] = False
    """Whether a user can state the file's encoding, quoting and sheet, so that a message may suggest it."""
    keeps_row_index: ClassVar[bool] = False
    """Whether the row index in pandas' JSON becomes a column."""
    allows_short_rows: ClassVar[bool] = False
    has_comments: ClassVar[bool] = False
    """Whether rows that start with # are skipped."""

    @abstractmethod
    def columns(self, names: Cells) -> dict[str, str]:
        """Return the column for each role that has one."""

    def header_score(self, cells: Cells) -> int:
        """Return how many roles the row names, or 0 if too few for a header."""
        named = len(self.columns(cells))
        return named if named >= 2 else 0

    def positional_names(self, head: Sequence[Cells], warn: Callable[[str], None]) -> list[str] | None:
        """Return the column names of a table that starts with these rows, or None if it has a header."""
        return None

    def split_score(self, head: Sequence[Cells], header: Cells) -> int:
        """Return how well a separator has split the first rows, for when none reveals a header."""
        return sum(len(cells) == len(header) > 1 for cells in head)


@dataclass(frozen=True)
class PairSchema(Schema):
    options: ReadOptions

    takes_options = True

    def columns(self, names: Cells) -> dict[str, str]:
        return find_columns(names, self.options)

    def header_score(self, cells: Cells) -> int:
        by_position: dict[str, Any] = dict.fromkeys(self.options.roles_by_position)
        return Schema.header_score(PairSchema(replace(self.options, **by_position)), cells)

    def positional_names(self, head: Sequence[Cells], warn: Callable[[str], None]) -> list[str] | None:
        """Return the names for a table with no header. Unassigned columns are text, hypothesis and label, in order."""
        options, first = self.options, head[0]
        if options.header is None:
            is_pair = (
                len(first) == 3 and is_label_word(first[2]) and all(len(c.split()) > 2 for c in first[:2])
            )
            if not is_pair or any(map(self.header_score, head)):
                return None
            warn(f"no header, so reading text, hypothesis and label in that order. Confirm with {NO_HEADER}.")
        elif options.header:
            return None
        chosen = {getattr(options, role) for role in ROLES}
        unplaced = (role for role in ("text", "hypothesis", "label") if getattr(options, role) is None)
        positions = map(str, range(1, max(map(len, head)) + 1))
        return [position if position in chosen else next(unplaced, position) for position in positions]
