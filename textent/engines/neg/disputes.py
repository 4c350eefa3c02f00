"""Which negations of the text and of the hypothesis bear on the same claim."""

from collections.abc import Iterator
from typing import NamedTuple

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.graph import SUBJECT, VERBAL, graph_of
from textent.annotation.passage import Passage
from textent.engines.negations import Negation, negations
from textent.engines.operators import is_content
from textent.engines.scope import clause_of, is_presupposed


class Dispute(NamedTuple):
    in_text: list[Negation]
    in_hypothesis: list[Negation]
    claim: dict[int, int]
    """Positions in the text to those in the hypothesis, the predicate first."""


def disputes(pair: AnnotatedPair, alignment: dict[int, int]) -> list[Dispute]:
    inverse = {t: h for h, t in alignment.items()}
    found: list[Dispute] = []
    for in_text, passage in ((True, pair.text), (False, pair.hypothesis)):
        partners = inverse if in_text else alignment
        for negation in negations(passage):
            if not all(word in partners for word in negation.claim):
                continue
            claim = {t: inverse[t] for t in (word if in_text else alignment[word] for word in negation.claim)}
            if _has_same_parties(pair, claim, alignment) and not _differs_in_preposition(
                pair, negation, claim
            ):
                dispute = next((other for other in found if other.claim.keys() & claim.keys()), None)
                if dispute is None:
                    found.append(dispute := Dispute([], [], {}))
                (dispute.in_text if in_text else dispute.in_hypothesis).append(negation)
                dispute.claim.update(claim)
    paired = [n for d in found if d.in_text and d.in_hypothesis for n in (*d.in_text, *d.in_hypothesis)]
    return [dispute for dispute in found if not _is_matched_otherwise(pair, dispute, alignment, paired)]


def unsupported(pair: AnnotatedPair, alignment: dict[int, int], found: list[Dispute]) -> list[Negation]:
    """The hypothesis's negations of something that the text neither asserts nor denies."""
    disputed = [negation for dispute in found for negation in dispute.in_hypothesis]
    taken = set(alignment.values())
    return [
        wanted
        for wanted in negations(pair.hypothesis)
        if wanted not in disputed
        and not any(
            _overlap(pair, said, wanted, alignment)
            and (said.claim[0] in taken or _is_open(pair.text, alignment.get(wanted.claim[0])))
            for said in negations(pair.text)
        )
    ]


def _is_open(text: Passage, word: int | None) -> bool:
    """Whether the claim is left to other engines: it is unmatched, or embedded under another verb."""
    return word is None or text[word].dep in ("xcomp", "ccomp", "pcomp")


def overlooked(pair: AnnotatedPair, alignment: dict[int, int], found: list[Dispute]) -> list[Negation]:
    """The text's negations under which the hypothesis finds something to assert."""
    disputed = [negation for dispute in found for negation in dispute.in_text]
    taken = set(alignment.values())
    return [
        said
        for said in negations(pair.text)
        if said not in disputed
        and any(word in taken for word in _at_issue(pair.text, said))
        and not any(_overlap(pair, said, wanted, alignment) for wanted in negations(pair.hypothesis))
    ]


def _at_issue(text: Passage, negation: Negation) -> Iterator[int]:
    """Verbs and indefinite objects: "found no rifles in the shed" leaves the shed standing, but no rifles."""
    for word in negation.scope:
        token = text[word]
        if word == negation.claim[0] or (token.dep == "conj" and token.head == negation.claim[0]):
            yield from [word] if token.pos == "VERB" else []
        elif token.dep == "dobj" and token.head == negation.claim[0] and token.pos == "NOUN":
            yield from [] if is_presupposed(text, word) else [word]


def _overlap(pair: AnnotatedPair, said: Negation, wanted: Negation, alignment: dict[int, int]) -> bool:
    content = [
        word for word in wanted.scope if word not in wanted.words and is_content(pair.hypothesis[word])
    ]
    shared = [word for word in content if word in alignment]
    if not shared:
        return wanted.words[0] in alignment and alignment[wanted.words[0]] in said.words
    return any(alignment[word] in said.scope for word in shared)


def _is_matched_otherwise(
    pair: AnnotatedPair, dispute: Dispute, alignment: dict[int, int], paired: list[Negation]
) -> bool:
    """A negation is not one-sided if the other side has one, parsed or worded otherwise, over its claim."""
    if dispute.in_text and dispute.in_hypothesis:
        return False
    other, claim = (
        (pair.hypothesis, set(dispute.claim.values())) if dispute.in_text else (pair.text, set(dispute.claim))
    )
    for negation in negations(other):
        if negation not in paired:
            twins = [(n, negation) for n in dispute.in_text] + [(negation, n) for n in dispute.in_hypothesis]
            if claim <= negation.scope or any(_are_twins(pair, *two, alignment) for two in twins):
                return True
    return False


def _are_twins(pair: AnnotatedPair, said: Negation, wanted: Negation, alignment: dict[int, int]) -> bool:
    """The same word between the same neighbours."""
    t, h = said.words[0], wanted.words[0]
    return (
        alignment.get(h) == t
        and alignment.get(h - 1, -1) == t - 1
        and _overlap(pair, said, wanted, alignment)
    )


def _differs_in_preposition(pair: AnnotatedPair, negation: Negation, claim: dict[int, int]) -> bool:
    """ "Is not in prison" does not deny "was freed from prison"."""
    t, h = next(iter(claim.items()))
    said, wanted = pair.text[t], pair.hypothesis[h]
    if negation.kind != "not" or said.dep != "pobj" or wanted.dep != "pobj":
        return False
    prepositions = {pair.text[said.head].lemma, pair.hypothesis[wanted.head].lemma}
    return len(prepositions) > 1 and not prepositions <= {"in", "at", "on", "inside", "with", "without"}


def _has_same_parties(pair: AnnotatedPair, claim: dict[int, int], alignment: dict[int, int]) -> bool:
    """That one minister did not resign says nothing of whether another did."""
    text, hypothesis = pair.text, pair.hypothesis
    if len({text[t].sentence for t in claim}) > 1:
        return False
    t, h = next(iter(claim.items()))
    if hypothesis[verb := h if hypothesis[h].pos == "VERB" else clause_of(hypothesis, h)].pos not in VERBAL:
        return True
    doers = graph_of(text).fillers(t if text[t].pos == "VERB" else clause_of(text, t), SUBJECT)
    wanted = graph_of(hypothesis).fillers(verb, SUBJECT)
    if not doers or not wanted:
        return True
    if any(token.pos == "PRON" or token.lemma == "one" for token in (text[doers[0]], hypothesis[wanted[0]])):
        return True
    named = {text[word].lemma for doer in doers for word in text.subtree(doer)}
    named.update(*map(graph_of(text).names, doers))
    return any(hypothesis[word].lemma in named or alignment.get(word) in claim for word in wanted)
