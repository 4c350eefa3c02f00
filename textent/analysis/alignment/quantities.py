"""The differences in how many the two sides speak of: other quantifiers, and the plural for the singular."""

from collections.abc import Iterator

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Denial, Difference
from textent.analysis.alignment.pairings import Pairing
from textent.analysis.amounts import PERCENT, Amount
from textent.analysis.inference import Inference, arrow
from textent.analysis.polarity import Polarity, polarity_under
from textent.analysis.quantifiers import compare_forces
from textent.analysis.scope import is_definite
from textent.edits import Phenomenon, Relation

_EXISTENTIAL = frozenset(("some", "a"))
_ONLY_A_PART = Inference(Relation.INDEPENDENT, "the text speaks of only a part of these", 0.8)


def quantities(alignment: Alignment, denials: list[Denial]) -> Iterator[Difference]:
    """Yield the differences in quantifiers and number. A denial already covers the quantifier of its subject."""
    text, hypothesis, equal = alignment.text, alignment.hypothesis, alignment.equal
    denied = {alignment.subjects(denial.t, denial.h)[1] for denial in denials}
    for pairing in alignment.pairings:
        t, h = pairing.t, pairing.h
        if found := _whole_for_part(alignment, t, h):
            yield found
        ours, theirs = text.quantifying_words(t), hypothesis.quantifying_words(h)
        if pairing.arguments or not (ours or theirs or text.tokens[t].pos == "NOUN"):
            continue
        outer = [each for each in alignment.operators if each.words and set(each.words).isdisjoint(ours)]
        polarity = polarity_under(outer, t)
        are_equal = alignment.in_order and equal.keys() >= set(theirs) and set(equal.values()) >= set(ours)
        if (ours or theirs) and not are_equal:
            if h not in denied and (found := _other_quantifier(alignment, t, h, polarity)):
                yield found
            if ours or hypothesis.force(h) != "some" or not text.amounts_of(t):
                continue
        if reason := _other_number(alignment, pairing, polarity):
            inference = Inference(Relation.INDEPENDENT, reason, 0.7, firm=False)
            yield Difference(Phenomenon.QUANTIFIER, (t,), (h,), t, h, inference)


def _whole_for_part(alignment: Alignment, t: int, h: int) -> Difference | None:
    """Return the difference between "three of the 40 ships" and "40 ships"."""
    text = alignment.text
    quantifier = text.quantifiers.get(t)
    if quantifier and quantifier.head != quantifier.noun and quantifier.force not in ("all", "both", "no"):
        dropped = [] if h in alignment.hypothesis.quantifiers else [*quantifier.words]
    else:
        dropped = [
            word
            for part in _dropped_parts(alignment, t)
            # "A group of 40 miners" is all forty.
            if text.tokens[part].lemma not in lexicon.words("grammar.collective")
            or is_definite(text.passage, t)
            for word in text.words(part)
        ]
    for count in alignment.pairings if dropped else ():
        is_count = count.t in (t, *text.children[t]) and isinstance(text.mentions.get(count.t), Amount)
        if is_count and count.t not in text.parts:
            words = tuple(range(dropped[0], count.text[-1] + 1))
            return Difference(Phenomenon.QUANTIFIER, words, count.hypothesis, t, h, _ONLY_A_PART)
    return None


def _dropped_parts(alignment: Alignment, t: int) -> list[int]:
    return [part for part, noun in alignment.text.parts.items() if noun == t and part not in alignment.used]


def _other_quantifier(alignment: Alignment, t: int, h: int, polarity: Polarity) -> Difference | None:
    text, hypothesis = alignment.text, alignment.hypothesis
    ours, theirs = text.quantifying_words(t), hypothesis.quantifying_words(h)
    said, wanted = text.force(t), hypothesis.force(h)
    before, after = text.passage.phrase(ours).lower(), hypothesis.passage.phrase(theirs).lower()
    if (said, before) == (wanted, after) or (
        not ours and (wanted, after) == ("some", "any") and text.is_name(t)
    ):
        return None
    if (
        "no" in (said, wanted)
        and {said, wanted} <= _EXISTENTIAL | {"no"}
        and polarity is not Polarity.NEITHER
    ):
        return None
    share = next((each for each in text.amounts_of(t) if each.unit == PERCENT), None)
    if share and wanted == "most" and share.bound not in ("below", "at most"):
        relation = Relation.FORWARD if share.low > 50 else Relation.INDEPENDENT
        inference = Inference(relation, "most means more than half", 0.9)
        return Difference(Phenomenon.AMOUNT, tuple(share.span), theirs, t, h, inference, polarity)
    # "No" is "some" under a negation.
    polarity = Polarity(-polarity) if said == "no" else polarity
    said, wanted = ("some" if force == "no" else force for force in (said, wanted))
    ours = ours or tuple(text.passage.dependents(t, "det"))
    theirs = theirs or tuple(hypothesis.passage.dependents(h, "det"))
    if {said, wanted} <= _EXISTENTIAL and not (ours and theirs and polarity is Polarity.UPWARD):
        return None
    relation = compare_forces(said, wanted)
    rule = (
        f"{text.passage.phrase(ours) or said} {arrow(relation)} {hypothesis.passage.phrase(theirs) or wanted}"
    )
    return Difference(
        Phenomenon.QUANTIFIER, ours, theirs, t, h, Inference(relation, rule.lower(), 0.9), polarity
    )


def _other_number(alignment: Alignment, pairing: Pairing, polarity: Polarity) -> str:
    """Return why the number or the article of a noun does not follow, if it does not."""
    text, hypothesis, t, h = alignment.text, alignment.hypothesis, pairing.t, pairing.h
    said, wanted = text.tokens[t], hypothesis.tokens[h]
    if said.pos != "NOUN" or wanted.pos != "NOUN" or t in text.mentions:
        return ""
    ours, theirs = text.force(t), hypothesis.force(h)
    is_indefinite = text.passage.dependent_lemmas(t, "det", "nummod") in (["a"], ["an"], ["one"])
    if not pairing.phenomenon:
        is_pluralised = (said.tag, wanted.tag) == ("NN", "NNS") and said.form.lower() != wanted.form.lower()
        if polarity is Polarity.UPWARD and is_pluralised and (ours == "one" or is_indefinite):
            return "" if text.graph.conjuncts(t) else "the text speaks of only one"
        if polarity is Polarity.DOWNWARD and ours in ("one", "the") and theirs == "a":
            return "what is denied of this one is not denied of all"
    if theirs in ("one", "the") and any(
        text.tokens[part].pos == "NUM" for part in _dropped_parts(alignment, t)
    ):
        return "the text speaks of only a part"
    is_unique = theirs == "one" and wanted.dep == "attr" and hypothesis.top_token(h).lemma == "be"
    if is_unique and (said.tag == "NNS" or is_indefinite) and not hypothesis.passage.dependents(h, "poss"):
        return "the text does not say that there is only one"
    return ""
