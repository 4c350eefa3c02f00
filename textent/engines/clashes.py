"""When two phrases that exclude each other make their whole sentences do so."""

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference, Preposition, Swap
from textent.analysis.facts import IS, WHEN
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
    """Opposites clash only as what is said of one thing: the old bridge and the new bridge may both have fallen."""
    if found.relation.contradicts and alignment.hypothesis.parsed:
        hypothesis, h = alignment.hypothesis, difference.h
        top = hypothesis.tokens[hypothesis.top(h)]
        is_predicate = (top.pos in VERBAL and top.dep != "amod") or bool(alignment.matching[h].arguments)
        is_manner = top.dep in ("advmod", "prt", "oprd") or isinstance(difference, Preposition)
        is_manner = is_manner or (top.dep == "amod" and alignment.in_order and _describes_party(alignment, h))
        if not is_predicate and found.relation is Relation.NEGATION:
            found = found._replace(relation=Relation.EXCLUSION)
        subject = alignment.subjects(difference.t, h)[1].node
        is_one_thing = (
            subject == ROOT or hypothesis.force(subject) in _DEFINITE or is_named(alignment, subject)
        )
        stands = alignment.is_claimed(h) and (
            ((is_predicate or is_manner) and is_one_thing) or is_users(found)
        )
        found = found.firm_if(stands)
    return projected(found, difference.polarity)


def between_names(alignment: Alignment, difference: Difference, found: Inference) -> Inference:
    """Two names clash only in a role that has one filler, where the words round them are the same."""
    if not is_grounded(alignment, difference):
        return found._replace(relation=Relation.INDEPENDENT, firm=False)
    return projected(found.firm_if(has_one_filler(alignment, difference.h)), difference.polarity)


def _describes_party(alignment: Alignment, adjective: int) -> bool:
    """Whether an adjective says what the subject is, or what the one thing is like that it acts on."""
    hypothesis = alignment.hypothesis
    noun = hypothesis.parents[adjective]
    if hypothesis.top(noun) in hypothesis.copulas:
        return True
    verbs = [
        fact.head
        for fact in hypothesis.facts_at.get(noun, ())
        if fact.word == noun and fact.role != SUBJECT and fact.clause != ROOT
    ]
    is_one = not is_definite(hypothesis.passage, noun) and noun not in hypothesis.quantifiers
    return is_one and any(
        hypothesis.tokens[verb].lemma not in lexicon.words("verbs.inclusive") for verb in verbs
    )


def is_named(alignment: Alignment, node: int) -> bool:
    """Whether a node is a bare noun that stands for one thing, as "unemployment" and "oil prices" do."""
    hypothesis = alignment.hypothesis
    return node not in hypothesis.quantifiers and not hypothesis.passage.dependents(node, "det", "nummod")


def has_one_filler(alignment: Alignment, h: int) -> bool:
    """Whether a node's role can have no other filler: a birth has one place, but a traveller visits many."""
    hypothesis = alignment.hypothesis
    passage, tokens = hypothesis.passage, hypothesis.tokens
    if not alignment.is_claimed(h):
        return False
    for fact in hypothesis.facts_at[h]:
        other = fact.head if fact.word == h else fact.word
        if fact.role == IS and fact.clause != ROOT:
            return (
                is_definite(passage, other)
                and not hypothesis.is_name(other)
                and tokens[other].tag in ("NN", "NNP")
                and not passage.dependents(other, "poss")
            )
        if fact.word == h and fact.clause != ROOT:
            verb = clause_of(passage, fact.clause)
            if verb in hypothesis.copulas:
                return is_definite(passage, other)
            if fact.role == WHEN and tokens[verb].lemma in lexicon.words("verbs.stative"):
                return False
            themes = hypothesis.fillers(other, OBJECT) or hypothesis.fillers(other, SUBJECT)
            is_one_event = all(theme != h and is_definite(passage, theme) for theme in themes)
            return bool(themes) and is_one_event and tokens[verb].lemma in lexicon.words("verbs.unrepeated")
    return False


def swapped(alignment: Alignment, swap: Swap, rule: str) -> Inference:
    """Ann may call Tom and be called by him, but not defeat him and be defeated."""
    hypothesis = alignment.hypothesis
    parties = [word for word in swap.hypothesis if hypothesis.node_at[word] == word]
    is_definite_pair = any(is_definite(hypothesis.passage, party) for party in parties)
    found = Inference(Relation.EXCLUSION if is_definite_pair else Relation.INDEPENDENT, rule, 0.85)
    one_way = lexicon.words("verbs.asymmetric") | lexicon.words("verbs.unrepeated")
    is_one_way = hypothesis.tokens[swap.h].lemma in one_way and set(swap.roles) == {SUBJECT, OBJECT}
    stands = not found.relation.contradicts or (is_one_way and alignment.is_claimed(swap.h))
    return projected(found.firm_if(stands), swap.polarity)


def is_grounded(alignment: Alignment, difference: Difference) -> bool:
    """Whether the words round a mismatch are the text's own, so that both sides speak of one thing."""
    hypothesis, matching = alignment.hypothesis, alignment.matching
    around = {node for fact in hypothesis.facts_at[difference.h] for node in (fact.head, fact.word)}
    around.update([other for node in around for other in hypothesis.fillers(node, SUBJECT, OBJECT)])
    around.discard(difference.h)
    supports = [
        alignment.supports.get(fact) for fact in hypothesis.facts if difference.h in (fact.head, fact.word)
    ]
    is_placed = all(
        each
        and (each.fact or not each.hops)
        and not (each.fact and each.fact.via in (Via.SETTING, Via.REGION) and each.fact.clause == ROOT)
        for each in supports
    )
    return is_placed and all(node in matching and matching[node].merit > 0.5 for node in around)
