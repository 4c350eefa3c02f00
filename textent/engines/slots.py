"""Which unmatched word of the text stands where an unmatched word of the hypothesis does."""

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.graph import OBJECT, SUBJECT, VERBAL, graph_of
from textent.annotation.passage import ROOT, Passage
from textent.engines.operators import is_content

_ROLES = {
    **dict.fromkeys(("amod", "compound", "nmod", "acomp", "oprd"), "quality"),
    **dict.fromkeys(("nsubjpass", "dobj"), "object"),
    **dict.fromkeys(("advmod", "prt", "prep"), "circumstance"),
}


class Slots:
    """An alignment that grows as words are paired."""

    def __init__(self, pair: AnnotatedPair) -> None:
        self.text, self.hypothesis = pair.text, pair.hypothesis
        self.alignment = dict(pair.alignment)
        self.taken = set(self.alignment.values())

    def fill(self, text_words: tuple[int, ...], hypothesis_words: tuple[int, ...]) -> None:
        for h in hypothesis_words:
            self.alignment[h] = text_words[-1]
        self.taken.update(text_words)

    def can_take(self, text_words: tuple[int, ...], hypothesis_words: tuple[int, ...]) -> bool:
        """Whether the two phrases differ, and no word of either is matched with one outside the other."""
        partners = [self.alignment[h] for h in hypothesis_words if h in self.alignment]
        if len(partners) == len(hypothesis_words):
            return False
        lemmas = {self.hypothesis[h].lemma for h in hypothesis_words}
        return all(
            t not in self.taken or self.text[t].lemma in lemmas for t in text_words if self._is_weighty(t)
        )

    def is_all_else_matched(self, hypothesis_words: tuple[int, ...]) -> bool:
        lemmas = {self.hypothesis[h].lemma for h in hypothesis_words}
        return all(
            h in self.alignment or token.lemma in lemmas or not is_content(token)
            for h, token in enumerate(self.hypothesis.tokens)
        )

    def strays(self) -> list[int]:
        """Verbs and adjectives that the text has too, but says of something else."""
        said, wanted, alignment = self.text.tokens, self.hypothesis.tokens, self.alignment
        found = []
        for h, t in alignment.items():
            head = wanted[h].head
            if wanted[h].dep == "amod":
                if head in alignment and alignment[head] != said[t].head:
                    found.append(h)
            elif wanted[h].dep == "nsubj" and head in alignment and alignment[head] != said[t].head:
                found += [head] if wanted[head].pos == "VERB" else []
        return found

    def candidates(self, h: int) -> list[int]:
        """Free words that share a neighbour, a head or a dependent with `h`."""
        text, alignment = self.text, self.alignment
        found = []
        if (t := alignment.get(h - 1, -1 if h == 0 else None)) is not None:
            found.append(t + 1)
        if (t := alignment.get(h + 1)) is not None:
            found.append(t - 1)
        if (t := alignment.get(self.hypothesis[h].head)) is not None:
            found += text.children[t]
            found.append(text[t].head)
        for child in self.hypothesis.children[h]:
            if (t := alignment.get(child)) is not None:
                found.append(text[t].head)
        if (t := alignment.get(_bearer(self.hypothesis, h))) is not None and (verb := text[t].head) != ROOT:
            found += [verb, *text.dependents(verb, "acomp", "oprd")]
        size = len(text)
        return [t for t in dict.fromkeys(found) if 0 <= t < size and t not in self.taken]

    def is_same(self, t: int, h: int) -> bool:
        """Whether the two words are said of the same thing, so that a clash between them counts."""
        said, wanted = self.text[t], self.hypothesis[h]
        if said.pos in VERBAL and wanted.pos in VERBAL and "amod" not in (said.dep, wanted.dep):
            return self._same_participants(t, h) or self._is_framed(t, t, h, h, reach=2)
        if self._is_framed(t, t, h, h):
            return True
        if self.alignment.get(_bearer(self.hypothesis, h)) == _bearer(self.text, t):
            return True
        if wanted.head == ROOT or _ROLES.get(said.dep, said.dep) != _ROLES.get(wanted.dep, wanted.dep):
            return False
        head = self.alignment.get(wanted.head)
        if head is None or said.head == ROOT:
            return False
        if self.hypothesis[wanted.head].lemma == "be":
            return (head == said.head and self._same_participants(head, wanted.head)) or any(
                self.alignment.get(subject) == said.head
                for subject in self.hypothesis.dependents(wanted.head, "nsubj")
            )
        if self.hypothesis[wanted.head].pos == "ADP":
            return (
                head == said.head
                and self.alignment.get(self.hypothesis[wanted.head].head) == self.text[head].head
            )
        return head == said.head

    def is_same_phrase(self, ours: tuple[int, ...], theirs: tuple[int, ...]) -> bool:
        if len(ours) + len(theirs) > 2 and self._is_framed(ours[0], ours[-1], theirs[0], theirs[-1]):
            return True
        return self.is_same(self.text.head_of(ours), self.hypothesis.head_of(theirs))

    def _is_weighty(self, t: int) -> bool:
        return self.text[t].pos not in ("DET", "ADP", "AUX", "PART")

    def _is_framed(self, t_first: int, t_last: int, h_first: int, h_last: int, reach: int = 1) -> bool:
        """Whether the same words stand on either side."""
        return all(
            self._same_word(t_first - step, h_first - step) and self._same_word(t_last + step, h_last + step)
            for step in range(1, reach + 1)
        )

    def _same_word(self, t: int, h: int) -> bool:
        said, wanted = _word_at(self.text, t), _word_at(self.hypothesis, h)
        return said == wanted or self.alignment.get(h) == t

    def _same_participants(self, t: int, h: int) -> bool:
        """If one side bought and the other sold, they need not be at odds unless the same party did both."""
        said, wanted = graph_of(self.text), graph_of(self.hypothesis)
        doers = said.fillers(t, SUBJECT)
        if any(
            self.alignment.get(word) in doers for role, word, _ in wanted.links(h) if role in ("to", "from")
        ):
            return False
        shared = False
        for role in (SUBJECT, OBJECT):
            ours, theirs = said.fillers(t, role), wanted.fillers(h, role)
            if ours and theirs:
                names = set().union(*map(said.names, ours))
                if any(self.alignment.get(word) in ours or wanted.names(word) & names for word in theirs):
                    shared = True
                elif role == SUBJECT and not any(word in self.alignment for word in theirs):
                    continue
                else:
                    return False
        return shared


def is_predicate(passage: Passage, word: int) -> bool:
    """Whether the word is what its clause asserts, so that its opposite denies the whole clause."""
    return passage[word].dep in ("acomp", "ROOT", "attr", "ccomp", "oprd", "")


def _bearer(passage: Passage, word: int) -> int:
    """What a predicative adjective or a passive participle is said of; else ROOT."""
    token = passage.tokens[word]
    if token.pos == "ADJ" and token.dep in ("acomp", "oprd"):
        found = passage.dependents(token.head, "dobj") or passage.dependents(token.head, "nsubj", "nsubjpass")
    else:
        is_passive = token.tag == "VBN" and graph_of(passage).is_passive(word)
        found = passage.dependents(word, "nsubj", "nsubjpass") if is_passive else []
    return found[0] if found else ROOT


def _word_at(passage: Passage, position: int) -> str:
    if not 0 <= position < len(passage) or passage[position].form in ".!?":
        return ""
    form = passage[position].form.lower()
    return "a" if form == "an" else form
