"""The options for reading a file of pairs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from textent.errors import SettingError

ROLES = ("text", "hypothesis", "label", "id")
FORMATS = ("xml", "csv", "tsv", "json", "jsonl", "parquet", "xlsx")


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file of pairs. An option left as None is detected from the file.

    `text`, `hypothesis`, `label` and `id` each take a column's name, or its position from 1.
    """

    text: str | None = None
    hypothesis: str | None = None
    label: str | None = None
    id: str | None = None
    header: bool | None = None
    labels: str | Sequence[str] | Mapping[Any, str] | None = None
    """What the file's labels mean: a mapping, a list for 0, 1 and 2, or either as a comma-separated string."""
    format: str | None = None
    quoting: bool | None = None
    """Whether double quotes wrap cells, as in CSV, or are part of the text."""
    encoding: str | None = None
    sheet: str | None = None
    need_gold: bool = True
    """If false, labels that cannot be understood give a warning and no gold label."""

    @property
    def roles_by_position(self) -> list[str]:
        """The roles whose column is given by its position."""
        return [role for role in ROLES if (getattr(self, role) or "").isdecimal()]

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> "ReadOptions":
        """Return the options in the `data` node of a run's config."""
        columns = settings.get("columns") or {}
        if not isinstance(columns, Mapping) or not set(columns) <= set(ROLES):
            raise SettingError(
                f"Name columns one by one, as data.columns.ROLE=NAME. Roles: {', '.join(ROLES)}."
            )
        names = {**columns, **{key: settings.get(key) for key in ("format", "encoding", "sheet")}}
        switches: dict[str, Any] = {key: settings.get(key) for key in ("header", "quoting")}
        for key, value in switches.items():
            if not isinstance(value, bool | None):
                raise SettingError(f"data.{key} must be true or false, not {value!r}.")
        given: dict[str, Any] = {key: str(name) for key, name in names.items() if name is not None}
        return cls(**given, **switches, labels=settings.get("labels"))


AUTOMATIC = ReadOptions()


def option(override: str, flag: str, commands: str = "predict") -> str:
    """Return an option's name as a run's override and as a command's flag, for an error message."""
    return f"data.{override} in a run ({flag} for textent {commands})"


def column_option(role: str) -> str:
    return option(f"columns.{role}=NAME", f"--{role}-column NAME")
