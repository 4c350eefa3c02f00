"""The normal forms under which two texts count as copies of each other."""

import re
import unicodedata

_SIGN = re.compile(r"[^\w\s]|_")
# These change a number's value: 3.5 is not 35, nor -4 the same as 4.
_IN_NUMBER = re.compile(r"(?<=\d)[./:]\d|(?<=\d),(?!\d{3}(?!\d))\d|(?<!\w)-\d|%")


def normalised(text: str) -> str:
    """Return the text in lower case and without spaces."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def without_punctuation(text: str) -> str:
    """Return the normalised text without its punctuation, except that which is part of a number."""
    return normalised(_SIGN.sub(_kept, unicodedata.normalize("NFKC", text)))


def _kept(match: re.Match[str]) -> str:
    is_punctuation = unicodedata.category(match[0])[0] == "P" or match[0] in "`\u00ad\u200b\ufeff"
    return "" if is_punctuation and not _IN_NUMBER.match(match.string, match.start()) else match[0]
