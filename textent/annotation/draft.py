"""Rewrite a passage's words and tree without parsing it again."""

from collections.abc import Iterable, Sequence

from textent.annotation.passage import ROOT, Passage, Token

_OPENERS = frozenset("([$£€“")
_CLINGING = frozenset([*".,;:!?)]%”", "'", "'s", "’s", "n't", "n’t"])


class Draft:
    """Words keep their positions in the source as ids while others come and go; new words get new ids.

    Spaces, and the capital that opens a sentence, are fixed at the end.
    """

    def __init__(self, source: Passage) -> None:
        self.tokens = list(source.tokens)
        self._source = source.tokens
        self._order = list(range(len(source)))
        self._deleted: set[int] = set()
        self._seams: set[int] = set()
        """The first word of each addition."""
        self._rearranged = False

    def delete(self, words: Iterable[int]) -> None:
        """Delete words. Their dependents pass to their heads."""
        self._deleted.update(words)

    def reword(self, word: int, model: Token) -> None:
        """Give a word the form, lemma and part of speech of another, in the same place in the tree."""
        old = self.tokens[word]
        form = _capitalised(model.form) if self._opens_with_capital(self._source, word) else model.form
        self.tokens[word] = Token(form, *model[1:4], old.dep, old.head, *model[6:8], old.sentence, old.space)

    def attach(self, word: int, head: int, dep: str) -> None:
        self.tokens[word] = self.tokens[word]._replace(head=head, dep=dep)

    def move(self, words: Iterable[int], *, beside: int, after: bool = False) -> None:
        """Put words, in the order given, just before or just after another."""
        moved = list(words)
        for word in moved:
            self._order.remove(word)
        self._place(moved, beside, after)

    def add(self, token: Token, *, beside: int, after: bool = False) -> int:
        """Put in a new word, whose `head` is an id."""
        self._seams.add(len(self.tokens))
        self.tokens.append(token)
        self._place([len(self.tokens) - 1], beside, after)
        return len(self.tokens) - 1

    def insert(
        self, source: Passage, positions: Sequence[int], *, head: int, beside: int, after: bool = False
    ) -> list[int]:
        """Copy words with the tree among them; those whose head stays behind hang from `head`."""
        ids = {position: len(self.tokens) + rank for rank, position in enumerate(positions)}
        sentence = self.tokens[beside].sentence
        self._seams.add(len(self.tokens))
        for position in positions:
            token = source.tokens[position]
            form = _uncapitalised(token) if self._opens_with_capital(source.tokens, position) else token.form
            space = token.space if position + 1 in ids else _space_after(form)
            self.tokens.append(
                Token(form, *token[1:5], ids.get(token.head, head), *token[6:8], sentence, space)
            )
        self._place(list(ids.values()), beside, after)
        return list(ids.values())

    def replace(self, words: Sequence[int], source: Passage, positions: Sequence[int]) -> list[int]:
        """Put a phrase of `source` where `words` stand, with their head and their dependents."""
        top = min(words, key=self._depth)
        head, dep = self.tokens[top].head, self.tokens[top].dep
        new_top = min(positions, key=lambda position: len(list(source.ancestors(position))))
        added = self.insert(source, positions, head=len(self.tokens) + positions.index(new_top), beside=top)
        self.attach(heir := added[positions.index(new_top)], head, dep)
        for word in words:
            self.attach(word, heir, "")
        self.delete(words)
        return added

    def finish(self) -> Passage:
        tokens, deleted = self.tokens, self._deleted
        if not (deleted or self._rearranged):
            return Passage(tokens)
        kept = [word for word in self._order if word not in deleted]
        positions = dict(zip(kept, range(len(kept)), strict=True))
        positions[ROOT] = ROOT
        finished: list[Token] = []
        previous = -1
        for word in kept:
            token = tokens[word]
            head = token.head
            while head in deleted:
                head = tokens[head].head
            if token.head != (head := positions[head]):
                token = Token._make((*token[:5], head, *token[6:]))
            if word != previous + 1 or word in self._seams:
                token = self._joined(finished, token, word)
            finished.append(token)
            previous = word
        if finished and previous != len(self._source) - 1:
            finished[-1] = finished[-1]._replace(space="")
        return Passage(finished)

    def _joined(self, finished: list[Token], token: Token, word: int) -> Token:
        """Fix the space and the capital before a word that has a new predecessor."""
        if finished:
            space = "" if token.form.lower() in _CLINGING else _space_after(finished[-1].form)
            if space != finished[-1].space:
                finished[-1] = finished[-1]._replace(space=space)
        if finished and finished[-1].sentence == token.sentence:
            opened = self._opens_with_capital(self._source, word)
            return token._replace(form=_uncapitalised(token)) if opened else token
        opener = next((old for old in self._source if old.sentence == token.sentence), token)
        return token._replace(form=_capitalised(token.form)) if opener.form[:1].isupper() else token

    def _place(self, words: list[int], beside: int, after: bool) -> None:
        place = self._order.index(beside) + after
        self._order[place:place] = words
        self._rearranged = True
        sentence = self.tokens[beside].sentence
        for word in words:
            if self.tokens[word].sentence != sentence:
                self.tokens[word] = self.tokens[word]._replace(sentence=sentence)

    def _depth(self, word: int) -> int:
        depth = 0
        while (word := self.tokens[word].head) != ROOT:
            depth += 1
        return depth

    @staticmethod
    def _opens_with_capital(tokens: Sequence[Token], position: int) -> bool:
        return (
            position < len(tokens)
            and (position == 0 or tokens[position - 1].sentence != tokens[position].sentence)
            and tokens[position].form[:1].isupper()
        )


def _space_after(form: str) -> str:
    return "" if form in _OPENERS else " "


def _capitalised(form: str) -> str:
    return form[:1].upper() + form[1:] if form.islower() else form


def _uncapitalised(token: Token) -> str:
    keeps_capital = (
        token.pos in ("PROPN", "") or token.entity in ("NORP", "PERSON", "GPE") or token.form == "I"
    )
    return token.form if keeps_capital or not token.form.istitle() else token.form.lower()
