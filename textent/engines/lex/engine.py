"""Words and terms: synonyms, hypernyms, antonyms and alternatives that rule each other out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import VERBAL
from textent.annotation.inflection import inflect
from textent.annotation.passage import Passage, Token
from textent.edits import Edit, Relation
from textent.engines.engine import Finding
from textent.engines.lex.phrases import PhraseRules
from textent.engines.lex.relations import Link, Thesaurus, Word, links_of
from textent.engines.neg.affixes import differ_by_affix
from textent.engines.operators import cues, is_content
from textent.engines.polarity import Polarity, operators, polarity_under
from textent.engines.scope import linear_scope
from textent.engines.slots import Slots, is_predicate
from textent.engines.specialised import NOTHING, SpecialisedEngine, explained_edit
from textent.errors import SettingError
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


class Term(NamedTuple):
    positions: tuple[int, ...]
    word: Word


class Substitution(NamedTuple):
    text: tuple[int, ...]
    hypothesis: tuple[int, ...]
    link: Link


@dataclass(kw_only=True)
class LexicalEngine(SpecialisedEngine):
    least_probability: float = 0.6
    """Of an entailment rule from WordNet. A little less will do between words that fill the same slot."""

    name = "lex"
    span = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.least_probability <= 1:
            raise SettingError("engines.lex.least_probability must be from 0 to 1.")

    @cached_property
    def _thesaurus(self) -> Thesaurus:
        return Thesaurus(self.rule_book)

    @cached_property
    def _phrase_rules(self) -> PhraseRules:
        return PhraseRules(self.rule_book)

    def examine(self, pair: AnnotatedPair) -> Finding:
        slots = Slots(pair)
        found = list(self._substitutions(pair, slots))
        if not found:
            return NOTHING
        edits = [self._edit(pair, substitution, slots) for substitution in found]
        draft = None
        for edit in edits:
            if edit.cost:
                draft = draft or Draft(pair.text)
                _rewrite(draft, pair, edit)
        return Finding(edits, draft and draft.finish())

    def _substitutions(self, pair: AnnotatedPair, slots: Slots) -> Iterator[Substitution]:
        hypothesis = pair.hypothesis
        for rule, ours, theirs, backward in self._phrase_rules.matches(pair):
            if slots.can_take(ours, theirs):
                link = links_of(None, rule)[0] if backward else links_of(rule, None)[0]
                if not link.relation.contradicts or slots.is_same_phrase(ours, theirs):
                    slots.fill(ours, theirs)
                    yield Substitution(ours, theirs, link)
        yield from self._misplaced(slots)
        missing = [
            h
            for h, token in enumerate(hypothesis.tokens)
            if h not in slots.alignment and token.pos not in _GRAMMATICAL and token.form[0].isalpha()
        ]
        if not missing:
            return
        free = [
            t
            for t, token in enumerate(pair.text.tokens)
            if token.pos not in _GRAMMATICAL and t not in slots.taken
        ]
        for h in sorted(missing, key=lambda h: _ORDER.get(hypothesis[h].pos, 2)):
            if h not in slots.alignment:
                options = self._options(
                    slots, h, free if len(free) <= _FEW_FREE_WORDS or not hypothesis[h].pos else []
                )
                if best := max(options, key=lambda option: option[0], default=None):
                    slots.fill(best[1].text, best[1].hypothesis)
                    yield best[1]

    def _misplaced(self, slots: Slots) -> Iterator[Substitution]:
        """The text has "fell", but of the hypothesis's subject it says "rose"."""
        text, hypothesis = slots.text, slots.hypothesis
        for h in slots.strays():
            for t in slots.candidates(h):
                link = (
                    self._thesaurus.link(_word(text[t]), _word(hypothesis[h]))
                    if text[t].pos == hypothesis[h].pos
                    else None
                )
                opposed = link and link.relation.contradicts and link.rule.probability >= _FIRM
                if link and opposed and slots.is_same(t, h) and not slots.is_same(slots.alignment[h], h):
                    slots.fill((t,), (h,))
                    yield Substitution((t,), (h,), link)
                    break

    def _options(self, slots: Slots, h: int, elsewhere: list[int]) -> Iterator[tuple[float, Substitution]]:
        """Each way to explain a word of the hypothesis, with its merit."""
        text, hypothesis = slots.text, slots.hypothesis
        near = slots.candidates(h)
        wanted_terms = self._terms(hypothesis, h)
        for term in wanted_terms[:-1]:
            near += [slots.alignment[word] for word in term.positions if word in slots.alignment]
        for t in dict.fromkeys(near + [t for t in elsewhere if t not in slots.taken]):
            if text[t].pos in _GRAMMATICAL:
                continue
            for said in self._terms(text, t):
                for wanted in wanted_terms:
                    link = self._thesaurus.link(said.word, wanted.word)
                    if link and slots.can_take(said.positions, wanted.positions):
                        option = Substitution(said.positions, wanted.positions, link)
                        same_slot = t in near and slots.is_same_phrase(said.positions, wanted.positions)
                        if self._holds(option, slots, t in near, same_slot):
                            length = len(said.positions) + len(wanted.positions)
                            yield link.rule.probability + same_slot + length / 2, option

    def _terms(self, passage: Passage, position: int) -> list[Term]:
        """WordNet's multiword terms that a word is part of, and last the word alone."""
        tokens = passage.tokens
        terms = []
        if self._thesaurus.has_wordnet:
            spans = [(position - 1, position), (position, position + 1)]
            if tokens[position].pos == "VERB":
                spans += [(position, particle) for particle in passage.dependents(position, "prt")]
            for hyphen in (position - 1, position + 1):
                if 0 < hyphen < len(tokens) - 1 and tokens[hyphen].form == "-":
                    words = (hyphen - 1, hyphen, hyphen + 1)
                    term = passage.phrase(words).lower()
                    if self._thesaurus.taxonomy.senses(term, "NOUN"):
                        terms.append(Term(words, (term, term, "NOUN")))
            for first, last in spans:
                if first >= 0 and last < len(tokens) and (word := _compound(tokens[first], tokens[last])):
                    if self._thesaurus.taxonomy.senses(word[1], word[2]):
                        terms.append(Term((first, last), word))
        return [*terms, Term((position,), _word(tokens[position]))]

    def _holds(self, option: Substitution, slots: Slots, near: bool, same_slot: bool) -> bool:
        relation, rule = option.link
        said, wanted = slots.text[option.text[-1]], slots.hypothesis[option.hypothesis[-1]]
        if relation.contradicts and not same_slot:
            return False
        if relation is Relation.REVERSE and not near:
            return False
        # That a young man is a man follows from the words themselves, as a matter of dropped modifiers.
        shares_words = any(h in slots.alignment for h in option.hypothesis) or said.lemma == wanted.lemma
        if shares_words and rule.kind is Kind.HYPERNYM and min(len(option.text), len(option.hypothesis)) == 1:
            return False
        if rule.source not in ("wordnet", "builtin"):
            return True
        if _is_cue(slots.text, option.text) or _is_cue(slots.hypothesis, option.hypothesis):
            return False
        if differ_by_affix(said.lemma, wanted.lemma):
            return False
        if rule.source == "builtin":
            return is_content(wanted) or same_slot
        if said.entity in _NAMES_AND_NUMBERS and wanted.entity in _NAMES_AND_NUMBERS:
            return False
        if "PROPN" in (said.pos, wanted.pos) and not same_slot:
            return False
        if len(option.hypothesis) == 1 and not (
            is_content(wanted) and is_content(slots.text[option.text[0]])
        ):
            return False
        if relation.contradicts and rule.probability < _FIRM:
            return slots.is_all_else_matched(option.hypothesis)
        # A derivation changes the construction too, which is for `syntax` and `general` to follow.
        if rule.kind is Kind.DERIVATION and not same_slot:
            return False
        discount = _SAME_SLOT_DISCOUNT[rule.pos == "NOUN"] if same_slot else 1
        return rule.probability >= self.least_probability * discount

    def _edit(self, pair: AnnotatedPair, substitution: Substitution, slots: Slots) -> Edit:
        ours, theirs, (relation, rule) = substitution
        if relation is Relation.NEGATION and not is_predicate(pair.text, ours[-1]):
            relation = Relation.EXCLUSION
        polarity = self._polarity(pair.text, ours[-1], slots)
        wording = str(rule)
        if polarity is not Polarity.UPWARD and relation is not Relation.EQUIVALENT:
            wording += f" (in a {'downward' if polarity else 'non-monotone'} position)"
        relation = polarity.project(relation)
        if relation is Relation.REVERSE and polarity is Polarity.UPWARD:
            wording += ", but not the reverse"
        # In a long text, a narrower word in the hypothesis is often just a loose paraphrase.
        doubts = not (relation.entails or relation.contradicts) and polarity is Polarity.UPWARD
        probability = min(rule.probability, 0.6) if doubts else rule.probability
        return explained_edit(pair, ours, theirs, relation, wording, probability, rule.source)

    def _polarity(self, text: Passage, position: int, slots: Slots) -> Polarity:
        language = self.rule_book.language
        if language.code == "en":
            kept = slots.taken
            live = [o for o in operators(text) if o.anchor in kept or o.words[-1] in kept]
            return polarity_under(live, position)
        denials = sum(
            token.form.lower() in language.negations and position in linear_scope(text, word)
            for word, token in enumerate(text.tokens[:position])
        )
        return Polarity.DOWNWARD if denials % 2 else Polarity.UPWARD


def _word(token: Token) -> Word:
    return token.form.lower(), token.lemma, token.pos


def _compound(first: Token, last: Token) -> Word | None:
    if last.pos in ("NOUN", "PROPN", "") and first.pos in ("NOUN", "PROPN", "ADJ", "VERB", ""):
        term = f"{first.form.lower()} {last.lemma if last.pos else last.form.lower()}"
        return term, term, "NOUN"
    if first.pos == "VERB" and last.dep == "prt":
        term = f"{first.lemma} {last.lemma}"
        return term, term, "VERB"
    return None


def _is_cue(passage: Passage, words: tuple[int, ...]) -> bool:
    """Negations and quantifiers have their own engines."""
    return any(
        words[0] in cue.words and cue.kind not in ("avoid", "first", "idiom", "seldom")
        for cue in cues(passage)
    )


def _rewrite(draft: Draft, pair: AnnotatedPair, edit: Edit) -> None:
    ours, theirs = edit.text_positions, edit.hypothesis_positions
    if len(ours) > 1 or len(theirs) > 1:
        draft.replace(ours, pair.hypothesis, theirs)
        return
    old, new = pair.text[ours[0]], pair.hypothesis[theirs[0]]
    if old.pos in VERBAL and new.pos == "VERB" and old.tag != new.tag and old.tag.startswith("VB"):
        new = new._replace(form=inflect(new.lemma, old.tag), tag=old.tag)
    draft.reword(ours[0], new)
