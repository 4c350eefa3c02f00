"""The differences in what only the text says, and whether it may be left out."""

from collections.abc import Iterator

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference, Omission
from textent.analysis.alignment.remainders import (
    conjunctions,
    conjuncts,
    disjunction,
    is_privative,
    unmatched_phrase,
)
from textent.analysis.alignment.stray_words import stray_words
from textent.analysis.amounts import Amount
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference
from textent.analysis.phrases import lower_words
from textent.analysis.polarity import Polarity
from textent.analysis.scope import is_aside, is_definite
from textent.analysis.units import conversion
from textent.annotation.dependencies import MODIFIER, OBJECT, SUBJECT, SUBJECTS, VERBAL
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation

_DROPPED = Inference(Relation.FORWARD, "a modifier or a conjunct can be left out", 0.95)
_PRIVATIVE = Inference(Relation.INDEPENDENT, "this word may deny or doubt what it modifies", 0.8)
_USUAL_SENSE = 0.6
"""The least probability that a term is a kind of its head. "Dog" means a hot dog only in a rare sense."""
_JOINT_REACH = 8
"""How many words after some conjuncts a "together" may still speak of them."""
_COMPLEMENTS = frozenset(("ccomp", "xcomp", "attr", "acomp", "oprd", "neg"))
_NEEDING_OBJECTS = ("needs_object", "ergative", "vague", "symmetric")


def omissions(alignment: Alignment, accounted: set[int]) -> Iterator[Difference]:
    """Yield the differences in what only the text says. `accounted` holds words that other differences cover."""
    text, used = alignment.text, alignment.used
    if not text.parsed:
        sentences = {text.tokens[t].sentence for t in used}
        if words := tuple(t for t in text.nodes if t not in used and text.tokens[t].sentence in sentences):
            yield Omission(None, words, (), words[0], ROOT)
        return
    matched = {pairing.t: pairing for pairing in alignment.pairings}
    for t, pairing in matched.items():
        group = conjuncts(text, t)
        if stray := stray_words(alignment, t, is_conjunct=bool(group)):
            yield Omission(Phenomenon.SYNTAX, stray, (), stray[0], pairing.h, _PRIVATIVE)
        for node in text.children[t]:
            top = text.top(node)
            if node in used or node in group or node in accounted or text.tokens[top].dep == "conj":
                continue
            if used.isdisjoint(conjuncts(text, node)):
                # A subject is outside its verb's negation, yet to drop it is to deny more.
                polarity = alignment.polarity(t if text.tokens[top].dep in SUBJECTS else node)
                phenomenon = Phenomenon.SYNTAX if polarity is Polarity.UPWARD else Phenomenon.QUANTIFIER
                inference = _dropping(alignment, node, t, pairing.h)
                words = unmatched_phrase(text, node, used)
                yield Omission(phenomenon, words, (), node, pairing.h, inference, polarity)
        if t in group and t == next(member for member in group if member in matched):
            yield from _coordination(alignment, group, t)


def _coordination(alignment: Alignment, group: list[int], t: int) -> Iterator[Difference]:
    """Yield the conjuncts that are left out, and an "and" that has become an "or" or the reverse."""
    text, hypothesis, used = alignment.text, alignment.hypothesis, alignment.used
    our_or = disjunction(text, group)
    inverse = {pairing.t: pairing.h for pairing in alignment.pairings}
    kept = [member for member in group if member in used]
    if lost := [member for member in group if member not in used]:
        inference = _DROPPED if our_or is None else Inference(Relation.REVERSE, "X or Y ⇒ X", 0.9)
        is_range = any(
            text.tokens[word].lemma == "between" and word in used for word in text.marker(text.top(t))
        )
        is_joint = any(
            token.lemma in lexicon.words("grammar.joint")
            for token in text.tokens[t : lost[-1] + _JOINT_REACH]
        )
        if is_range or is_joint or isinstance(text.mentions.get(t), Amount):
            inference = Inference(Relation.INDEPENDENT, "what is said of all these is not said of each", 0.8)
        elif our_or is None and _shares_amount(alignment, group, lost):
            inference = Inference(
                Relation.INDEPENDENT, "the amount may be of all these together", 0.7, firm=False
            )
        polarity = alignment.polarity(t, lost[0])
        words = {word for member in lost for word in unmatched_phrase(text, member, used)}
        words.update(conjunctions(text, group) if len(kept) == 1 else ())
        is_plain = polarity is Polarity.UPWARD and our_or is None
        phenomenon = Phenomenon.SYNTAX if is_plain else Phenomenon.QUANTIFIER
        yield Omission(phenomenon, tuple(sorted(words)), (), lost[0], inverse[t], inference, polarity)
    if len(partners := [inverse[member] for member in kept if member in inverse]) > 1:
        their_or = disjunction(hypothesis, conjuncts(hypothesis, partners[0]))
        if (our_or is None) != (their_or is None) and their_or not in alignment.words and our_or not in used:
            sides = tuple(conjunctions(text, kept)), tuple(conjunctions(hypothesis, partners))
            inference = Inference(
                Relation.FORWARD if our_or is None else Relation.REVERSE, "X and Y ⇒ X or Y", 0.9
            )
            yield Difference(
                Phenomenon.QUANTIFIER, *sides, t, partners[0], inference, alignment.polarity(*kept)
            )


def _shares_amount(alignment: Alignment, group: list[int], lost: list[int]) -> bool:
    """Return whether a kept amount may be the total of some conjuncts: "ten men and women", "A and B won 12"."""
    text = alignment.text
    counted = (
        [] if any(text.amounts_of(member) or text.force(member) != "a" for member in lost) else group[:1]
    )
    for fact in text.facts_under(group[0]):
        counted += text.fillers(fact.head, OBJECT) if fact.role == SUBJECT else ()
    return any(
        node in alignment.used and isinstance(amount := text.mentions.get(node), Amount) and amount.high > 1
        for noun in counted
        for node in (noun, *text.fillers(noun, MODIFIER))
    )


def _dropping(alignment: Alignment, node: int, head: int, h: int) -> Inference:
    """Return the inference from leaving out a node, before any operator above it is applied."""
    text = alignment.text
    token, dep = text.tokens[node], text.top_token(node).dep
    is_past = token.lemma in ("former", "ex") and alignment.hypothesis.top_token(h).form in ("was", "were")
    if is_privative(text, node, head) and not is_past:
        return _PRIVATIVE
    if _is_limiting(text, node):
        return Inference(Relation.INDEPENDENT, "this phrase limits what is claimed", 0.8)
    if _is_condition(text, node):
        return Inference(Relation.INDEPENDENT, "this phrase may state a condition", 0.7, firm=False)
    amount = text.mentions.get(node)
    if (
        isinstance(amount, Amount)
        and dep == "nummod"
        and (amount.bound in ("below", "at most") or not amount.high)
    ):
        return Inference(Relation.INDEPENDENT, "that may be none", 0.8)
    is_duration = (
        isinstance(amount, Amount)
        and conversion(amount.unit, "day")
        and text.tokens[token.head].lemma == "for"
    )
    if is_duration and text.tokens[head].lemma in lexicon.words("verbs.creating"):
        return Inference(Relation.INDEPENDENT, "what went on for a time need not have been finished", 0.7)
    is_state = text.tokens[head].pos == "ADJ" or text.tokens[head].lemma in lexicon.words("verbs.stative")
    is_for_some = is_state and dep == "pobj" and text.tokens[token.head].lemma == "for" and not is_duration
    if is_for_some or (text.is_generic(head) and not is_aside(text.passage, text.top(node))):
        return Inference(Relation.INDEPENDENT, "what holds for some need not hold for all", 0.7, firm=False)
    if node in text.parts and is_definite(alignment.hypothesis.passage, h):
        return Inference(Relation.INDEPENDENT, "the text speaks of only a part", 0.7, firm=False)
    if term := _idiom(alignment, node, head):
        return Inference(Relation.INDEPENDENT, f"“{term}” has a meaning of its own", 0.7, firm=False)
    if (
        dep not in ("relcl", "acl")
        and not alignment.matching[h].arguments
        and _is_needed(alignment, node, head, h)
    ):
        return Inference(Relation.INDEPENDENT, "the verb may mean something else without it", 0.7, firm=False)
    return _DROPPED


def _is_limiting(side: Analysis, node: int) -> bool:
    """Return whether a node is either word of a phrase such as "at best"."""
    forms = lower_words(side.passage)
    phrases = [" ".join(forms[start : start + 2]) for start in (node - 1, node)]
    if (token := side.tokens[node]).dep == "pobj":
        phrases.append(f"{forms[token.head]} {token.lemma}")
    return not lexicon.words("grammar.limiting").isdisjoint(phrases)


def _is_condition(side: Analysis, node: int) -> bool:
    """Return whether a phrase may say when a prediction holds, as in "with luck, it will"."""
    for word in side.own_marker(node)[:1]:
        preposition = side.tokens[word]
        if preposition.lemma in lexicon.words("grammar.prepositions.conditional"):
            auxiliaries = side.passage.dependents(preposition.head, "aux")
            modals = [each for each in auxiliaries if side.tokens[each].tag == "MD"]
            return bool(modals) and (word < modals[0] or preposition.lemma == "without")
    return False


def _idiom(alignment: Alignment, node: int, head: int) -> str:
    """Return the term that a word makes with its head, if that is no kind of the head: "hot dog", "give up"."""
    text, thesaurus = alignment.text, alignment.thesaurus
    token, lemma = text.tokens[node], text.tokens[head].lemma
    is_particle = text.top_token(node).dep == "prt"
    term, pos = (
        (f"{lemma} {token.lemma}", "VERB") if is_particle else (f"{token.form.lower()} {lemma}", "NOUN")
    )
    if not is_particle and not (
        node + 1 == head and text.tokens[head].pos == pos and thesaurus.has_term(term, pos)
    ):
        return ""
    kind = thesaurus.infer((term, term, pos), (lemma, lemma, pos))
    is_kind = (
        kind and kind.relation.entails and (kind.firm if is_particle else kind.probability >= _USUAL_SENSE)
    )
    return "" if is_kind else term


def _is_needed(alignment: Alignment, node: int, head: int, h: int) -> bool:
    """Return whether a node is an object or a complement on which its verb's sense depends."""
    text = alignment.text
    verb, top = text.tokens[head], text.top_token(node)
    keeps_object = bool(alignment.hypothesis.fillers(h, OBJECT))
    if node in text.fillers(head, OBJECT):
        is_listed = any(verb.lemma in lexicon.words(f"verbs.{kind}") for kind in _NEEDING_OBJECTS)
        if is_listed or keeps_object or text.tokens[node].pos == "VERB":
            return True
    if (
        top.dep not in _COMPLEMENTS
        or verb.pos not in VERBAL
        or verb.lemma in lexicon.words("verbs.perceiving")
    ):
        return False
    if top.dep == "xcomp":
        return not keeps_object or verb.lemma in lexicon.meanings("embedding.to")
    is_spliced = top.dep == "ccomp" and (node < head or (keeps_object and top.tag in ("VBD", "VBZ", "VBP")))
    return not is_spliced
