"""Choose what the model reads of a pair that is longer than its window."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from math import fsum, log
from typing import NamedTuple

from textent.annotation.passage import Passage, Token
from textent.neural.encoding import Encoder, Ids

_LONGEST_PIECE = 128
"""A sentence with more tokens is halved, so that a text without full stops has evidence to point to."""
_NEIGHBOURS = (-1, 1, -2)
"""What a sentence refers to mostly comes before it."""
_MOST_COMPLEMENTS = 2
_LEAST_GAIN = 0.1
"""The share of the hypothesis that a distant sentence must add."""


class Piece(NamedTuple):
    """A sentence, or part of a very long one."""

    sentence: int
    ids: Ids
    lemmas: frozenset[str]


class Excerpt(NamedTuple):
    sentences: tuple[int, ...]
    ids: Ids


def excerpts_of(
    text: Passage, hypothesis: Passage, encoder: Encoder, window: int, most: int | None
) -> list[tuple[Ids, list[Excerpt]]]:
    """Return each part of the hypothesis with up to `most` excerpts that fit beside it, the best match first."""
    room = window - encoder.overhead
    parts = _parts(_pieces(hypothesis, encoder, room // 2), room // 2)
    pieces = _pieces(text, encoder, min(_LONGEST_PIECE, room - max(len(part.ids) for part in parts)))
    counts = Counter(chain.from_iterable(piece.lemmas for piece in pieces))
    chosen = []
    for part in parts:
        weights = {lemma: log(1 + len(pieces) / counts[lemma]) for lemma in part.lemmas if lemma in counts}
        ranked = _excerpts(pieces, weights, room - len(part.ids))
        chosen.append(
            (part.ids, [excerpt for _, excerpt in zip(range(most or len(pieces)), ranked, strict=False)])
        )
    return chosen


def _pieces(passage: Passage, encoder: Encoder, longest: int) -> list[Piece]:
    def split(tokens: Sequence[Token]) -> Iterator[Piece]:
        [ids] = encoder.encode([f" {Passage(tokens)}"])
        if len(ids) > longest and len(tokens) > 1:
            yield from split(tokens[: len(tokens) // 2])
            yield from split(tokens[len(tokens) // 2 :])
            return
        lemmas = frozenset(token.lemma for token in tokens if any(map(str.isalnum, token.lemma)))
        for start in range(0, max(len(ids), 1), longest):
            yield Piece(tokens[0].sentence, ids[start : start + longest], lemmas)

    return [
        piece for _, tokens in groupby(passage, lambda token: token.sentence) for piece in split([*tokens])
    ]


def _parts(pieces: Sequence[Piece], longest: int) -> list[Piece]:
    parts = [pieces[0]]
    for piece in pieces[1:]:
        sentence, ids, lemmas = parts[-1]
        if len(ids) + len(piece.ids) <= longest:
            parts[-1] = Piece(sentence, ids + piece.ids, lemmas | piece.lemmas)
        else:
            parts.append(piece)
    return parts


def _excerpts(pieces: Sequence[Piece], weights: dict[str, float], room: int) -> Iterator[Excerpt]:
    """Yield each unread sentence with its neighbours. The first excerpt adds distant ones that cover more of H."""
    shared = [piece.lemmas.intersection(weights) for piece in pieces]

    def weight(lemmas: frozenset[str]) -> float:
        return fsum(map(weights.__getitem__, lemmas))

    read: set[int] = set()
    for seed in sorted(range(len(pieces)), key=lambda place: -weight(shared[place])):
        if seed in read:
            continue
        wanted, covered = [seed], shared[seed]
        for _ in range(0 if read else _MOST_COMPLEMENTS):
            gains = [
                (weight(lemmas - covered), -abs(place - seed), place) for place, lemmas in enumerate(shared)
            ]
            gain, _, best = max(gains)
            if gain > _LEAST_GAIN * fsum(weights.values()):
                wanted.append(best)
                covered |= shared[best]
        wanted += [seed + step for step in _NEIGHBOURS if 0 <= seed + step < len(pieces)]
        taken, left = [], room
        for place in dict.fromkeys(wanted):
            if len(pieces[place].ids) <= left:
                taken.append(place)
                left -= len(pieces[place].ids)
        read.update(taken)
        in_order = [pieces[place] for place in sorted(taken)]
        yield Excerpt(
            tuple(dict.fromkeys(piece.sentence for piece in in_order)),
            [token for piece in in_order for token in piece.ids],
        )
