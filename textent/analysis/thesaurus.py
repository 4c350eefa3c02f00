"""How two words or terms stand to each other, by the rules of a book."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from textent import lexicon
from textent.analysis.inference import Inference
from textent.annotation.inflection import possible_lemmas
from textent.annotation.passage import Token
from textent.edits import Edit, Relation
from textent.rules.book import NAMED_SOURCES, RuleBook
from textent.rules.rule import Kind, Rule
from textent.rules.wordnet import HYPERNYM, SYNONYM
from textent.rules.wordnet_taxonomy import Route, TermEntry, best_route, taxonomy

COMPLEMENTARY, ALTERNATIVE, OPPOSED, ALIKE, SISTER = 0.95, 0.8, 0.7, 0.6, 0.6
"""The probabilities of the two kinds of rule in opposites.yaml; then of a rule between the synonyms of two
antonyms, between adjectives of one cluster, and between two kinds of one thing."""
_SAFE_SENSES = {"NOUN": (0.15, 0.0), "VERB": (0.6, 0.3), "ADJ": (0.5, 0.2), "ADV": (0.5, 0.2)}
"""How typical a sense must be for a step in a proof: of the text's word, and of the hypothesis's.

The text settles what its word means, whereas the hypothesis may be read in the sense that fits the text."""
_MOST_VERB_LEVELS = 2
_TYPICAL = 0.3
_SAFE_RULE = 0.8
"""The least probability of a firm antonym or derivation, which falls as its senses get rarer."""
_LEAST_LIKENESS = 0.35
_REMEMBERED_PAIRS = 100_000
_BRITISH_OUR = re.compile(r"(?<=\w{3})our(?=(s|ed|ing)?$)")
_MINED = ("wordnet", "verbocean", "catvar")
_COLLECTIVES = {"people": "person", "clothes": "clothing", "thing": "entity", "things": "entity"}
"""WordNet keeps these apart from the nouns under which it lists their kinds."""
_WORDNET_POS = {"VERB": "VERB", "AUX": "VERB", "ADJ": "ADJ", "ADV": "ADV"} | dict.fromkeys(
    ("NOUN", "PROPN", "X", "INTJ"), "NOUN"
)

Word = tuple[str, str, str]
"""A form in lower case, a lemma and a part of speech."""


def word_of(token: Token) -> Word:
    return token.form.lower(), token.lemma, token.pos


def is_users(inference: Inference | Edit | None) -> bool:
    return inference is not None and inference.source not in NAMED_SOURCES


def inference_of(rule: Rule, *, backward: bool = False) -> Inference:
    """Return what a rule says of the text's side. With `backward`, the rule runs from the hypothesis's side."""
    one_way = Relation.REVERSE if backward else Relation.FORWARD
    relations = {Kind.CONTRADICTION: Relation.EXCLUSION, Kind.HYPERNYM: one_way}
    is_safe = rule.kind in (Kind.CONTRADICTION, Kind.DERIVATION) and rule.probability >= _SAFE_RULE
    firm = is_safe if rule.source in _MINED else rule.source != "builtin" or rule.probability >= OPPOSED
    return Inference(
        relations.get(rule.kind, Relation.EQUIVALENT), str(rule), rule.probability, rule.source, firm
    )


@lru_cache(maxsize=16)
def thesaurus_of(book: RuleBook) -> "Thesaurus":
    return Thesaurus(book)


class Thesaurus:
    def __init__(self, book: RuleBook) -> None:
        self.book = book
        english = book.language.code == "en"
        self.has_wordnet = english and "wordnet" in book.sources
        self.has_builtin = english and "builtin" in book.sources
        self._user_tables = [table for table in book.tables if table.source not in NAMED_SOURCES]
        self.infer = lru_cache(_REMEMBERED_PAIRS)(self._infer)

    def is_listed_by_user(self, token: Token) -> bool:
        language = self.book.language
        return any(table.listed_keys(token, language) for table in self._user_tables)

    def has_term(self, term: str, pos: str) -> bool:
        return self.has_wordnet and taxonomy().entry(term, pos) is not None

    def derivation(self, text: Word, hypothesis: Word) -> Inference | None:
        """Return the inference between a noun and a verb. Without a rule of the user, they must share a root."""
        if {f"{text[1]}/{hypothesis[1]}", f"{hypothesis[1]}/{text[1]}"} & lexicon.words("verbs.nominal"):
            rule = f"{text[1]} ⇒ {hypothesis[1]}"
            return Inference(Relation.EQUIVALENT, rule, 0.9) if self.has_builtin else None
        is_one_root = text[1][:3] == hypothesis[1][:3]
        found = self._by_rules(Token(*text), Token(*hypothesis))
        found = [
            each for each in found if is_users(each) or (is_one_root and each.relation is Relation.EQUIVALENT)
        ]
        return _likeliest(found) if found else None

    def _infer(self, text: Word, hypothesis: Word) -> Inference | None:
        """Return the inference between two words.

        The user's rules come first, then the built-in ones, antonyms and hypernyms.
        """
        said, wanted = Token(*text), Token(*hypothesis)
        found = self._by_rules(said, wanted)
        if not any(map(is_users, found)) and self._user_tables and self.book.language.code == "en":
            found += filter(is_users, self._by_rules(Token(*_american(text)), Token(*_american(hypothesis))))
        listed = _listed(said, wanted) if self.has_builtin else None
        if stated := list(filter(is_users, found)) or [each for each in found if each.source not in _MINED]:
            best = _likeliest(stated)
            is_complement = listed and listed.relation is Relation.NEGATION and best.relation.contradicts
            return best._replace(relation=Relation.NEGATION) if is_complement else best
        if opposed := listed or next((each for each in found if each.relation.contradicts), None):
            return opposed
        entries = list(_entries(said, wanted)) if self.has_wordnet else []
        for ours, theirs in entries:
            found += _entailments(ours, theirs)
        if found:
            return _likeliest(found)
        return next(filter(None, (_distant(*both) for both in entries)), None)

    def _by_rules(self, said: Token, wanted: Token) -> list[Inference]:
        forth, back = self.book.between(said, wanted), self.book.between(wanted, said)
        if not (forth or back):
            return []
        same_class = _WORDNET_POS.get(said.pos) == _WORDNET_POS.get(wanted.pos)
        return [
            # A painter is no painting.
            inference_of(rule, backward=backward).firm_if(rule.kind is not Kind.DERIVATION or not same_class)
            for rule, backward in ((forth, False), (back, True))
            if rule
        ]


def _entries(said: Token, wanted: Token) -> Iterator[tuple[TermEntry, TermEntry]]:
    """Yield both words under the part of speech of either, since a tagger often gets one of the two wrong."""
    tagged = dict.fromkeys((_WORDNET_POS.get(said.pos, ""), _WORDNET_POS.get(wanted.pos, "")))
    if said.pos and "" in tagged:
        return
    for pos in tagged if said.pos else ("NOUN", "VERB", "ADJ"):
        if (ours := _entry(said, pos)) and (theirs := _entry(wanted, pos)):
            yield ours, theirs


@lru_cache(maxsize=1 << 16)
def _entry(token: Token, pos: str) -> TermEntry | None:
    entry, form = taxonomy().entry, token.form
    if pos == "NOUN" and form in _COLLECTIVES:
        return entry(_COLLECTIVES[form], pos)
    found = (token.pos and entry(token.lemma, pos)) or entry(form, pos)
    if found or (token.pos and not form.endswith(("s", "ing", "ed"))):
        return found or None
    # A stem is no word, and a tagger's lemma may be wrong.
    lemmas = sorted(possible_lemmas(form), key=lambda lemma: (-len(lemma), lemma))
    return next(filter(None, (entry(lemma, pos) for lemma in lemmas)), None)


def _entailments(ours: TermEntry, theirs: TermEntry) -> Iterator[Inference]:
    is_vague = ours.pos == "VERB" and not lexicon.words("verbs.vague").isdisjoint((ours.term, theirs.term))
    least, other_least = _SAFE_SENSES[ours.pos]
    for reach, other_reach, relation in (
        (ours.senses, theirs.senses, Relation.EQUIVALENT),
        (ours.above, theirs.senses, Relation.FORWARD),
        (ours.senses, theirs.above, Relation.REVERSE),
    ):
        if route := best_route(reach, other_reach):
            # The rarer senses of a general noun are mostly narrower ones: an instrument may be a musical one.
            is_typical = route.typicality >= least or (ours.pos, relation) == ("NOUN", Relation.REVERSE)
            if ours.pos == "NOUN" and not route.steps:
                is_typical = route.typicality >= (1 if " " in theirs.term and " " not in ours.term else least)
            is_near = ours.pos == "NOUN" or route.steps <= _MOST_VERB_LEVELS
            safe = is_typical and route.other_typicality >= other_least and is_near and not is_vague
            sides = (theirs, ours) if relation is Relation.REVERSE else (ours, theirs)
            yield _by_wordnet(*sides, relation, HYPERNYM if route.steps else SYNONYM, route, safe)


def _distant(ours: TermEntry, theirs: TermEntry) -> Inference | None:
    """Return a hint from indirect antonyms, like adjectives or two kinds of one thing."""
    routes = [(best_route(ours.opposites, theirs.senses), Relation.EXCLUSION, OPPOSED)]
    if ours.pos == "ADJ":
        routes.append((best_route(ours.opposites, theirs.above), Relation.EXCLUSION, OPPOSED))
        routes.append((best_route(ours.above, theirs.above), Relation.EQUIVALENT, ALIKE))
    elif ours.pos == "NOUN":
        route = best_route(ours.just_above, theirs.just_above)
        if route and min(route[:2]) >= _TYPICAL:
            routes.append((route, Relation.EXCLUSION, SISTER))
    found = [
        _by_wordnet(ours, theirs, relation, base, route, False) for route, relation, base in routes if route
    ]
    return _likeliest(found) if any(each.probability >= _LEAST_LIKENESS for each in found) else None


def _by_wordnet(
    one: TermEntry, other: TermEntry, relation: Relation, base: float, route: Route, firm: bool
) -> Inference:
    rule = f"{one.term} {'⇏' if relation.contradicts else '⇒'} {other.term}"
    return Inference(relation, rule, round(base * route.fit, 2), "wordnet", firm)


def _listed(said: Token, wanted: Token) -> Inference | None:
    alternatives = _alternatives()
    for one, other in ((said.lemma, wanted.lemma), (said.form, wanted.form)):
        if not lexicon.words("opposites.complementary").isdisjoint((f"{one}/{other}", f"{other}/{one}")):
            return Inference(Relation.NEGATION, f"{one} ⇏ {other}", COMPLEMENTARY)
        ours, theirs = alternatives.get(one), alternatives.get(other)
        if ours and theirs and ours[0] == theirs[0] and ours != theirs:
            return Inference(Relation.EXCLUSION, f"{one} ⇏ {other}", ALTERNATIVE)
    return None


@cache
def _alternatives() -> dict[str, tuple[str, str]]:
    """Return each word's list, and its group in that list."""
    groups = lexicon.meanings("opposites.alternatives")
    return {word: (name, group) for group, name in groups.items() for word in group.split("/")}


def _american(word: Word) -> Word:
    """Return the word with -or for -our, so that a rule on "color" also serves for "colour"."""
    form, lemma, pos = word
    return _BRITISH_OUR.sub("or", form), _BRITISH_OUR.sub("or", lemma), pos


def _likeliest(found: list[Inference]) -> Inference:
    def rank(inference: Inference) -> tuple[bool, bool, float]:
        return (
            inference.firm,
            inference.firm and inference.relation is Relation.EQUIVALENT,
            inference.probability,
        )

    return max(found, key=rank)
