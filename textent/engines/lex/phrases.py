"""A book's rules between phrases, sought only in the pairs that have their telling words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import Token
from textent.rules.book import RuleBook
from textent.rules.rule import Kind, Rule
from textent.rules.table import PHRASE_ANCHOR, WordTable


class PhraseMatch(NamedTuple):
    rule: Rule
    text: tuple[int, ...]
    hypothesis: tuple[int, ...]
    backward: bool
    """The rule runs from the hypothesis's phrase to the text's."""


class PhraseRules:
    def __init__(self, book: RuleBook) -> None:
        self._language = book.language
        self._tables = [(table, partners) for table in book.tables if (partners := _partners(table))]

    def matches(self, pair: AnnotatedPair) -> Iterator[PhraseMatch]:
        """The longest come first."""
        text, hypothesis, language = pair.text, pair.hypothesis, self._language
        for table, partners in self._tables:
            missing = [token for h, token in enumerate(hypothesis.tokens) if h not in pair.alignment]
            needed = [partners[key] for key in self._keys(table, missing) if key in partners]
            if not needed:
                continue
            present = self._keys(table, text)
            if all(present.isdisjoint(some) for some in needed):
                continue
            found = [PhraseMatch(*match, False) for match in table.phrase_matches(text, hypothesis, language)]
            found += [
                PhraseMatch(rule, ours, theirs, True)
                for rule, theirs, ours in table.phrase_matches(hypothesis, text, language)
                if rule.kind is not Kind.SYNONYM
            ]
            yield from sorted(found, key=lambda match: -len(match.text) - len(match.hypothesis))

    def _keys(self, table: WordTable, tokens: Iterable[Token]) -> set[int]:
        return {
            key for token in tokens for key in table.keys(token.form, token.lemma, token.pos, self._language)
        }


def _partners(table: WordTable) -> dict[int, set[int]]:
    """For the telling word of each side of a phrase rule, those of the other sides."""
    entries = np.flatnonzero(table.kinds == PHRASE_ANCHOR)
    sources = np.searchsorted(table.starts, entries, side="right") - 1
    partners: dict[int, set[int]] = {}
    for one, other in zip(sources.tolist(), table.targets[entries].tolist(), strict=True):
        partners.setdefault(one, set()).add(other)
        partners.setdefault(other, set()).add(one)
    return partners
