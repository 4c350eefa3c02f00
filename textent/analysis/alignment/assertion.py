"""The differences in whether, and of how many, the two sides assert a predicate."""

from collections.abc import Iterator

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Denial, Difference, Embedding
from textent.analysis.alignment.pairings import Pairing
from textent.analysis.amounts import PERCENT, Amount
from textent.analysis.embedding import Device, Embedder, Force, embedders
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference
from textent.analysis.negations import Negation
from textent.analysis.polarity import Operator, Polarity, operators
from textent.analysis.quantifiers import compare_forces
from textent.annotation.dependencies import VERBAL
from textent.annotation.passage import ROOT, Passage
from textent.edits import Phenomenon, Relation

_NOT = frozenset(("not", "n't", "n’t", "nt", "cannot"))
_EXISTING = ("all", "both", "most", "nearly_all")


def denials(alignment: Alignment) -> list[Denial]:
    text, hypothesis, words = alignment.text, alignment.hypothesis, alignment.words
    if not (text.negations or hypothesis.negations):
        return []
    inverse = {t: h for h, t in (words | alignment.predicates).items()}
    groups: dict[int, tuple[list[Negation], list[Negation]]] = {}
    kept = {alignment.equal.get(negation.words[-1]) for negation in hypothesis.negations}
    twins = {n.words[-1] for n in text.negations} & kept
    for negation in hypothesis.negations:
        denied = [h for h in _predicates(hypothesis, negation) if h in words]
        if denied and alignment.equal.get(negation.words[-1]) not in twins:
            groups.setdefault(hypothesis.node_at[denied[0]], ([], []))[1].append(negation)
    for negation in text.negations:
        for t in _predicates(text, negation) if negation.words[-1] not in twins else ():
            if t in inverse:
                groups.setdefault(hypothesis.node_at[inverse[t]], ([], []))[0].append(negation)
                alignment.operators += [
                    o
                    for o in operators(text.passage)
                    if o.words == negation.words and o not in alignment.operators
                ]
                break
    found = []
    for node, (ours, theirs) in groups.items():
        has_moved = [n.subject for n in ours] != [n.subject for n in theirs]
        if wording(text.passage, ours) != wording(hypothesis.passage, theirs) or (
            has_moved and not _keeps_its_noun(alignment, ours, theirs)
        ):
            h = theirs[0].predicate if theirs else inverse.get(ours[0].predicate, node)
            h = h if h in words else node
            t = ours[0].predicate if ours else words[h]
            said = {t, *_carriers(text, ours), *_counterparts(hypothesis, theirs, text, words)}
            wanted = {h, *_carriers(hypothesis, theirs), *_counterparts(text, ours, hypothesis, inverse)}
            sides = tuple(sorted(said)), tuple(sorted(wanted))
            own = {word for negation in ours for word in negation.words}
            outer = [o for o in alignment.operators if t in o.scope and own.isdisjoint(o.words)]
            polarity = Polarity.NEITHER if outer else Polarity.UPWARD
            found.append(
                Denial(Phenomenon.NEGATION, *sides, t, h, None, polarity, in_text=ours, in_hypothesis=theirs)
            )
    return found


def _keeps_its_noun(alignment: Alignment, ours: list[Negation], theirs: list[Negation]) -> bool:
    """Whether "no" has only moved with its noun, as in a passive, and past no other quantifier."""
    nouns = []
    for side, some in ((alignment.text, ours), (alignment.hypothesis, theirs)):
        sentence = side.tokens[some[0].predicate].sentence
        own = [node for node in side.quantifiers if side.tokens[node].sentence == sentence]
        if len(some) != 1 or len(own) != 1 or side.quantifiers[own[0]].words != some[0].words:
            return False
        nouns += own
    return alignment.words.get(nouns[1]) == nouns[0]


def wording(passage: Passage, some: list[Negation]) -> str:
    forms = [passage[word].form.lower() for negation in some for word in negation.words]
    is_ever = any(passage[word].lemma == "ever" for negation in some for word in negation.scope)
    return " ".join(("never" if is_ever else "not") if form in _NOT else form for form in forms)


def _predicates(side: Analysis, negation: Negation) -> list[int]:
    """ "Did not sing or dance" denies both."""
    return [
        negation.predicate,
        *(word for word in side.graph.conjuncts(negation.predicate) if word in negation.scope),
    ]


def _carriers(side: Analysis, some: list[Negation]) -> Iterator[int]:
    """The words that are there only for the negations' sake."""
    tokens = side.tokens
    for negation in some:
        yield from negation.words
        yield from (
            word for word in side.passage.dependents(negation.predicate, "aux") if tokens[word].lemma == "do"
        )
        yield from (word for word in negation.scope if tokens[word].form in ("any", "ever", "yet"))


def _counterparts(
    side: Analysis, some: list[Negation], other: Analysis, words: dict[int, int]
) -> Iterator[int]:
    """What the other side has where this one has "no" or "without"."""
    for negation in some:
        if negation.kind == "without" and negation.predicate in words:
            yield from other.marker(words[negation.predicate])
        for node, quantifier in side.quantifiers.items():
            if quantifier.words == negation.words and (noun := words.get(node)) is not None:
                yield from other.passage.dependents(noun, "det", "predet")
                yield from other.words(noun) if negation.kind == "nobody" else ()


def embeddings(alignment: Alignment, found: list[Denial]) -> Iterator[Difference]:
    text, hypothesis, words = alignment.text, alignment.hypothesis, alignment.words
    if not text.parsed:
        return
    ours = {word for denial in found for negation in denial.in_text for word in negation.words}
    theirs = {word for denial in found for negation in denial.in_hypothesis for word in negation.words}
    for h, t in sorted(
        alignment.predicates.items(), key=lambda both: len(list(text.passage.ancestors(both[1])))
    ):
        above, own = _embedders(alignment, text, t), _embedders(alignment, hypothesis, h)
        if hypothesis.tokens[h].head == ROOT and text.tokens[t].dep in ("relcl", "acl"):
            # "Everyone who has a key may enter" does not say that everyone has a key.
            above += [e for e in embedders(text.passage, t) if e.device is Device.OPERATOR and e not in above]
        above += _unexplained_negations(alignment, t, above)
        for mine in list(own):
            twin = next((other for other in above if _are_twins(alignment, other, mine)), None)
            if twin is not None:
                above.remove(twin)
                own.remove(mine)
        covered = {word for pairing in alignment.pairings if pairing.arguments for word in pairing.hypothesis}
        above = [
            e for e in above if e.word not in ours and not (alignment.in_order and e.word in alignment.used)
        ]
        above = [
            e
            for e in above
            if e.device not in (Device.AUXILIARY, Device.ADVERB) or e.word not in alignment.used
        ]
        own = [
            e for e in own if e.word not in theirs | covered and not (alignment.in_order and e.word in words)
        ]
        ours.update(each.word for each in above)
        theirs.update(each.word for each in own)
        if above or own:
            said = tuple(sorted({each.word for each in above}))
            wanted = tuple(sorted({word for each in own for word in _frame(alignment, each)}))
            polarity = alignment.polarity(t, *(e.word for e in above if e.device is not Device.AUXILIARY))
            yield Embedding(
                Phenomenon.EMBEDDING, said, wanted, t, h, None, polarity, in_text=above, in_hypothesis=own
            )
            for each in above:
                if each.force in (Force.FALSE, Force.DENIED):
                    scope = frozenset(text.passage.subtree(each.clause))
                    alignment.operators.append(Operator((each.word,), each.clause, Polarity.DOWNWARD, scope))
        elif reason := _other_tense(alignment, t, h):
            inference = Inference(Relation.INDEPENDENT, reason, 0.7, firm=False)
            yield Difference(Phenomenon.EMBEDDING, (t,), (h,), t, h, inference)


def _embedders(alignment: Alignment, side: Analysis, word: int) -> list[Embedder]:
    """Without the alternatives and the quantifiers of matched words, which are compared as such."""
    matched = alignment.used if side is alignment.text else alignment.words.keys()
    compared = {
        found.words[0]
        for noun, found in side.quantifiers.items()
        if noun in matched and found.force in _EXISTING
    }

    def is_compared(each: Embedder) -> bool:
        if each.device is Device.DISJUNCTION:
            return any(
                member in matched
                for member in (side.graph.first_conjunct(each.clause), *side.graph.conjuncts(each.clause))
            )
        return each.device is Device.OPERATOR and each.word in compared and side is alignment.text

    return [each for each in embedders(side.passage, word) if not is_compared(each)]


def _unexplained_negations(alignment: Alignment, t: int, above: list[Embedder]) -> list[Embedder]:
    """ "He did not leave smiling" neither asserts nor denies that he smiled."""
    text = alignment.text
    if above or text.tokens[t].pos not in VERBAL or text.tokens[t].dep in ("relcl", "acl", "conj"):
        return []
    return [
        Embedder(negation.words[0], Device.OPERATOR, Force.OPEN, t)
        for negation in text.negations
        if t in negation.scope
        and negation.predicate not in alignment.used
        and negation.words[-1] not in alignment.used
    ]


def _are_twins(alignment: Alignment, said: Embedder, wanted: Embedder) -> bool:
    ours, theirs = alignment.text.tokens[said.word], alignment.hypothesis.tokens[wanted.word]
    if said.device is wanted.device is Device.OPERATOR:
        return alignment.words.get(wanted.clause) == said.clause
    if alignment.hypothesis.node_at[wanted.word] == wanted.word and wanted.device not in (
        Device.ADVERB,
        Device.PURPOSE,
    ):
        return alignment.words.get(wanted.word) == said.word
    return said.device is wanted.device and (
        ours.lemma == theirs.lemma or alignment.words.get(wanted.word) == said.word
    )


def _frame(alignment: Alignment, embedder: Embedder) -> list[int]:
    """The words that the hypothesis wraps round a clause: "it is not true that", "officials said"."""
    hypothesis = alignment.hypothesis
    if (
        embedder.device in (Device.AUXILIARY, Device.ADVERB)
        and hypothesis.tokens[embedder.word].pos != "VERB"
    ):
        return [embedder.word]
    if hypothesis.node_at[embedder.word] != embedder.word:
        return [embedder.word]
    inner = (
        set(hypothesis.passage.subtree(embedder.clause)) if embedder.device is not Device.ADVERB else set()
    )
    outer = hypothesis.passage.subtree(hypothesis.top(embedder.word))
    own = [word for word in outer if word not in inner and hypothesis.tokens[word].dep != "punct"]
    return [word for word in own if hypothesis.node_at[word] not in alignment.matching] or [embedder.word]


def _other_tense(alignment: Alignment, t: int, h: int) -> str:
    """Why the tense or aspect of a verb does not follow, if it does not."""
    text, hypothesis = alignment.text, alignment.hypothesis
    said, wanted = text.tokens[t], hypothesis.tokens[h]
    if wanted.lemma in lexicon.words("verbs.stative") and said.dep != "ccomp" and said.lemma == wanted.lemma:
        if said.tag == "VBD" and wanted.tag in ("VBZ", "VBP"):
            return "what was so need not still be so"
        if said.tag in ("VBZ", "VBP") and wanted.tag == "VBD":
            return "what is so need not have been so before"
    is_under_way = said.tag == "VBG" and any(
        text.tokens[aux].lemma == "be" for aux in text.passage.dependents(t, "aux")
    )
    if is_under_way and wanted.tag in ("VBD", "VBN") and wanted.lemma in lexicon.words("verbs.unrepeated"):
        return "" if hypothesis.passage.dependents(h, "auxpass") else "what is under way need not be finished"
    return ""


def quantities(alignment: Alignment, found: list[Denial]) -> Iterator[Difference]:
    """Other quantifiers, and the plural for the singular. A denial speaks for the subject of its predicate."""
    subjects = {alignment.subjects(denial.t, denial.h)[1].node for denial in found}
    for pairing in alignment.pairings if alignment.text.parsed else ():
        if not pairing.arguments and (difference := _quantity(alignment, pairing, pairing.h in subjects)):
            yield difference


def _quantity(alignment: Alignment, pairing: Pairing, is_denied: bool) -> Difference | None:
    text, hypothesis, t, h = alignment.text, alignment.hypothesis, pairing.t, pairing.h
    said, wanted = text.quantifiers.get(t), hypothesis.quantifiers.get(h)
    ours, theirs = (each.words if each else () for each in (said, wanted))
    outer = [o for o in alignment.operators if t in o.scope and set(o.words).isdisjoint(ours) and o.words]
    polarity = Polarity.UPWARD
    for operator in outer:
        polarity = Polarity(polarity * operator.polarity)
    is_kept = (
        alignment.in_order
        and alignment.equal.keys() >= set(theirs)
        and set(ours) <= set(alignment.equal.values())
    )
    if (said or wanted) and not is_kept:
        forces = text.force(t), hypothesis.force(h)
        if is_denied or (
            forces[0] == forces[1]
            and text.passage.phrase(ours).lower() == hypothesis.passage.phrase(theirs).lower()
        ):
            return None
        if (
            not said
            and [hypothesis.tokens[word].lemma for word in theirs] == ["any"]
            and forces[1] == "some"
            and text.is_name(t)
        ):
            return None
        if "no" in forces and {"no", "some", "a"}.issuperset(forces) and polarity is not Polarity.NEITHER:
            return None
        share = next((each for each in text.amounts_of(t) if each.unit == PERCENT), None)
        if share and forces[1] == "most" and share.bound not in ("below", "at most"):
            relation = Relation.FORWARD if share.low > 50 else Relation.INDEPENDENT
            inference = Inference(relation, "most means more than half", 0.9)
            return Difference(Phenomenon.AMOUNT, tuple(share.span), theirs, t, h, inference, polarity)
        if "no" in forces:
            forces = tuple("some" if force == "no" else force for force in forces)  # type: ignore[assignment]
            polarity = Polarity(-polarity) if said and said.force == "no" else polarity
        relation = compare_forces(*forces)
        ours = ours or tuple(text.passage.dependents(t, "det"))
        theirs = theirs or tuple(hypothesis.passage.dependents(h, "det"))
        if {"some", "a"}.issuperset(forces) and (not (ours and theirs) or polarity is not Polarity.UPWARD):
            return None
        arrow = "⇒" if relation.entails else "⇏" if relation.contradicts else "does not imply"
        before, after = text.passage.phrase(ours) or forces[0], hypothesis.passage.phrase(theirs) or forces[1]
        rule = f"{before} {arrow} {after}".lower()
        return Difference(Phenomenon.QUANTIFIER, ours, theirs, t, h, Inference(relation, rule, 0.9), polarity)
    if reason := _number(alignment, pairing, polarity):
        inference = Inference(Relation.INDEPENDENT, reason, 0.7, firm=False)
        return Difference(Phenomenon.QUANTIFIER, (t,), (h,), t, h, inference)
    return None


def _number(alignment: Alignment, pairing: Pairing, polarity: Polarity) -> str:
    """Why the number or the article of a noun does not follow, if it does not."""
    text, hypothesis, t, h = alignment.text, alignment.hypothesis, pairing.t, pairing.h
    said, wanted = text.tokens[t], hypothesis.tokens[h]
    if said.pos != "NOUN" or wanted.pos != "NOUN" or t in text.mentions:
        return ""
    ours, theirs = text.force(t), hypothesis.force(h)
    articles = [text.tokens[word].lemma for word in text.passage.dependents(t, "det")]
    is_one = ours == "one" or articles in (["a"], ["an"])
    if (
        polarity is Polarity.UPWARD
        and is_one
        and wanted.tag == "NNS"
        and not pairing.phenomenon
        and said.tag == "NN"
        and said.form.lower() != wanted.form.lower()
    ):
        return "" if text.graph.conjuncts(t) else "the text speaks of only one"
    if polarity is Polarity.DOWNWARD and ours in ("one", "the") and theirs == "a" and not pairing.phenomenon:
        return "what is denied of this one is not denied of all"
    is_part = any(
        noun == t
        and isinstance(text.mentions.get(part), Amount | None)
        and text.tokens[part].pos == "NUM"
        and part not in alignment.used
        for part, noun in text.parts.items()
    )
    if theirs in ("one", "the") and is_part:
        return "the text speaks of only a part"
    is_unique = (
        theirs == "one" and hypothesis.tokens[hypothesis.top(h)].lemma == "be" and wanted.dep == "attr"
    )
    if (
        is_unique
        and (said.tag == "NNS" or articles in (["a"], ["an"]))
        and not hypothesis.passage.dependents(h, "poss")
    ):
        return "the text does not say that there is only one"
    return ""
