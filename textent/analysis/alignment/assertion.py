"""The differences in how firmly, and for what time, the two sides assert a predicate."""

from collections.abc import Iterator

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Denial, Difference, Embedding
from textent.analysis.embedding import HEDGES, Device, Embedder, Force, embedders
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference
from textent.analysis.polarity import Operator, Polarity
from textent.annotation.dependencies import VERBAL
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation

_PRESUPPOSING = ("all", "both", "most", "nearly_all")
"""The quantifiers that presuppose that there are such things."""
_PRESENT = ("VBZ", "VBP")


def embeddings(alignment: Alignment, denials: list[Denial]) -> Iterator[Difference]:
    """Yield the differences in embedding, from the outermost predicate inward, so that each is reported once."""
    text, predicates = alignment.text, alignment.predicates
    done_in_text = {word for denial in denials for each in denial.in_text for word in each.words}
    done_in_hypothesis = {word for denial in denials for each in denial.in_hypothesis for word in each.words}
    done_in_hypothesis.update(
        h for pairing in alignment.pairings if pairing.arguments for h in pairing.hypothesis
    )
    for h, t in sorted(predicates.items(), key=lambda both: len(list(text.passage.ancestors(both[1])))):
        ours, theirs = _unshared_embedders(alignment, t, h)
        ours = [each for each in ours if each.word not in done_in_text]
        theirs = [each for each in theirs if each.word not in done_in_hypothesis]
        done_in_text.update(each.word for each in ours)
        done_in_hypothesis.update(each.word for each in theirs)
        if ours or theirs:
            said = tuple(sorted({each.word for each in ours}))
            wanted = tuple(sorted({word for each in theirs for word in _frame(alignment, each)}))
            polarity = alignment.polarity(
                t, *(each.word for each in ours if each.device is not Device.AUXILIARY)
            )
            yield Embedding(
                Phenomenon.EMBEDDING, said, wanted, t, h, None, polarity, in_text=ours, in_hypothesis=theirs
            )
        elif reason := _other_tense(alignment, t, h):
            inference = Inference(Relation.INDEPENDENT, reason, 0.7, firm=False)
            yield Difference(Phenomenon.EMBEDDING, (t,), (h,), t, h, inference)
        for each in ours:
            if each.force in (Force.FALSE, Force.DENIED):
                scope = frozenset(text.passage.subtree(each.clause))
                alignment.operators.append(Operator((each.word,), each.clause, Polarity.DOWNWARD, scope))


def _unshared_embedders(alignment: Alignment, t: int, h: int) -> tuple[list[Embedder], list[Embedder]]:
    """Return the embedders above a predicate that only the text has, and those that only the hypothesis has."""
    text, hypothesis, in_order = alignment.text, alignment.hypothesis, alignment.in_order
    ours, theirs = _embedders(alignment, text, t), _embedders(alignment, hypothesis, h)
    if hypothesis.tokens[h].head == ROOT and text.tokens[t].dep in ("relcl", "acl"):
        # "Everyone who has a key may enter" does not say that everyone has a key.
        ours += [
            each for each in embedders(text.passage, t) if each.device is Device.OPERATOR and each not in ours
        ]
    ours = ours or _outer_negations(alignment, t)
    for wanted in list(theirs):
        if said := next((each for each in ours if _are_same(alignment, each, wanted)), None):
            ours.remove(said)
            theirs.remove(wanted)
    return (
        [each for each in ours if not (each.word in alignment.used and (in_order or each.device in HEDGES))],
        [each for each in theirs if not (in_order and each.word in alignment.words)],
    )


def _embedders(alignment: Alignment, side: Analysis, word: int) -> list[Embedder]:
    """Return a word's embedders, except the disjunctions and quantifiers of matched words."""
    matched = alignment.used if side is alignment.text else alignment.words.keys()

    def is_compared(each: Embedder) -> bool:
        if each.device is Device.DISJUNCTION:
            members = side.graph.first_conjunct(each.clause), *side.graph.conjuncts(each.clause)
            return not matched.isdisjoint(members)
        if each.device is not Device.OPERATOR or side is not alignment.text:
            return False
        found = [quantifier for noun, quantifier in side.quantifiers.items() if noun in matched]
        return any(
            quantifier.words[0] == each.word and quantifier.force in _PRESUPPOSING for quantifier in found
        )

    return [each for each in embedders(side.passage, word) if not is_compared(each)]


def _outer_negations(alignment: Alignment, t: int) -> list[Embedder]:
    """Return the negations of another verb that reach this one: "he did not leave smiling" leaves the smile open."""
    text = alignment.text
    if text.tokens[t].pos not in VERBAL or text.tokens[t].dep in ("relcl", "acl", "conj"):
        return []
    return [
        Embedder(negation.words[0], Device.OPERATOR, Force.OPEN, t)
        for negation in text.negations
        if t in negation.scope and alignment.used.isdisjoint((negation.predicate, negation.words[-1]))
    ]


def _are_same(alignment: Alignment, said: Embedder, wanted: Embedder) -> bool:
    text, hypothesis = alignment.text, alignment.hypothesis
    if said.device is wanted.device is Device.OPERATOR:
        return alignment.words.get(wanted.clause) == said.clause
    are_matched = alignment.words.get(wanted.word) == said.word
    if hypothesis.is_node(wanted.word) and wanted.device not in (Device.ADVERB, Device.PURPOSE):
        return are_matched
    has_same_lemma = text.tokens[said.word].lemma == hypothesis.tokens[wanted.word].lemma
    return said.device is wanted.device and (has_same_lemma or are_matched)


def _frame(alignment: Alignment, embedder: Embedder) -> list[int]:
    """Return the words that embed a clause in the hypothesis: "it is not true that", "officials said"."""
    hypothesis, word = alignment.hypothesis, embedder.word
    if not hypothesis.is_node(word) or (embedder.device in HEDGES and hypothesis.tokens[word].pos != "VERB"):
        return [word]
    inner = set() if embedder.device is Device.ADVERB else set(hypothesis.passage.subtree(embedder.clause))
    outer = hypothesis.passage.subtree(hypothesis.top(word))
    own = [each for each in outer if each not in inner and hypothesis.tokens[each].dep != "punct"]
    return [each for each in own if hypothesis.node_at[each] not in alignment.matching] or [word]


def _other_tense(alignment: Alignment, t: int, h: int) -> str:
    """Return why the tense or aspect of a verb does not follow, if it does not."""
    text, hypothesis = alignment.text.passage, alignment.hypothesis.passage
    said, wanted = text[t], hypothesis[h]
    if wanted.lemma in lexicon.words("verbs.stative") and said.dep != "ccomp" and said.lemma == wanted.lemma:
        if said.tag == "VBD" and wanted.tag in _PRESENT:
            return "what was so need not still be so"
        if said.tag in _PRESENT and wanted.tag == "VBD":
            return "what is so need not have been so before"
    if (
        said.tag == "VBD"
        and wanted.tag in _PRESENT
        and {"until", "till"} & {*text.dependent_lemmas(t, "prep")}
    ):
        return "the text says that it has ended"
    is_under_way = said.tag == "VBG" and "be" in text.dependent_lemmas(t, "aux")
    if is_under_way and wanted.tag in ("VBD", "VBN") and wanted.lemma in lexicon.words("verbs.unrepeated"):
        return "" if hypothesis.dependents(h, "auxpass") else "what is under way need not be finished"
    return ""
