"""The edits by which the text comes to say what it was found to support."""

from collections.abc import Iterator

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.graph import OBJECT, SUBJECT, Via
from textent.annotation.passage import Passage
from textent.edits import Edit, Relation
from textent.engines.clauses.engine import clause_head
from textent.engines.clauses.mentions import is_close
from textent.engines.clauses.restatement import is_grammar, replaced, restated
from textent.engines.engine import Finding
from textent.engines.modal.embedding import operators
from textent.engines.polarity import Polarity, polarity_at
from textent.engines.specialised import NOTHING
from textent.engines.syntax.claims import CORE, Claim
from textent.engines.syntax.dropped import dropped_phrases
from textent.engines.syntax.rules import RULES
from textent.engines.syntax.support import Status, Support
from textent.rules.patterns_notation import DESCRIBES


def agreement(pair: AnnotatedPair, supports: list[Support], edits: list[Edit]) -> Finding:
    text, hypothesis = pair.text, pair.hypothesis
    held = [support for support in supports if support.status is Status.SUPPORTED]
    if not held:
        return NOTHING
    edits += _constructions(pair, held)
    explained = {
        word
        for edit in edits
        if edit.relation.entails or edit.relation.contradicts
        for word in edit.hypothesis_positions
    }
    implied = explained.union(pair.alignment)
    whole = len(held) == len(supports) and all(
        word in implied or is_grammar(hypothesis, word) for word in range(len(hypothesis))
    )
    used = {word for support in held for word in (support.head, support.word)}
    edits += [*_privatives(pair, held), *_unrealised(pair, held)]
    if whole:
        used.update(position for word, position in pair.alignment.items() if not is_grammar(hypothesis, word))
        dropped = dropped_phrases(text, used)
        if dropped is not None and _is_plain(pair, held) and all(edit.relation.entails for edit in edits):
            edits += [
                RULES.dropped.edit(pair, text.subtree(head), (), Relation.FORWARD)
                for head in dropped
                if polarity_at(text, head) is Polarity.UPWARD
            ]
            return Finding(edits, replaced(pair, held[0].head)) if edits else NOTHING
    heads = {
        clause_head(pair, word)
        for word in explained
        if word not in pair.alignment and hypothesis[word].pos in ("VERB", "AUX", "NOUN", "ADJ")
    }
    if heads:
        doubted = {support.claim.word for support in supports if support.status is not Status.SUPPORTED}
        return Finding(edits, restated(pair, heads, implied - doubted, held[0].head))
    return Finding(edits) if edits else NOTHING


def _constructions(pair: AnnotatedPair, held: list[Support]) -> Iterator[Edit]:
    """One edit for each construction that the text uses, at one word, and the hypothesis does not."""
    grouped: dict[tuple[str, int], list[Support]] = {}
    for support in held:
        if support.via in RULES.constructions and not _is_alike(pair, support):
            grouped.setdefault((support.via, support.claim.head), []).append(support)
    for (via, head), members in grouped.items():
        if via == Via.CONTROL and not _is_plain(pair, members):
            continue
        before = {word for support in members for word in (support.head, support.word)}
        after = {
            head,
            *(word for support in members for word in (support.claim.word, *support.claim.markers)),
        }
        known = [word for word in after if word in pair.alignment or pair.hypothesis[word].pos != "PROPN"]
        yield RULES.constructions[via].edit(pair, list(before), known, Relation.FORWARD)


def _is_alike(pair: AnnotatedPair, support: Support) -> bool:
    """Whether both sentences put the two words together in the same way."""
    claim = support.claim
    before, after = pair.text.words, pair.hypothesis.words
    if (
        support.word - support.head == claim.word - claim.head == -1
        and before[support.head] == after[claim.head]
    ):
        return before[support.word] == after[claim.word]
    for old, new in ((support.head, claim.head), (support.word, claim.word)):
        one, other = pair.text.tokens[old], pair.hypothesis.tokens[new]
        if one.lemma != other.lemma or one.dep != other.dep:
            return False
    if support.via in (Via.APPOSITION, Via.COPULA):
        return claim.role == DESCRIBES
    return support.via != Via.ELLIPSIS


def _is_plain(pair: AnnotatedPair, held: list[Support]) -> bool:
    """Whether the hypothesis keeps every word of the text that embeds or hedges its clauses."""
    wanted = pair.hypothesis.positions_by_lemma
    heads = {support.head for support in held if support.claim.role in (SUBJECT, OBJECT, DESCRIBES)}
    return all(
        pair.text[operator.word].lemma in wanted for head in heads for operator in operators(pair.text, head)
    )


def _privatives(pair: AnnotatedPair, held: list[Support]) -> Iterator[Edit]:
    text, hypothesis = pair.text, pair.hypothesis
    for lemma in sorted(RULES.privatives.intersection(text.positions_by_lemma)):
        for word in text.positions_by_lemma[lemma] if lemma not in hypothesis.positions_by_lemma else ():
            noun = text[word].head
            if any(support.head == noun and _holds_now(hypothesis, support.claim) for support in held):
                yield RULES.privative.edit(pair, [word], (), Relation.INDEPENDENT)
            elif text[noun].pos == "NOUN" and noun in pair.alignment.values() and is_close(pair):
                yield RULES.privative_perhaps.edit(pair, [word], (), Relation.INDEPENDENT)


def _unrealised(pair: AnnotatedPair, held: list[Support]) -> Iterator[Edit]:
    """A visit that is cancelled, or only planned, is no visit."""
    text, hypothesis = pair.text, pair.hypothesis
    events = {
        support.head
        for support in held
        if hypothesis[support.claim.head].dep == "ROOT" and hypothesis[support.claim.head].pos == "VERB"
    }
    for event in sorted(events):
        if text[event].pos == "NOUN" and text[event].dep in ("dobj", "nsubjpass"):
            lemma = text[verb := text[event].head].lemma
            if lemma in RULES.withholding and lemma not in hypothesis.positions_by_lemma:
                yield RULES.unrealised.edit(pair, [verb], (), Relation.INDEPENDENT)


def _holds_now(hypothesis: Passage, claim: Claim) -> bool:
    verb = claim.markers[0] if claim.role == DESCRIBES and claim.markers else claim.head
    return claim.role in (DESCRIBES, *CORE) and hypothesis[verb].tag != "VBD"
