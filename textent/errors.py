"""Errors that a user can mend. Each message gives the cause and the remedy."""

from collections.abc import Iterable
from difflib import get_close_matches


class TextentError(Exception):
    """The command line prints these without a traceback."""


class SettingError(TextentError, ValueError):
    """A setting is unknown, out of range, or at odds with another."""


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
    """A message may quote a user's file, whose control characters must not reach the terminal."""
    return "".join(
        c if c.isprintable() or c == "\n" else c.encode("unicode_escape").decode() for c in message
    )
