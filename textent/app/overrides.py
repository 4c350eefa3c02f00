"""Quote values for Hydra's override grammar, which rejects or changes many characters that paths hold."""

import os
import re

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException

_PATH_KEY = re.compile(r"\+*(data\..+|tracking\..+|(.+\.)?(rules|model|space|dir|\w+_folder))")
_LIST = re.compile(r"(\[|choice\()(.*)([\])])")
_WINDOWS_PATH = re.compile(r"\\\\|[A-Za-z]:\\")
_HOME = ("~/", "~\\")


def as_typed(override: str, sweeps: bool = False) -> str:
    """Return the override with its paths quoted where Hydra needs that, and with `~` expanded.

    With `sweeps`, commas separate the values of a sweep.
    """
    key, equals, value = override.partition("=")
    if not equals or (value.isascii() and "~" not in value and not _PATH_KEY.fullmatch(key)):
        return override
    if "~" not in value and not _WINDOWS_PATH.search(value) and _parses(value):
        return override
    if quoted := re.fullmatch(r"""(['"])(~[/\\][^'"]*)\1""", value):
        return f"{key}={_path(quoted[2])}"
    if "'" in value or '"' in value or value.startswith("{"):
        return override if value.startswith(tuple("[{'\"")) else f"{key}={_path(value)}"
    if listed := _LIST.fullmatch(value):
        return f"{key}={listed[1]}{_each_path(listed[2])}{listed[3]}"
    return f"{key}={_each_path(value) if sweeps and not value.startswith('[') else _path(value)}"


def override_value(value: object) -> str:
    """Return a Python value in Hydra's override grammar."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}:{override_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(override_value, value))}]"
    if isinstance(value, str | os.PathLike):
        bare = str(value).isascii() and str(value).replace("+", "_").isidentifier()
        return str(value) if bare else _quoted(str(value))
    return "null" if value is None else str(value).lower()


def _each_path(values: str) -> str:
    return ",".join(_path(value.strip()) for value in values.split(","))


def _path(value: str) -> str:
    if value == "~" or value.startswith(_HOME):
        return _quoted(os.path.expanduser(value))  # noqa: PTH111 (Path's would drop a closing slash)
    return value if _parses(value) and not _WINDOWS_PATH.match(value) else _quoted(value)


def _parses(value: str) -> bool:
    try:
        OverridesParser.create().parse_override(f"key={value}")
    except HydraException:
        return False
    return True


def _quoted(text: str) -> str:
    return QuotedString(text, Quote.single).with_quotes()
