"""Words and terms: synonyms, hypernyms, antonyms and alternatives that rule each other out."""

from dataclasses import dataclass
from functools import cached_property

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.draft import Draft
from textent.annotation.graph import VERBAL
from textent.annotation.inflection import inflect
from textent.annotation.passage import Passage
from textent.edits import Edit, Relation
from textent.engines.engine import Finding
from textent.engines.lex.pairing import Pairing, Substitution
from textent.engines.lex.phrases import PhraseRules
from textent.engines.lex.relations import Thesaurus
from textent.engines.polarity import Polarity, operators, polarity_under
from textent.engines.scope import linear_scope
from textent.engines.slots import Slots, is_predicate
from textent.engines.specialised import NOTHING, SpecialisedEngine, explained_edit
from textent.errors import SettingError

_LOOSE_PARAPHRASE = 0.6
"""The most that a narrower word in the hypothesis counts against it: often it is just another wording."""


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
        pairing = Pairing(pair, self._thesaurus, self.least_probability)
        found = pairing.substitutions(self._phrase_rules)
        if not found:
            return NOTHING
        edits = [self._edit(pair, substitution, pairing.slots) for substitution in found]
        draft = None
        for edit in edits:
            if edit.cost:
                draft = draft or Draft(pair.text)
                _rewrite(draft, pair, edit)
        return Finding(edits, draft.finish() if draft else None)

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
        doubts = not (relation.entails or relation.contradicts) and polarity is Polarity.UPWARD
        probability = min(rule.probability, _LOOSE_PARAPHRASE) if doubts else rule.probability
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


def _rewrite(draft: Draft, pair: AnnotatedPair, edit: Edit) -> None:
    ours, theirs = edit.text_positions, edit.hypothesis_positions
    before, wanted = ours[0] - 1, theirs[0] - 1
    if min(before, wanted) >= 0 and {
        pair.text[before].form.lower(),
        pair.hypothesis[wanted].form.lower(),
    } == {"a", "an"}:
        draft.reword(
            before,
            pair.text[before]._replace(form=pair.text[before].form[0] + pair.hypothesis[wanted].form[1:]),
        )
    if len(ours) > 1 or len(theirs) > 1:
        draft.replace(ours, pair.hypothesis, theirs)
        return
    old, new = pair.text[ours[0]], pair.hypothesis[theirs[0]]
    if old.pos in VERBAL and new.pos == "VERB" and old.tag != new.tag and old.tag.startswith("VB"):
        new = new._replace(form=inflect(new.lemma, old.tag), tag=old.tag)
    draft.reword(ours[0], new)
