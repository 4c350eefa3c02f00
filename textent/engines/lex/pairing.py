"""Pair the hypothesis's unmatched words with words of the text that a rule relates them to."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import Passage
from textent.edits import Relation
from textent.engines.lex.phrases import PhraseRules
from textent.engines.lex.relations import WORDNET_POS, Link, Thesaurus, links_of
from textent.engines.lex.terms import Term, multiword_terms, word_of
from textent.engines.neg.affixes import differ_by_affix
from textent.engines.operators import cues, is_content
from textent.engines.scope import is_presupposed
from textent.engines.slots import Slots
from textent.engines.word_lists import word_lists
from textent.rules.book import NAMED_SOURCES
from textent.rules.rule import Kind

_FEW_FREE_WORDS = 6
"""With no more unmatched words than this in the text, each is a candidate wherever it stands."""
_SAME_SLOT_DISCOUNT = {True: 0.5, False: 0.85}
"""By whether the words are nouns. Nearly any two common verbs are related in some rare sense."""
_FIRM = 0.7
"""A weaker contradiction counts only as the sole difference between text and hypothesis."""
_NAMES_AND_NUMBERS = frozenset(
    ("PERSON", "ORG", "GPE", "NORP", "CARDINAL", "ORDINAL", "MONEY", "PERCENT", "QUANTITY")
)
_GRAMMATICAL = frozenset(("DET", "AUX", "PUNCT", "CCONJ", "NUM", "SYM", "PART"))
_ORDER = {"NOUN": 0, "PROPN": 0, "VERB": 1}
"""Nouns are paired first, since they tell which verbs and modifiers belong together."""
_OWN_CUES = ("avoid", "first", "idiom", "seldom")
"""Other operators are for `neg` and `quant`."""


class Substitution(NamedTuple):
    text: tuple[int, ...]
    hypothesis: tuple[int, ...]
    link: Link


class Pairing:
    def __init__(self, pair: AnnotatedPair, thesaurus: Thesaurus, least_probability: float) -> None:
        self._pair, self._text, self._hypothesis = pair, pair.text, pair.hypothesis
        self._thesaurus, self._least_probability = thesaurus, least_probability
        self.slots = Slots(pair)

    def substitutions(self, phrase_rules: PhraseRules) -> list[Substitution]:
        found = []
        for substitution in self._proposals(phrase_rules):
            self.slots.fill(substitution.text, substitution.hypothesis)
            found.append(substitution)
        return found

    def _proposals(self, phrase_rules: PhraseRules) -> Iterator[Substitution]:
        """Each builds on the slots that those before it have filled."""
        slots, tokens = self.slots, self._hypothesis.tokens
        for rule, ours, theirs, backward in phrase_rules.matches(self._pair):
            link = links_of(None, rule)[0] if backward else links_of(rule, None)[0]
            if slots.can_take(ours, theirs) and (link.relation.entails or slots.is_same_phrase(ours, theirs)):
                yield Substitution(ours, theirs, link)
        for h in slots.strays():
            yield from self._rival(h)
        missing = [h for h in range(len(tokens)) if h not in slots.alignment]
        for h in sorted(missing, key=lambda h: _ORDER.get(tokens[h].pos, 2)):
            if h not in slots.alignment and (options := list(self._options(h))):
                yield max(options, key=lambda option: option[0])[1]

    def _rival(self, h: int) -> Iterator[Substitution]:
        """The text has "fell", but of the hypothesis's subject it says "rose"."""
        slots, wanted = self.slots, self._hypothesis[h]
        for t in slots.candidates(h):
            if self._text[t].pos == wanted.pos and slots.is_same(t, h):
                link = self._thesaurus.link(word_of(self._text[t]), word_of(wanted))
                firm = link is not None and link.relation.contradicts and link.rule.probability >= _FIRM
                if link and firm and not slots.is_same(slots.alignment[h], h):
                    yield Substitution((t,), (h,), link)
                    return

    def _options(self, h: int) -> Iterator[tuple[float, Substitution]]:
        """Each way to explain a word of the hypothesis, with its merit."""
        slots, token = self.slots, self._hypothesis.tokens[h]
        listed = self._listed_by_user if self._thesaurus.is_listed_by_user(token) else []
        if not listed and (token.pos in _GRAMMATICAL or not token.form[0].isalpha()):
            return
        near = slots.candidates(h)
        candidates = [t for t in (*near, *self._few_free_words) if self._is_comparable(t, h)] + listed
        candidates = [t for t in candidates if t not in slots.taken]
        if not candidates:
            return
        wanted_terms = self._terms(self._hypothesis, h)
        for t in dict.fromkeys(candidates):
            for said in self._terms(self._text, t):
                for wanted in wanted_terms:
                    link = self._thesaurus.link(said.word, wanted.word)
                    if link and slots.can_take(said.positions, wanted.positions):
                        option = Substitution(said.positions, wanted.positions, link)
                        same_slot = t in near and slots.is_same_phrase(said.positions, wanted.positions)
                        if self._holds(option, t in near, same_slot):
                            length = len(said.positions) + len(wanted.positions)
                            yield link.rule.probability + same_slot + length / 2, option

    @cached_property
    def _few_free_words(self) -> list[int]:
        taken, free = self.slots.taken, []
        for t, token in enumerate(self._text.tokens):
            if token.pos not in _GRAMMATICAL and t not in taken:
                free.append(t)
                if len(free) > _FEW_FREE_WORDS:
                    return []
        return free

    @cached_property
    def _listed_by_user(self) -> list[int]:
        return [t for t, token in enumerate(self._text.tokens) if self._thesaurus.is_listed_by_user(token)]

    def _is_comparable(self, t: int, h: int) -> bool:
        """Looking two words up is the costly step, so they must be of one class, or plainly fill one gap."""
        said, wanted = self._text.tokens[t], self._hypothesis.tokens[h]
        if said.pos in _GRAMMATICAL:
            return False
        if wanted.pos != "PROPN" and WORDNET_POS.get(said.pos) == WORDNET_POS.get(wanted.pos):
            return True
        if {said.tag, wanted.tag} == {"JJ", "VBN"}:
            return True
        alignment = self.slots.alignment
        before, after = alignment.get(h - 1, -1) == t - 1, alignment.get(h + 1) == t + 1
        return (
            said.dep == wanted.dep != "compound"
            or (before and after)
            or (bool(self._few_free_words) and (before or after))
        )

    def _terms(self, passage: Passage, position: int) -> list[Term]:
        single = Term((position,), word_of(passage.tokens[position]))
        if not self._thesaurus.has_wordnet:
            return [single]
        return [*multiword_terms(passage, position, self._thesaurus.taxonomy), single]

    def _holds(self, option: Substitution, near: bool, same_slot: bool) -> bool:
        ours, theirs, (relation, rule) = option
        if relation is Relation.REVERSE and not near:
            return False
        if rule.source not in NAMED_SOURCES:
            # Without a tree, a short text that differs in nothing else must do for a slot.
            sole = (
                not self._text[0].pos
                and bool(self._few_free_words)
                and self.slots.is_all_else_matched(theirs)
            )
            return not relation.contradicts or same_slot or sole
        said, wanted = self._text[ours[-1]], self._hypothesis[theirs[-1]]
        if (relation.contradicts and not same_slot) or differ_by_affix(said.lemma, wanted.lemma):
            return False
        if relation.contradicts and _is_one_of_many(self._text, ours[-1]):
            return False
        if _is_cue(self._text, ours[0]) or _is_cue(self._hypothesis, theirs[0]):
            return False
        if rule.source == "builtin":
            if relation.contradicts and rule.probability < _FIRM:
                return self.slots.is_all_else_matched(theirs)
            return same_slot or is_content(wanted)
        return self._holds_by_wordnet(option, same_slot)

    def _holds_by_wordnet(self, option: Substitution, same_slot: bool) -> bool:
        ours, theirs, (relation, rule) = option
        said, wanted = self._text[ours[-1]], self._hypothesis[theirs[-1]]
        # That a young man is a man follows from the words themselves, as a matter of dropped modifiers.
        shares_words = any(h in self.slots.alignment for h in theirs) or said.lemma == wanted.lemma
        if shares_words and rule.kind is not Kind.SYNONYM and min(len(ours), len(theirs)) == 1:
            return False
        if said.entity in _NAMES_AND_NUMBERS and wanted.entity in _NAMES_AND_NUMBERS:
            return False
        if said.form[0].isdigit() or "ORDINAL" in (said.entity, wanted.entity):
            return False
        if len(theirs) == 1 and not (is_content(wanted) and is_content(self._text[ours[0]])):
            return False
        # A derivation changes the construction too, which is for `syntax` and `general` to follow.
        if not same_slot and (rule.kind is Kind.DERIVATION or "PROPN" in (said.pos, wanted.pos)):
            return False
        if not same_slot and rule.pos == "VERB" and not self._few_free_words:
            return False
        if relation.contradicts:
            return rule.probability >= _FIRM or self.slots.is_all_else_matched(theirs)
        discount = _SAME_SLOT_DISCOUNT[rule.pos == "NOUN"] if same_slot else 1
        return rule.probability >= self._least_probability * discount


def _is_one_of_many(passage: Passage, noun: int) -> bool:
    """Having a brother does not rule out having a sister."""
    token = passage[noun]
    verbs = word_lists("lex/words.yaml", "verbs")["inclusive"]
    return token.dep == "dobj" and passage[token.head].lemma in verbs and not is_presupposed(passage, noun)


def _is_cue(passage: Passage, word: int) -> bool:
    return any(word in cue.words and cue.kind not in _OWN_CUES for cue in cues(passage))
