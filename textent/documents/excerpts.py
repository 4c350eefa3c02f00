"""Put together the part of a source that a model is to read."""

from collections.abc import Iterable, Iterator, Sequence

from textent.documents.index import SourceIndex

_FIRST_OTHERS = 2
"""So many of the next best matches go before the neighbours of the evidence."""


def excerpt_around(
    index: SourceIndex, evidence: Sequence[int], others: Sequence[int], words: int, most_words: int
) -> list[int]:
    """Return the evidence with what it needs, up to `most_words`; then its surroundings and `others`, up to `words`."""
    if index.lengths.sum() <= words:
        return list(range(len(index)))
    taken: set[int] = set()
    length = 0

    def take(numbers: Iterable[int], limit: int) -> None:
        nonlocal length
        new = set(numbers) - taken
        added = sum(int(index.lengths[number]) for number in new)
        if length + added <= limit or not taken:
            taken.update(new)
            length += added

    for number in evidence:
        take(with_lead_ins(index, [number]), most_words)
    for number in evidence:
        take(index.antecedents(number), most_words)
    for number in _surroundings(index, evidence, others):
        take(with_lead_ins(index, [number]), words)
    return sorted(taken)


def with_lead_ins(index: SourceIndex, numbers: Iterable[int]) -> list[int]:
    """Return the sentences in order, with those that open their lists: an item alone may mean the opposite."""
    found = set()
    for first in numbers:
        number: int | None = first
        while number is not None and number not in found:
            found.add(number)
            number = index.lead_ins[number]
    return sorted(found)


def excerpt_text(index: SourceIndex, numbers: Iterable[int]) -> str:
    """Return the sentences as one text, in which each ends with a stop."""
    texts = (index.texts[number] for number in numbers)
    return " ".join(text + "." * text[-1].isalnum() for text in texts)


def _surroundings(index: SourceIndex, evidence: Sequence[int], others: Sequence[int]) -> Iterator[int]:
    """Yield what helps to understand the evidence, the most useful first."""
    for number in evidence:
        yield index.titles[index.sources[number]]
        if (heading := index.headings[number]) is not None:
            yield heading
    yield from others[:_FIRST_OTHERS]
    for number in evidence:
        for neighbour in (number - 1, number + 1):
            if 0 <= neighbour < len(index) and index.sources[neighbour] == index.sources[number]:
                yield neighbour
    yield from others[_FIRST_OTHERS:]
