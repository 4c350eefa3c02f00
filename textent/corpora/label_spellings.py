"""Parse the many spellings that files use for labels."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from textent.corpora.options import option
from textent.errors import DataError, SettingError
from textent.labels import Label

Meanings = str | Sequence[str] | Mapping[Any, str] | None

_WORDS: dict[Label | None, str] = {
    Label.ENTAILMENT: "entailment entails entail entailed e yes y true supports support supported paraphrase",
    Label.CONTRADICTION: "contradiction contradicts contradict contradictory c refutes refute refuted",
    Label.UNKNOWN: "unknown neutral notenoughinfo notenoughinformation notenoughevidence nei noinfo",
    Label.NOT_ENTAILMENT: "notentailment nonentailment noentailment notentails notentail notentailed false "
    "notsupported unsupported",
    None: "-1 ? null nan <na> na n/a hidden",
}
_CERTAIN = {word: label for label, words in _WORDS.items() for word in words.split()} | {"": None}
_NONE = "none"

# For each spelling: other spellings, its meaning if the file has one of those, and its meaning if not.
_CONTEXT_DEPENDENT = {
    "no": (set(_WORDS[Label.UNKNOWN].split()), Label.CONTRADICTION, Label.NOT_ENTAILMENT),
    "n": ({"e", "c"}, Label.UNKNOWN, Label.NOT_ENTAILMENT),
}
_CLASS_NUMBER = re.compile(r"(?:label|class)?[0-3]")
_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0*)?")
_SEPARATORS = re.compile(r"[\s_.-]+")


class LabelParser:
    """Reads the labels of one file. `NO`, `n` and `None` take their meaning from the file's other labels.

    `spellings` returns all the file's labels. It is called only if one of those three occurs.
    """

    def __init__(self, spellings: Callable[[], Iterable[str]], meanings: Meanings = None) -> None:
        self._spellings = spellings
        self._known = _CERTAIN | _parse_meanings(meanings)
        self._has_meanings = bool(meanings)
        self._has_word: dict[frozenset[str], bool] = {}

    def parse(self, spelling: str) -> Label | None:
        """Return the label, or None for "no label". Raises `DataError` if the spelling is unknown or ambiguous."""
        word = _plain(spelling)
        if word in self._known:
            return self._known[word]
        if word in _CONTEXT_DEPENDENT:
            others, meaning, otherwise = _CONTEXT_DEPENDENT[word]
            return meaning if self._file_has(others) else otherwise
        if word == _NONE:
            return self._none(spelling)
        if word in ("0", "1", "2") and not self._has_meanings:
            raise DataError(self._unstated_order())
        remedy = _list_option("A:entailment,B:unknown")
        raise DataError(
            f"unknown label {spelling[:40]!r}. Use {', '.join(Label)} or - for none, or say what each "
            f"label means with {remedy}."
        )

    def _none(self, spelling: str) -> Label | None:
        """Return what `None` means here: in ASSIN it is the class without entailment, elsewhere a missing label."""
        negative = self._words_for(Label.UNKNOWN, Label.NOT_ENTAILMENT) | _CONTEXT_DEPENDENT.keys()
        if self._file_has(negative) or not self._file_has(self._words_for(*Label)):
            return None
        if not self._file_has(self._words_for(*Label) - {"entailment", "paraphrase"}):
            return Label.NOT_ENTAILMENT
        raise DataError(
            f"the label {spelling[:40]!r} is ambiguous: it may be a class, or mark a pair without a label. "
            f"For a class, give {_list_option('None:unknown')}; otherwise give None:none there."
        )

    def _unstated_order(self) -> str:
        if self._file_has({"2"}):
            return (
                "labels 0, 1 and 2 are ambiguous: data sets and models number the classes in different orders. "
                f"List them from 0 up; SNLI's order is {_list_option('entailment,unknown,contradiction')}."
            )
        return (
            "labels 0 and 1 are ambiguous: entailment is 0 in GLUE's sets, and 1 in many others. "
            f"List the labels from 0 up with {_list_option('entailment,not_entailment')}, or the reverse."
        )

    def _words_for(self, *labels: Label) -> set[str]:
        return {word for word, label in self._known.items() if label in labels}

    def _file_has(self, words: set[str]) -> bool:
        key = frozenset(words)
        if key not in self._has_word:
            self._has_word[key] = any(_plain(spelling) in words for spelling in self._spellings())
        return self._has_word[key]


def parse_labels(spellings: Iterable[object], meanings: Meanings = None) -> list[Label | None]:
    """Return the labels of a whole column, such as `y` in Python or another system's predictions."""
    written = ["" if spelling is None else str(spelling) for spelling in spellings]
    distinct = dict.fromkeys(written)
    parser = LabelParser(lambda: distinct, meanings)
    labels = {spelling: parser.parse(spelling) for spelling in distinct}
    return [labels[spelling] for spelling in written]


def is_label_word(spelling: str) -> bool:
    word = _plain(spelling)
    return _CERTAIN.get(word) is not None or word in _CONTEXT_DEPENDENT


def may_be_label(spelling: str) -> bool:
    """Return whether this is a label's name, or a class number that `meanings` could explain."""
    word = _plain(spelling)
    return is_label_word(spelling) or word == _NONE or bool(_CLASS_NUMBER.fullmatch(word))


@lru_cache(maxsize=256)
def _plain(spelling: str) -> str:
    word = spelling.strip().casefold()
    if number := _NUMBER.fullmatch(word):
        return str(int(number[1]))
    return _SEPARATORS.sub("", word)


def _list_option(labels: str) -> str:
    return option(f"labels=[{labels}]", f"--labels {labels}", "predict or compare")


def _parse_meanings(meanings: Meanings) -> dict[str, Label | None]:
    if meanings is None:
        return {}
    if isinstance(meanings, Mapping):
        entries = [(str(spelling), str(meaning)) for spelling, meaning in meanings.items()]
    else:
        items = meanings if isinstance(meanings, list | tuple) else str(meanings).split(",")
        parts = (str(item).replace("=", ":").rpartition(":") for item in items)
        entries = [(spelling or str(number), meaning) for number, (spelling, _, meaning) in enumerate(parts)]
    known = _CERTAIN | {_NONE: None}
    for _, meaning in entries:
        if _plain(meaning) not in known:
            raise SettingError(
                f"{meaning!r} is not a label. Choose from: {', '.join(Label)}, none; "
                f"as in {_list_option('entailment,not_entailment')}."
            )
    return {_plain(spelling): known[_plain(meaning)] for spelling, meaning in entries}
