"""A text and a hypothesis, as read from a file."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, Self

from textent.labels import Label


class PassageList(str):
    """A text that was given as several passages. Its string value joins them with blank lines."""

    passages: tuple[str, ...]

    def __new__(cls, passages: Iterable[str]) -> Self:
        kept = tuple(passages)
        text = super().__new__(cls, "\n\n".join(kept))
        text.passages = kept
        return text

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[str, ...]]]:
        return type(self), (self.passages,)


class _Fields(NamedTuple):
    text: str
    hypothesis: str
    id: str
    gold: Label | None
    extra: Mapping[str, str]
    """The file's other columns, such as RTE's `task`."""


class Pair(_Fields):
    """A text and a hypothesis, with an optional id and gold label. The text is a string or a list of passages."""

    __slots__ = ()

    def __new__(
        cls,
        text: str | Sequence[str],
        hypothesis: str,
        id: str = "",
        gold: Label | None = None,
        extra: Mapping[str, str] = MappingProxyType({}),
    ) -> Self:
        return tuple.__new__(
            cls, (text if isinstance(text, str) else PassageList(text), hypothesis, id, gold, extra)
        )

    @property
    def passages(self) -> tuple[str, ...]:
        return self.text.passages if isinstance(self.text, PassageList) else (self.text,)

    @property
    def given_text(self) -> str | list[str]:
        """The text as it was given: a string, or a list."""
        return list(self.text.passages) if isinstance(self.text, PassageList) else self.text
