"""An annotated text or hypothesis of one or more sentences."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, wraps
from typing import NamedTuple, TypeVar

ROOT = -1
Fact = TypeVar("Fact")


class Token(NamedTuple):
    """Without a parser, `pos`, `tag`, `dep` and `entity` are empty and every word is a root."""

    form: str
    lemma: str
    """In lower case. The stem, without a parser."""
    pos: str = ""
    tag: str = ""
    dep: str = ""
    head: int = ROOT
    entity: str = ""
    opens_entity: bool = False
    sentence: int = 0
    """The sentence of the original passage, which rewriting leaves as it is."""
    space: str = " "


class Passage:
    """Immutable. Rewrite one through `Draft`."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self.tokens = tuple(tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, position: int) -> Token:
        return self.tokens[position]

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def __str__(self) -> str:
        return "".join(self.words).rstrip()

    def __repr__(self) -> str:
        return f"Passage({str(self)!r})"

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple([token.form + token.space for token in self.tokens])

    @cached_property
    def positions_by_lemma(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, token in enumerate(self.tokens):
            positions.setdefault(token.lemma, []).append(position)
        return positions

    @cached_property
    def children(self) -> list[list[int]]:
        """Each word's dependents from left to right; `children[ROOT]` holds the sentences' roots."""
        children: list[list[int]] = [[] for _ in range(len(self.tokens) + 1)]
        for position, token in enumerate(self.tokens):
            children[token.head].append(position)
        return children

    def opens_sentence(self, position: int) -> bool:
        return position == 0 or self.tokens[position - 1].sentence != self.tokens[position].sentence

    def dependents(self, position: int, *deps: str) -> list[int]:
        return [child for child in self.children[position] if self.tokens[child].dep in deps]

    def dependent_lemmas(self, position: int, *deps: str) -> list[str]:
        return [self.tokens[child].lemma for child in self.dependents(position, *deps)]

    def ancestors(self, position: int) -> Iterator[int]:
        while (position := self.tokens[position].head) != ROOT:
            yield position

    def subtree(self, position: int) -> list[int]:
        positions = [position]
        for reached in positions:
            positions.extend(self.children[reached])
        return sorted(positions)

    def head_of(self, words: Collection[int]) -> int:
        """Return the first of these words whose own head is not among them."""
        return next(word for word in words if self.tokens[word].head not in words)

    def first_word(self, position: int) -> int:
        """Return where the phrase under a word starts, going by the leftmost dependents."""
        children = self.children
        while children[position] and children[position][0] < position:
            position = children[position][0]
        return position

    def phrase(self, positions: Iterable[int]) -> str:
        tokens, parts, last = self.tokens, [], None
        for position in positions:
            if last is not None and position != last + 1 and not tokens[last].space:
                parts.append(" ")
            parts.append(tokens[position].form + tokens[position].space)
            last = position
        return "".join(parts).rstrip()

    def sentences(self) -> tuple[str, ...]:
        by_sentence: dict[int, list[str]] = {}
        for token, word in zip(self.tokens, self.words, strict=True):
            by_sentence.setdefault(token.sentence, []).append(word)
        return tuple("".join(words).rstrip() for words in by_sentence.values())


def kept_with_passage(compute: Callable[[Passage], Fact]) -> Callable[[Passage], Fact]:
    """Work a fact out once for each passage, however many engines ask."""
    name = compute.__name__

    @wraps(compute)
    def recall(passage: Passage) -> Fact:
        kept: dict[str, Fact] = vars(passage)
        if name not in kept:
            kept[name] = compute(passage)
        return kept[name]

    return recall
