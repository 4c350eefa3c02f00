"""What a node of the text and a node of the hypothesis have to do with each other, wherever they stand."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from textent import lexicon
from textent.analysis.affixes import by_affix
from textent.analysis.amounts import Amount
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference
from textent.analysis.magnitudes import SLACK, compare_amounts
from textent.analysis.names import PERSON, Name, compare_names, plain
from textent.analysis.periods import compare_times
from textent.analysis.thesaurus import Thesaurus, Word, is_users, word_of
from textent.analysis.times import Time
from textent.annotation.dependencies import NOMINAL
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation

SAME, USERS, ENTAILING, HINTED, CLASHING, WEAK, UNRELATED = 1.0, 0.98, 0.9, 0.55, 0.5, 0.3, 0.1
"""The merits of a pairing, by the kind of inference between its two sides."""
_MOST_CANDIDATES = 12
_DEGREES = {"JJR": 1, "RBR": 1, "JJS": 2, "RBS": 2}
_MODIFIERS = frozenset(("NOUN", "PROPN", "ADJ", "VERB", ""))
_ARGUMENTS = frozenset(("nsubj", "nsubjpass", "dobj", "pobj", "attr", "appos", "compound"))
Term = tuple[tuple[int, ...], Word]
"""The positions of a term's words, and the term as one word."""
_PERSON: Word = ("person", "person", "NOUN")


@dataclass(eq=False, slots=True)
class Pairing:
    t: int
    h: int
    text: tuple[int, ...]
    hypothesis: tuple[int, ...]
    """The words on each side, which may be those of several nodes."""
    phenomenon: Phenomenon | None = None
    """None where the two sides say the same."""
    inference: Inference | None = None
    """The inference between the phrases, before any negation or quantifier is applied."""
    arguments: Mapping[int, int] = field(default_factory=dict)
    """For a pattern, the nodes of the hypothesis that its variables stand for, with those of the text."""
    predicate: int = ROOT
    """For a pattern, its head in the text."""

    @property
    def contradicts(self) -> bool:
        return self.inference is not None and self.inference.relation.contradicts

    @property
    def merit(self) -> float:
        if self.phenomenon is None:
            return SAME
        if (inference := self.inference) is None:
            return WEAK if self.phenomenon is Phenomenon.REFERENCE else UNRELATED
        if is_users(inference):
            return USERS
        if inference.relation.entails:
            return ENTAILING if inference.firm else HINTED
        return CLASHING if inference.firm else WEAK


class Pairings:
    """The pairings of one text and one hypothesis."""

    def __init__(self, text: Analysis, hypothesis: Analysis, thesaurus: Thesaurus) -> None:
        self.text, self.hypothesis, self.thesaurus = text, hypothesis, thesaurus
        self.bridges: dict[int, list[Pairing]] = {}
        """The pairings of several nodes, under each of their nodes in the hypothesis."""
        self._pairings: dict[tuple[int, int], Pairing] = {}
        self._candidates: dict[int, list[Pairing]] = {}
        self._listed_terms: dict[tuple[Analysis, int], list[Term]] = {}

    def of(self, t: int, h: int) -> Pairing:
        if (found := self._pairings.get((t, h))) is None:
            found = self._pairings[t, h] = self._compare(t, h)
        return found

    def candidates(self, h: int) -> list[Pairing]:
        """Return the pairings that are worth having wherever in the text they lie."""
        if (found := self._candidates.get(h)) is None:
            found = [self.of(t, h) for t in dict.fromkeys(self._namesakes(h))]
            found = [each for each in found if each.merit >= ENTAILING and not each.contradicts]
            if len(found) > _MOST_CANDIDATES:
                found.sort(key=lambda pairing: -self.overlap[self.text.tokens[pairing.t].sentence])
            bridges = self.bridges.get(h, [])
            found = self._candidates[h] = found[:_MOST_CANDIDATES] + bridges[:_MOST_CANDIDATES]
        return found

    @cached_property
    def overlap(self) -> Counter[int]:
        """How many of the hypothesis's words each sentence of the text has."""
        tokens, places = self.text.tokens, self.text.passage.positions_by_lemma
        counts: Counter[int] = Counter()
        for lemma in {self.hypothesis.tokens[h].lemma for h in self.hypothesis.nodes}:
            counts.update({tokens[t].sentence for t in places.get(lemma, ())})
        return counts

    def _namesakes(self, h: int) -> Iterator[int]:
        text, token = self.text, self.hypothesis.tokens[h]
        words = [*self._places.get(token.lemma, ()), *self._places.get(token.form.lower(), ())]
        if (mention := self.hypothesis.mentions.get(h)) is not None:
            words += [t for t, other in text.mentions.items() if type(other) is type(mention)]
        if self.thesaurus.is_listed_by_user(token):
            words += [t for t in text.nodes if self.thesaurus.is_listed_by_user(text.tokens[t])]
        return iter(words)

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for t in self.text.nodes:
            token = self.text.tokens[self.text.elided.get(t, t)]
            for key in {token.lemma, token.form.lower()}:
                places.setdefault(key, []).append(t)
        return places

    def _compare(self, t: int, h: int) -> Pairing:
        text, hypothesis = self.text, self.hypothesis
        pairing = Pairing(t, h, text.words(t), hypothesis.words(h))
        ours, theirs = text.mentions.get(t), hypothesis.mentions.get(h)
        if self._are_same(pairing):
            if t in text.elided:
                pairing.phenomenon = Phenomenon.REFERENCE
                rule = "a bare auxiliary stands for the verb phrase before it"
                pairing.inference = Inference(Relation.EQUIVALENT, rule, 0.9)
                return pairing
            return self._between_terms(pairing, both=True) or pairing
        if isinstance(ours, Time) and isinstance(theirs, Time):
            pairing.phenomenon, pairing.inference = Phenomenon.TIME, compare_times(ours, theirs)
        elif isinstance(ours, Amount) and isinstance(theirs, Amount):
            pairing.phenomenon, pairing.inference = Phenomenon.AMOUNT, compare_amounts(ours, theirs, SLACK)
        elif isinstance(ours, Name) and isinstance(theirs, Name):
            known = self._between_words(pairing)
            pairing.phenomenon = Phenomenon.NAME
            pairing.inference = known if is_users(known) else compare_names(ours, theirs)
            if known and known.relation.entails and not (ours.recognised and theirs.recognised):
                pairing.phenomenon, pairing.inference = Phenomenon.WORD, known
        elif isinstance(theirs, Time | Amount):
            pairing.phenomenon = Phenomenon.TIME if isinstance(theirs, Time) else Phenomenon.AMOUNT
        else:
            return self._between_phrases(pairing)
        return pairing

    def _are_same(self, pairing: Pairing) -> bool:
        ours, theirs = self.text.tokens, self.hypothesis.tokens
        if len(pairing.text) + len(pairing.hypothesis) > 2:
            said, wanted = (
                [word for position in words if (word := _spelling(tokens[position].form))]
                for tokens, words in ((ours, pairing.text), (theirs, pairing.hypothesis))
            )
            return said == wanted
        one, other = ours[self.text.elided.get(pairing.t, pairing.t)], theirs[pairing.h]
        if one.form.lower() == other.form.lower():
            return True
        if _generality(self.text, pairing.t) == _generality(self.hypothesis, pairing.h) != "":
            return True
        if one.pos == other.pos == "PRON":
            kinds = lexicon.meanings("pronouns.pronouns")
            return kinds.get(one.form.lower(), one.lemma) == kinds.get(other.form.lower(), other.lemma)
        return one.lemma == other.lemma and _DEGREES.get(one.tag) == _DEGREES.get(other.tag)

    def _between_phrases(self, pairing: Pairing) -> Pairing:
        said, wanted = self.text.tokens[pairing.t], self.hypothesis.tokens[pairing.h]
        pairing.phenomenon = Phenomenon.WORD
        if general := self._by_generality(pairing):
            pairing.phenomenon, pairing.inference = Phenomenon.QUANTIFIER, general
        elif said.tag in ("PRP", "PRP$") and wanted.pos in ("NOUN", "PROPN"):
            pairing.phenomenon = Phenomenon.REFERENCE
        else:
            known = self._between_words(pairing)
            if not is_users(known) and self.text.english and (negative := by_affix(said, wanted, known)):
                pairing.phenomenon, known = Phenomenon.NEGATION, negative
            # Red is a colour, but a red coat is no colour coat.
            is_class = known and known.relation is Relation.FORWARD and wanted.pos == "NOUN"
            is_class = (
                is_class
                and (said.tag, said.dep) == ("JJ", "amod")
                and self.thesaurus.has_term(said.lemma, "ADJ")
            )
            if known and (is_class or _DEGREES.get(said.tag) != _DEGREES.get(wanted.tag)):
                known = known._replace(firm=False)
            pairing.inference = known
            term = None if is_users(known) else self._between_terms(pairing, both=False)
            return term if term and term.merit >= pairing.merit else pairing
        return pairing

    def _between_words(self, pairing: Pairing) -> Inference | None:
        said, wanted = _term(self.text, pairing.t), _term(self.hypothesis, pairing.h)
        if self._changes_class(pairing):
            return self.thesaurus.derivation(said, wanted)
        found = self.thesaurus.infer(said, wanted)
        # WordNet knows another Smith, and another Apple.
        named = self.text.is_name(pairing.t, PERSON) or self.hypothesis.is_name(pairing.h, PERSON)
        is_namesake = named and not is_users(found) and len(pairing.text + pairing.hypothesis) > 2
        return None if is_namesake else found

    def _changes_class(self, pairing: Pairing) -> bool:
        """Return whether one word is plainly a noun and the other a verb, and not just tagged so."""
        tokens = self.text.tokens[pairing.t], self.hypothesis.tokens[pairing.h]
        noun, verb = tokens if tokens[0].pos == "NOUN" else tokens[::-1]
        is_verb = verb.pos == "VERB" and verb.dep not in _ARGUMENTS and verb.tag != "VB"
        return is_verb and noun.pos == "NOUN" and noun.dep in _ARGUMENTS

    def _between_terms(self, pairing: Pairing, *, both: bool) -> Pairing | None:
        """Return the best pairing of WordNet's terms that end in the two words. With `both`, each has several words."""
        ours, theirs = self._terms(self.text, pairing.t), self._terms(self.hypothesis, pairing.h)
        if (
            not (ours or theirs or len(pairing.text + pairing.hypothesis) > 2)
            or not self.thesaurus.has_wordnet
        ):
            return None
        if not both:
            ours = [*ours, (pairing.text, _term(self.text, pairing.t))]
            theirs = [*theirs, (pairing.hypothesis, _term(self.hypothesis, pairing.h))]
        found = [
            Pairing(pairing.t, pairing.h, text, hypothesis, Phenomenon.WORD, inference)
            for text, said in ours
            for hypothesis, wanted in theirs
            if len(text) + len(hypothesis) > 2 and said != wanted
            if (inference := self.thesaurus.infer(said, wanted))
            and inference.firm
            # That a polar bear is an animal does not explain "polar animal".
            and self._is_unshared(text, hypothesis, pairing)
        ]
        return max(found, key=lambda each: (each.merit, len(each.text) + len(each.hypothesis)), default=None)

    def _is_unshared(self, text: tuple[int, ...], hypothesis: tuple[int, ...], pairing: Pairing) -> bool:
        before = self.text.tokens[pairing.t - 1].lemma, self.hypothesis.tokens[pairing.h - 1].lemma
        return before[0] != before[1] or (text[0], hypothesis[0]) == (pairing.t, pairing.h)

    def _terms(self, analysis: Analysis, node: int) -> list[Term]:
        """Return WordNet's terms of several words that a node heads."""
        if (found := self._listed_terms.get((analysis, node))) is None:
            found = self._listed_terms[analysis, node] = [
                (words, (term, term, pos))
                for words, term, pos in _possible_terms(analysis, node)
                if self.thesaurus.has_term(term, pos)
            ]
        return found

    def _by_generality(self, pairing: Pairing) -> Inference | None:
        """Return the inference between a noun and a general word such as "someone" or "everything"."""
        ours, theirs = _generality(self.text, pairing.t), _generality(self.hypothesis, pairing.h)
        if bool(ours) == bool(theirs):
            return None
        analysis, node = (self.hypothesis, pairing.h) if ours else (self.text, pairing.t)
        token = analysis.tokens[node]
        if token.pos not in NOMINAL:
            return None
        kind = self.thesaurus.infer(word_of(token), _PERSON)
        is_person = token.pos in ("PROPN", "PRON") or token.lemma in ("person", "people")
        is_person = is_person or bool(kind and kind.relation.entails)
        relation = Relation.REVERSE if ours else Relation.FORWARD
        if token.lemma in (("thing",) if "thing" in (ours, theirs) else ("person", "people")):
            relation = Relation.EQUIVALENT
        rule = f"{analysis.passage.phrase(analysis.words(node))} ⇒ {ours or theirs}"
        return Inference(relation, rule, 0.9, firm=is_person or "thing" in (ours, theirs))


def _possible_terms(analysis: Analysis, node: int) -> Iterator[tuple[tuple[int, ...], str, str]]:
    """Yield a verb with its particle, or a noun with the word before it: positions, spelling and part of speech."""
    tokens, token = analysis.tokens, analysis.tokens[node]
    if token.pos == "VERB":
        for particle in analysis.passage.dependents(node, "prt"):
            yield (node, particle), f"{token.lemma} {tokens[particle].lemma}", "VERB"
    elif node and node not in analysis.mentions:
        head = token.lemma if token.pos else token.form.lower()
        if node > 1 and tokens[node - 1].form == "-":
            yield (node - 2, node - 1, node), f"{tokens[node - 2].form.lower()}-{head}", "NOUN"
        elif tokens[node - 1].pos in _MODIFIERS:
            yield (node - 1, node), f"{tokens[node - 1].form.lower()} {head}", "NOUN"


def _generality(analysis: Analysis, node: int) -> str:
    """Return `person` for a word such as "someone", `thing` for one such as "nothing", or else an empty string."""
    if node not in analysis.quantifying_words(node):
        return ""
    form = analysis.tokens[node].form.lower()
    return "thing" if form.endswith("thing") else "person" if form.endswith(("one", "body")) else ""


def _term(analysis: Analysis, node: int) -> Word:
    if len(words := analysis.words(node)) == 1:
        return word_of(analysis.tokens[node])
    term = analysis.passage.phrase(words).lower()
    return term, term, "NOUN"


def _spelling(form: str) -> str:
    return plain(form) if form[0].isalpha() else form
