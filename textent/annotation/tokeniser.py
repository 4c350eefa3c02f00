"""Split a string into words and punctuation."""

import re
import unicodedata

# The combining marks of Latin, Hebrew, Arabic and Indic scripts are not \w.
_LETTER = r"[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
_TOKEN = re.compile(
    rf"""(?:[^\W\d_]\.){{2,}} | (?:[A-Z]|Mr|Mrs|Ms|Dr|St|Prof)\.(?!\w)
    | \d+(?:[.,:]\d+)+
    | \w{{1,8}}?(?=n['’]t\b) | n['’]t\b | ['’]s\b
    | {_LETTER}+ | \S""",
    re.VERBOSE,
)


def split_words(string: str) -> list[str]:
    if string.isascii() and string.isalpha():
        return [string]
    return _TOKEN.findall(unicodedata.normalize("NFC", string))
