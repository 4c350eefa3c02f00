"""The differences in how the two sides negate a predicate."""

from collections.abc import Iterator

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Denial
from textent.analysis.facts import Analysis
from textent.analysis.negations import Negation
from textent.analysis.polarity import Polarity, operators
from textent.annotation.passage import Passage
from textent.edits import Phenomenon

_NOT = frozenset(("not", "n't", "n’t", "nt", "cannot"))


def denials(alignment: Alignment) -> list[Denial]:
    text, hypothesis, words = alignment.text, alignment.hypothesis, alignment.words
    if not (text.negations or hypothesis.negations):
        return []
    inverse = {t: h for h, t in (words | alignment.predicates).items()}
    found = []
    for node, (ours, theirs) in _by_predicate(alignment, inverse).items():
        has_same_scopes = [each.subject for each in ours] == [each.subject for each in theirs]
        has_same_words = wording(text.passage, ours) == wording(hypothesis.passage, theirs)
        if has_same_words and (has_same_scopes or _keeps_its_noun(alignment, ours, theirs)):
            continue
        h = theirs[0].predicate if theirs else inverse.get(ours[0].predicate, node)
        h = h if h in words else node
        t = ours[0].predicate if ours else words[h]
        said = {t, *_negating_words(text, ours), *_counterparts(hypothesis, theirs, text, words)}
        wanted = {h, *_negating_words(hypothesis, theirs), *_counterparts(text, ours, hypothesis, inverse)}
        sides = tuple(sorted(said)), tuple(sorted(wanted))
        own = {word for negation in ours for word in negation.words}
        is_nested = any(
            t in operator.scope and own.isdisjoint(operator.words) for operator in alignment.operators
        )
        polarity = Polarity.NEITHER if is_nested else Polarity.UPWARD
        found.append(
            Denial(Phenomenon.NEGATION, *sides, t, h, None, polarity, in_text=ours, in_hypothesis=theirs)
        )
    return found


def wording(passage: Passage, some: list[Negation]) -> str:
    """Return the words of some negations, with one spelling for "not" and one for "never"."""
    forms = [passage[word].form.lower() for negation in some for word in negation.words]
    is_ever = any(passage[word].lemma == "ever" for negation in some for word in negation.scope)
    return " ".join(("never" if is_ever else "not") if form in _NOT else form for form in forms)


def _by_predicate(
    alignment: Alignment, inverse: dict[int, int]
) -> dict[int, tuple[list[Negation], list[Negation]]]:
    """Return each side's negations of each matched predicate, except those that are the same word on both."""
    text, hypothesis = alignment.text, alignment.hypothesis
    groups: dict[int, tuple[list[Negation], list[Negation]]] = {}
    kept = {alignment.equal.get(negation.words[-1]) for negation in hypothesis.negations}
    shared = {negation.words[-1] for negation in text.negations} & kept
    for negation in hypothesis.negations:
        denied = [h for h in _predicates(hypothesis, negation) if h in alignment.words]
        if denied and alignment.equal.get(negation.words[-1]) not in shared:
            groups.setdefault(hypothesis.node_at[denied[0]], ([], []))[1].append(negation)
    for negation in text.negations:
        denied = [inverse[t] for t in _predicates(text, negation) if t in inverse]
        if denied and negation.words[-1] not in shared:
            groups.setdefault(hypothesis.node_at[denied[0]], ([], []))[0].append(negation)
            own = [operator for operator in operators(text.passage) if operator.words == negation.words]
            alignment.operators += [operator for operator in own if operator not in alignment.operators]
    return groups


def _keeps_its_noun(alignment: Alignment, ours: list[Negation], theirs: list[Negation]) -> bool:
    """Return whether "no" has only moved with its noun, as in a passive, and past no other quantifier."""
    nouns = []
    for side, some in ((alignment.text, ours), (alignment.hypothesis, theirs)):
        sentence = side.tokens[some[0].predicate].sentence
        own = [node for node in side.quantifiers if side.tokens[node].sentence == sentence]
        if len(some) != 1 or len(own) != 1 or side.quantifiers[own[0]].words != some[0].words:
            return False
        nouns += own
    return alignment.words.get(nouns[1]) == nouns[0]


def _predicates(side: Analysis, negation: Negation) -> list[int]:
    """Return what a negation denies: both verbs in "did not sing or dance"."""
    conjuncts = side.graph.conjuncts(negation.predicate)
    return [negation.predicate, *(word for word in conjuncts if word in negation.scope)]


def _negating_words(side: Analysis, some: list[Negation]) -> Iterator[int]:
    """Yield the negations' own words, and those that are there only for their sake."""
    for negation in some:
        yield from negation.words
        auxiliaries = side.passage.dependents(negation.predicate, "aux")
        yield from (word for word in auxiliaries if side.tokens[word].lemma == "do")
        yield from (word for word in negation.scope if side.tokens[word].form in ("any", "ever", "yet"))


def _counterparts(
    side: Analysis, some: list[Negation], other: Analysis, words: dict[int, int]
) -> Iterator[int]:
    """Yield what the other side has where this one has "no", "nobody" or "without"."""
    for negation in some:
        if negation.kind == "without" and negation.predicate in words:
            yield from other.marker(words[negation.predicate])
        for node, quantifier in side.quantifiers.items():
            if quantifier.words == negation.words and (noun := words.get(node)) is not None:
                yield from other.passage.dependents(noun, "det", "predet")
                yield from other.words(noun) if negation.kind == "nobody" else ()
