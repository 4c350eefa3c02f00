"""Errors that a user can fix. Each message gives the cause and the remedy."""

from collections.abc import Iterable
from difflib import get_close_matches


class TextentError(Exception):
    """The base class of the errors that a user can fix. The command line prints them without a traceback."""


class SettingError(TextentError, ValueError):
    """A setting is unknown, out of range, or in conflict with another."""


class DataError(TextentError, ValueError):
    """Pairs, rules, predictions or a saved model cannot be used as they are."""


class ResourceError(TextentError):
    """A corpus, lexicon or model is missing and could not be fetched."""


def unknown_name(kind: str, name: str, choices: Iterable[str], otherwise: str = "") -> SettingError:
    valid = sorted(choices)
    closest = get_close_matches(name, valid, n=1, cutoff=0.5)
    hint = f" Did you mean {closest[0]!r}?" if closest else ""
    return SettingError(f"Unknown {kind} {name!r}.{hint} Choose from: {', '.join(valid)}{otherwise}.")


def printable(message: str) -> str:
    """Return the message with control characters escaped, since it may quote a user's file."""
    return "".join(
        c if c.isprintable() or c == "\n" else c.encode("unicode_escape").decode() for c in message
    )
