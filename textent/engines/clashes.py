"""When two phrases that exclude each other make their whole sentences do so."""

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference, Omission, Preposition, Swap
from textent.analysis.alignment.pairings import HINTED
from textent.analysis.alignment.support import Support
from textent.analysis.amounts import RANK, Amount
from textent.analysis.facts import IS, WHEN, Analysis
from textent.analysis.inference import Inference
from textent.analysis.roles import Via
from textent.analysis.scope import clause_of, is_definite
from textent.analysis.thesaurus import is_users
from textent.annotation.dependencies import OBJECT, SUBJECT, VERBAL
from textent.annotation.passage import ROOT
from textent.edits import Relation
from textent.engines.polarity import projected

_DEFINITE = ("one", "the", "all", "both", "no")


def between_words(alignment: Alignment, difference: Difference, found: Inference) -> Inference:
    """Return the inference between the sentences, from that between two words.

    Opposites clash only as what is said of one thing: the old bridge and the new bridge may both have fallen.
    """
    hypothesis, h = alignment.hypothesis, difference.h
    if found.relation.contradicts and hypothesis.parsed:
        top = hypothesis.top_token(h)
        is_predicate = (top.pos in VERBAL and top.dep != "amod") or bool(alignment.matching[h].arguments)
        is_manner = top.dep in ("advmod", "prt", "oprd") or isinstance(difference, Preposition)
        is_quality = top.dep == "amod" and alignment.in_order and _describes_party(alignment, h)
        if not is_predicate and found.relation is Relation.NEGATION:
            found = found._replace(relation=Relation.EXCLUSION)
        subject = alignment.subjects(difference.t, h)[1]
        clashes = (is_predicate or is_manner or is_quality) and _is_one_thing(hypothesis, subject)
        clashes &= not (_may_follow(hypothesis, h) or drops_occasion(alignment, difference.t))
        found = found.firm_if(alignment.is_claimed(h) and (clashes or is_users(found)))
    return projected(found, difference.polarity)


def _may_follow(side: Analysis, verb: int) -> bool:
    """Return whether an event may come before or after its opposite, at no stated time.

    Who entered may also have left.
    """
    token = side.tokens[verb]
    is_successive = token.tag in ("VBD", "VBN") and token.lemma in lexicon.words("verbs.successive")
    return is_successive and not side.fillers(verb, WHEN)


def drops_occasion(alignment: Alignment, t: int) -> bool:
    """Return whether only the text says which of several occasions a word's clause is about.

    Examples: "in May", "the first match".
    """
    text = alignment.text
    verb = clause_of(text.passage, t)
    is_event = text.tokens[verb].pos == "VERB" and text.is_node(verb)
    return (is_event and _omits_any(alignment, text.fillers(verb, WHEN))) or drops_ordinal(alignment, t)


def drops_ordinal(alignment: Alignment, t: int) -> bool:
    """Return whether only the text says which one of a series takes part in a word's clause."""
    text = alignment.text
    nouns = text.children.get(text.node_at[clause_of(text.passage, t)], ())
    return _omits_any(
        alignment, [word for noun in nouns for word in text.children[noun] if _is_ordinal(text, word)]
    )


def _omits_any(alignment: Alignment, words: list[int]) -> bool:
    omissions = [each for each in alignment.differences if isinstance(each, Omission)]
    return any(word in omission.text for word in words for omission in omissions)


def _is_ordinal(side: Analysis, word: int) -> bool:
    amount = side.mentions.get(word)
    is_rank = isinstance(amount, Amount) and amount.unit == RANK
    return is_rank or (
        side.tokens[word].dep == "amod" and side.tokens[word].lemma in lexicon.words("grammar.ordinal")
    )


def between_names(alignment: Alignment, difference: Difference, found: Inference) -> Inference:
    """Return the inference from another name, which contradicts only in a role that has one filler."""
    found = mismatched(alignment, difference, found, excludes=has_one_filler(alignment, difference.h))
    return projected(found, difference.polarity)


def _describes_party(alignment: Alignment, adjective: int) -> bool:
    """Return whether an adjective says what the subject is, or what the one thing is like that it acts on."""
    hypothesis = alignment.hypothesis
    noun = hypothesis.parents[adjective]
    if hypothesis.top(noun) in hypothesis.copulas:
        return True
    verbs = [
        fact.head for fact in hypothesis.facts_under(noun) if fact.role != SUBJECT and fact.clause != ROOT
    ]
    is_one = not is_definite(hypothesis.passage, noun) and noun not in hypothesis.quantifiers
    return is_one and not lexicon.words("verbs.inclusive").issuperset(
        hypothesis.tokens[v].lemma for v in verbs
    )


def _is_one_thing(side: Analysis, subject: int) -> bool:
    """Return whether a subject is definite, universal, or a bare noun such as "unemployment" or "oil prices"."""
    if subject == ROOT or side.force(subject) in _DEFINITE:
        return True
    return subject not in side.quantifiers and not side.passage.dependents(subject, "det", "nummod")


def has_one_filler(alignment: Alignment, h: int) -> bool:
    """Return whether a node's role can have no other filler: a birth has one place, but a traveller visits many."""
    hypothesis = alignment.hypothesis
    passage, tokens = hypothesis.passage, hypothesis.tokens
    if not alignment.is_claimed(h):
        return False
    for fact in hypothesis.facts_at[h]:
        other = fact.head if fact.word == h else fact.word
        if fact.role == IS and fact.clause != ROOT:
            is_post = tokens[other].tag in ("NN", "NNP") and not hypothesis.is_name(other)
            return is_post and is_definite(passage, other) and not passage.dependents(other, "poss")
        if fact.word == h and fact.clause != ROOT:
            verb = clause_of(passage, fact.clause)
            if verb in hypothesis.copulas:
                return is_definite(passage, other)
            lemma = tokens[verb].lemma
            if fact.role == WHEN and lemma in lexicon.words("verbs.stative"):
                return False
            if fact.role != SUBJECT and lemma in lexicon.words("verbs.recurring"):
                return False
            themes = hypothesis.fillers(other, OBJECT)
            if lemma in lexicon.words("verbs.intransitive") or lemma in lexicon.words("verbs.ergative"):
                themes = themes or hypothesis.fillers(other, SUBJECT)
            is_one_event = all(theme != h and is_definite(passage, theme) for theme in themes)
            return bool(themes) and is_one_event and lemma in lexicon.words("verbs.unrepeated")
    return False


def swapped(alignment: Alignment, swap: Swap, rule: str) -> Inference:
    """Return the inference from swapped roles. It is firm only for a one-way verb, such as defeat but not call."""
    hypothesis = alignment.hypothesis
    parties = hypothesis.nodes_in(swap.hypothesis)
    is_definite_pair = any(is_definite(hypothesis.passage, party) for party in parties)
    found = Inference(Relation.EXCLUSION if is_definite_pair else Relation.INDEPENDENT, rule, 0.85)
    one_way = lexicon.words("verbs.asymmetric") | lexicon.words("verbs.unrepeated")
    is_one_way = hypothesis.tokens[swap.h].lemma in one_way and set(swap.roles) == {SUBJECT, OBJECT}
    stands = not found.relation.contradicts or (is_one_way and alignment.is_claimed(swap.h))
    return projected(found.firm_if(stands), swap.polarity)


def mismatched(
    alignment: Alignment, difference: Difference, found: Inference, *, excludes: bool
) -> Inference:
    """Return the inference from another name, amount or time. `excludes` says that its role has only one value."""
    if _is_grounded(alignment, difference.h):
        return found.firm_if(excludes)
    return found._replace(relation=Relation.INDEPENDENT, firm=False)


def _is_grounded(alignment: Alignment, h: int) -> bool:
    """Return whether the words around a mismatch are matched, so that both sides speak of one thing."""
    hypothesis, matching = alignment.hypothesis, alignment.matching
    around = {node for fact in hypothesis.facts_at[h] for node in (fact.head, fact.word)}
    around.update([other for node in around for other in hypothesis.fillers(node, SUBJECT, OBJECT)])
    supports = [alignment.supports.get(fact) for fact in hypothesis.facts if h in (fact.head, fact.word)]
    is_matched = all(node in matching and matching[node].merit >= HINTED for node in around - {h})
    return is_matched and all(support and _is_stated(support) for support in supports)


def _is_stated(support: Support) -> bool:
    """Return whether the text says so itself, and not just by a description or by where a phrase might belong."""
    if support.fact is None:
        return not support.hops
    return support.fact.via not in (Via.SETTING, Via.REGION) or support.fact.clause != ROOT
