"""Pairs as their claims, each with the part of the text that it is judged against."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from textent.documents.claims import Claim
from textent.documents.evidence import Evidence
from textent.documents.wording import Wording, wording_of
from textent.pairs import Pair
from textent.runtime.arrays import Booleans, Integers, offsets_of


class Part(NamedTuple):
    """One claim of a pair."""

    claim: Claim | None
    """None stands in for the claims of a hypothesis that makes none."""
    evidence: Evidence | None = None
    """None for a short pair, which is judged against all of its text."""


@dataclass
class SplitPairs:
    pairs: Sequence[Pair]
    parts_by_pair: Sequence[Sequence[Part]]
    """Each pair has at least one."""

    @cached_property
    def parts(self) -> list[Part]:
        return [part for parts in self.parts_by_pair for part in parts]

    @cached_property
    def offsets(self) -> Integers:
        """Where each pair's parts begin, and last their number."""
        return offsets_of(list(map(len, self.parts_by_pair)))

    @cached_property
    def owners(self) -> Integers:
        """The pair of each part."""
        return np.repeat(np.arange(len(self.pairs)), np.diff(self.offsets))

    @cached_property
    def narrowed(self) -> Booleans:
        """Which parts are judged against an excerpt."""
        return np.array([part.evidence is not None for part in self.parts], np.bool_)

    def claim_pairs(self) -> tuple[list[Pair], Wording]:
        """Return a pair for each part, and its wording, in which no markup is read a second time."""
        pairs = []
        for (claim, evidence), owner in zip(self.parts, self.owners.tolist(), strict=True):
            pair = self.pairs[owner]
            text = evidence.excerpt if evidence else pair.text if claim else ""
            pairs.append(pair._replace(text=text, hypothesis=claim.text if claim else ""))
        texts, _, empty = wording_of(pairs)
        for row in np.flatnonzero(self.narrowed).tolist():
            texts[row] = pairs[row].text
        return pairs, Wording(texts, [pair.hypothesis for pair in pairs], empty)
