"""Rewrite a passage's words and tree without parsing it again."""

from collections.abc import Iterable, Sequence

from textent.annotation.passage import ROOT, Passage, Token


class Draft:
    """Words keep their positions in the source as ids while others come and go; new words get new ids."""

    def __init__(self, source: Passage) -> None:
        self.tokens = list(source.tokens)
        self._deleted: set[int] = set()
        self._places: list[tuple[float, ...]] = [(position, 0) for position in range(len(source))]
        self._placed = 0

    def delete(self, words: Iterable[int]) -> None:
        """The dependents of a deleted word pass to its head."""
        self._deleted.update(words)

    def reword(self, word: int, model: Token) -> None:
        """Give a word the form, lemma and part of speech of another, in the same place in the tree."""
        old = self.tokens[word]
        self.tokens[word] = model._replace(dep=old.dep, head=old.head, sentence=old.sentence, space=old.space)

    def attach(self, word: int, head: int, dep: str) -> None:
        self.tokens[word] = self.tokens[word]._replace(head=head, dep=dep)

    def move(self, words: Iterable[int], *, beside: int, after: bool = False) -> None:
        """Put words, in the order given, just before or just after another."""
        anchor = self._places[beside][:-1]
        self._placed += 1
        # Later moves land nearer to the anchor.
        side = (1 if after else -1) / self._placed
        for rank, word in enumerate(words):
            self._places[word] = (*anchor, side, rank, 0)
            self.tokens[word] = self.tokens[word]._replace(sentence=self.tokens[beside].sentence)

    def insert(
        self, source: Passage, positions: Sequence[int], *, head: int, beside: int, after: bool = False
    ) -> list[int]:
        """Copy words with the tree among them; those whose head stays behind hang from `head`."""
        ids = {position: len(self.tokens) + rank for rank, position in enumerate(positions)}
        for position in positions:
            self.tokens.append(source[position]._replace(head=ids.get(source[position].head, head)))
            self._places.append(())
        self.move(ids.values(), beside=beside, after=after)
        return list(ids.values())

    def replace(self, words: Sequence[int], source: Passage, positions: Sequence[int]) -> list[int]:
        """Put a phrase of `source` where `words` stand, with their head and their dependents."""
        top = next(word for word in words if self.tokens[word].head not in words)
        new_top = next(position for position in positions if source[position].head not in positions)
        rank = positions.index(new_top)
        added = self.insert(source, positions, head=self.tokens[top].head, beside=top)
        self.attach(added[rank], self.tokens[top].head, self.tokens[top].dep)
        for word in words:
            self.attach(word, added[rank], "")
        self.delete(words)
        return added

    def finish(self) -> Passage:
        kept = sorted(set(range(len(self.tokens))) - self._deleted, key=self._places.__getitem__)
        positions = {word: position for position, word in enumerate(kept)} | {ROOT: ROOT}
        tokens = []
        for word, following in zip(kept, [*kept[1:], None], strict=False):
            token = self.tokens[word]
            head = token.head
            while head in self._deleted:
                head = self.tokens[head].head
            space = token.space if following == word + 1 else self._space_between(word, following)
            if token.head != positions[head] or token.space != space:
                token = token._replace(head=positions[head], space=space)
            tokens.append(token)
        return Passage(tokens)

    def _space_between(self, word: int, following: int | None) -> str:
        if following is None or self.tokens[word].form in _OPENERS:
            return ""
        return "" if self.tokens[following].form.lower() in _CLINGING else " "


_OPENERS = frozenset("([$£€“")
_CLINGING = frozenset([*".,;:!?)]%”", "'s", "’s", "n't", "n’t"])
