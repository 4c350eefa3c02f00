"""Many annotated passages or pairs, as objects or as arrays, each made only when it is asked for."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from textent.annotation.alignment import align
from textent.annotation.lexicon import Lexicon
from textent.annotation.passage import Passage
from textent.documents.split import SplitPairs
from textent.documents.wording import Wording
from textent.edits import Edit
from textent.pairs import Pair
from textent.runtime.arrays import Booleans, Integers, offsets_of


class Columns(NamedTuple):
    """The words of many passages, end to end."""

    offsets: Integers
    words: Integers
    """Ids in the lexicon."""
    heads: Integers
    """Positions within the passage, or ROOT."""
    sentences: Integers


class Passages:
    def __init__(self, passages: Sequence[Passage], lexicon: Lexicon) -> None:
        self._passages = passages
        self.lexicon = lexicon

    def __getitem__(self, index: int) -> Passage:
        return self._passages[index]

    @cached_property
    def columns(self) -> Columns:
        tokens = [token for passage in self._passages for token in passage.tokens]
        return Columns(
            offsets_of([len(passage) for passage in self._passages]),
            self.lexicon.ids([token[:3] for token in tokens]),
            np.array([token.head for token in tokens], np.int32),
            np.array([token.sentence for token in tokens], np.int32),
        )


class AnnotatedPair:
    """One pair as an engine receives it."""

    def __init__(
        self,
        text: Passage,
        hypothesis: Passage,
        original: Passage | None = None,
        earlier_edits: tuple[Edit, ...] = (),
    ) -> None:
        self.text = text
        self.hypothesis = hypothesis
        self.original = text if original is None else original
        """The text before any engine rewrote it."""
        self.earlier_edits = earlier_edits
        self.analysed = text
        """The text that the built-in engines read. Any other engine's rewrite replaces it."""
        self.later_edits: tuple[Edit, ...] = ()
        """The edits made since `analysed`."""

    @cached_property
    def alignment(self) -> dict[int, int]:
        """Positions in the hypothesis to positions of the same word in the text."""
        return align(self.text, self.hypothesis)

    def after(
        self, edits: Sequence[Edit], rewritten: Passage | None, *, renews: bool = True
    ) -> "AnnotatedPair":
        text = self.text if rewritten is None else rewritten
        following = AnnotatedPair(text, self.hypothesis, self.original, (*self.earlier_edits, *edits))
        if rewritten is None or not renews:
            following.analysed, following.later_edits = self.analysed, (*self.later_edits, *edits)
        if rewritten is None and "alignment" in vars(self):
            following.alignment = self.alignment
        return following


class AnnotatedPairs:
    def __init__(
        self, pairs: Sequence[Pair], wording: Wording, texts: Passages, hypotheses: Passages, parsed: bool
    ) -> None:
        self.pairs = pairs
        """As they were read, whatever the engines have rewritten since."""
        self.wording = wording
        """The strings that were annotated, which have no markup."""
        self.texts = texts
        self.hypotheses = hypotheses
        self.parsed = parsed
        self._original: AnnotatedPairs | None = None
        self.split: SplitPairs | None = None
        """Set where these pairs are the claims of others."""
        self._made: dict[int, AnnotatedPair] = {}

    def __len__(self) -> int:
        return len(self.pairs)

    def __getitem__(self, index: int) -> AnnotatedPair:
        if index not in self._made:
            self._made[index] = AnnotatedPair(self.texts[index], self.hypotheses[index])
        return self._made[index]

    def __iter__(self) -> Iterator[AnnotatedPair]:
        return map(self.__getitem__, range(len(self)))

    @property
    def original(self) -> "AnnotatedPairs":
        """The pairs before any engine rewrote them."""
        return self if self._original is None else self._original

    @property
    def lexicon(self) -> Lexicon:
        return self.texts.lexicon

    @cached_property
    def blank(self) -> Booleans:
        """Where the original text or the hypothesis has no content."""
        if self.original is not self:
            return self.original.blank
        blank: Booleans = np.diff(self.texts.columns.offsets) * np.diff(self.hypotheses.columns.offsets) == 0
        blank[self.wording.empty] = True
        return blank

    @cached_property
    def equal(self) -> Booleans:
        """Where the original text and the hypothesis are the same sequence of words."""
        if self.original is not self:
            return self.original.equal
        texts, hypotheses = self.texts.columns, self.hypotheses.columns
        equal: Booleans = (np.diff(texts.offsets) == np.diff(hypotheses.offsets)) & ~self.blank
        for index in np.flatnonzero(equal).tolist():
            equal[index] = self._forms(texts, index) == self._forms(hypotheses, index)
        return equal

    def replacing(self, changed: Mapping[int, AnnotatedPair]) -> "AnnotatedPairs":
        if not changed:
            return self
        made = {index: changed.get(index) or self[index] for index in range(len(self))}
        texts = Passages([pair.text for pair in made.values()], self.lexicon)
        following = AnnotatedPairs(self.pairs, self.wording, texts, self.hypotheses, self.parsed)
        following._original, following.split, following._made = self.original, self.split, made
        return following

    def subset(self, rows: Sequence[int]) -> "AnnotatedPairs":
        """Some of the pairs, before any engine has rewritten them. What was worked out for each is kept."""
        chosen, (texts, hypotheses, _) = [self[row] for row in rows], self.wording
        subset = AnnotatedPairs(
            [self.pairs[row] for row in rows],
            Wording([texts[row] for row in rows], [hypotheses[row] for row in rows], []),
            Passages([pair.text for pair in chosen], self.lexicon),
            Passages([pair.hypothesis for pair in chosen], self.lexicon),
            self.parsed,
        )
        subset.blank, subset.equal, subset._made = self.blank[rows], self.equal[rows], dict(enumerate(chosen))
        return subset

    def _forms(self, columns: Columns, index: int) -> list[str]:
        ids = columns.words[columns.offsets[index] : columns.offsets[index + 1]]
        return [self.lexicon.words[word][0] for word in ids.tolist()]
