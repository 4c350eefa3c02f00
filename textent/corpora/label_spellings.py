"""The many ways in which files spell a label."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from textent.corpora.options import option
from textent.errors import DataError, SettingError
from textent.labels import Label

Meanings = str | Sequence[str] | Mapping[Any, str] | None

_WORDS: dict[Label | None, str] = {
    Label.ENTAILMENT: "entailment entails entail entailed e yes y true",
    Label.CONTRADICTION: "contradiction contradicts contradict contradictory c",
    Label.UNKNOWN: "unknown neutral",
    Label.NOT_ENTAILMENT: "notentailment nonentailment noentailment notentails notentail notentailed false",
    None: "-1 ? none null nan na n/a hidden",
}
_CERTAIN = {word: label for label, words in _WORDS.items() for word in words.split()} | {"": None}

# Spelling: (the spellings that settle it if the same file has one, its meaning then, its meaning otherwise).
_BY_COMPANY = {
    "no": ({"unknown", "neutral"}, Label.CONTRADICTION, Label.NOT_ENTAILMENT),
    "n": ({"e", "c"}, Label.UNKNOWN, Label.NOT_ENTAILMENT),
}
_THREE_NUMBERS = {"0": Label.ENTAILMENT, "1": Label.UNKNOWN, "2": Label.CONTRADICTION}
_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0*)?")
_SEPARATORS = re.compile(r"[\s_.-]+")

log = logging.getLogger(__name__)


class LabelParser:
    """Reads the labels of one file. `NO`, `n` and numbers take their meaning from the file's other labels.

    `spellings` gives all the file's labels; it is called only if such a one turns up.
    """

    def __init__(
        self, spellings: Callable[[], Iterable[str]], meanings: Meanings = None, name: str = "the labels"
    ) -> None:
        self._spellings = spellings
        self._name = name
        self._known = _CERTAIN | _parse_meanings(meanings)
        self._has_meanings = bool(meanings)
        self._company: dict[frozenset[str], bool] = {}

    def parse(self, spelling: str) -> Label | None:
        """None for "no label". Raises `DataError` if the spelling is unknown or could mean two things."""
        word = _plain(spelling)
        if word in self._known:
            return self._known[word]
        if word in _BY_COMPANY:
            company, among_them, otherwise = _BY_COMPANY[word]
            return among_them if self._file_has(company) else otherwise
        if word in _THREE_NUMBERS and not self._has_meanings:
            return self._number(word)
        remedy = _list_option("A:entailment,B:unknown")
        raise DataError(
            f"unknown label {spelling[:40]!r}. Use {', '.join(Label)} or - for none, or say what each "
            f"label means with {remedy}."
        )

    def _number(self, word: str) -> Label:
        if not self._file_has({"2"}):
            raise DataError(
                "labels 0 and 1 are ambiguous: entailment is 0 in GLUE's sets, and 1 in many others. "
                f"List the labels from 0 up with {_list_option('entailment,not_entailment')}, or the reverse."
            )
        log.warning(
            "%s: reading 0 as entailment, 1 as unknown and 2 as contradiction, as in SNLI and MNLI. "
            "To confirm or change that, give %s.",
            self._name,
            _list_option("entailment,unknown,contradiction"),
        )
        self._known |= _THREE_NUMBERS
        return _THREE_NUMBERS[word]

    def _file_has(self, words: set[str]) -> bool:
        key = frozenset(words)
        if key not in self._company:
            self._company[key] = any(_plain(spelling) in words for spelling in self._spellings())
        return self._company[key]


def parse_labels(spellings: Iterable[object], meanings: Meanings = None) -> list[Label | None]:
    """A whole column of labels, such as `y` in Python or another system's predictions."""
    written = [str(spelling) for spelling in spellings]
    distinct = dict.fromkeys(written)
    parser = LabelParser(lambda: distinct, meanings)
    labels = {spelling: parser.parse(spelling) for spelling in distinct}
    return [labels[spelling] for spelling in written]


def is_label_word(spelling: str) -> bool:
    word = _plain(spelling)
    return _CERTAIN.get(word) is not None or word in _BY_COMPANY


@lru_cache(maxsize=256)
def _plain(spelling: str) -> str:
    word = spelling.strip().casefold()
    if number := _NUMBER.fullmatch(word):
        return str(int(number[1]))
    return _SEPARATORS.sub("", word)


def _list_option(labels: str) -> str:
    return option(f"labels=[{labels}]", f"--labels {labels}")


def _parse_meanings(meanings: Meanings) -> dict[str, Label | None]:
    if meanings is None:
        return {}
    if isinstance(meanings, Mapping):
        entries = [(str(spelling), str(meaning)) for spelling, meaning in meanings.items()]
    else:
        items = meanings if isinstance(meanings, list | tuple) else str(meanings).split(",")
        parts = (str(item).replace("=", ":").rpartition(":") for item in items)
        entries = [(spelling or str(number), meaning) for number, (spelling, _, meaning) in enumerate(parts)]
    for _, meaning in entries:
        if _plain(meaning) not in _CERTAIN:
            raise SettingError(
                f"{meaning!r} is not a meaning for a label. Choose from: {', '.join(Label)}, none; "
                f"as in {_list_option('entailment,not_entailment')}."
            )
    return {_plain(spelling): _CERTAIN[_plain(meaning)] for spelling, meaning in entries}
