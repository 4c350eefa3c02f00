"""How firmly each side asserts a clause: modal verbs, reports, conditions, and verbs such as "manage"."""

from dataclasses import dataclass
from typing import Literal

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference, Embedding
from textent.analysis.embedding import HEDGES, Device, Embedder, Force
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference
from textent.annotation.dependencies import SUBJECT
from textent.edits import Phenomenon, Relation
from textent.engines.clashes import between_words
from textent.engines.phenomenon import PhenomenonEngine
from textent.engines.polarity import Polarity, projected

_BY_FORCE = {
    Force.TRUE: Inference(Relation.FORWARD, "“{}” implies that its clause is true", 0.9),
    Force.FALSE: Inference(Relation.NEGATION, "“{}” implies that its clause is false", 0.9),
    Force.DENIED: Inference(Relation.NEGATION, "“{}” disputes its clause", 0.7, firm=False),
    Force.REPORTED: Inference(Relation.INDEPENDENT, "“{}” only reports what someone holds", 0.6, firm=False),
}
_OPEN = {
    Device.UNLISTED: ("“{}” is not known to imply its clause", 0.6),
    Device.AUXILIARY: ("“{}” leaves open whether it is so", 0.75),
    Device.ADVERB: ("“{}” leaves open whether it is so", 0.8),
    Device.CONDITION: ("a clause under “{}” is only supposed", 0.9),
    Device.CONSEQUENCE: ("it holds only under the condition that “{}” brings in", 0.85),
    Device.DISJUNCTION: ("“{}” does not say which side is true", 0.85),
    Device.PURPOSE: ("a purpose need not be achieved", 0.6),
    Device.QUESTION: ("a question asserts nothing", 0.85),
    Device.OPERATOR: ("the text has this only under “{}”", 0.7),
}
_UNDECIDED = ("“{}” leaves open whether its clause is true", 0.8)


@dataclass(kw_only=True)
class ModalEngine(PhenomenonEngine):
    reports: Literal["news", "trust", "doubt"] = "news"
    """Whether "X said that P" entails P. `news` trusts institutions and officials, and "P, X said"."""

    name = "modal"
    span = 4
    phenomenon = Phenomenon.EMBEDDING

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        if not isinstance(difference, Embedding):
            return difference.inference and between_words(alignment, difference, difference.inference)
        wrapped = [_wrapped(alignment, difference, each) for each in difference.in_hypothesis]
        if None in wrapped:
            return None
        found = [self._lifted(alignment, difference, each) for each in difference.in_text]
        found += filter(None, wrapped)
        doubts = [step for step in found if not (step.relation.entails or step.relation.contradicts)]
        if doubts:
            return max(doubts, key=lambda step: step.probability)
        clashes = [step for step in found if step.relation.contradicts]
        if clashes:
            # What a false clause would have implied need not be false.
            stands = len(clashes) == 1 and clashes[0] is found[0]
            return clashes[0].firm_if(
                stands and (difference.in_hypothesis or alignment.is_claimed(difference.h))
            )
        weakest = min(found, key=lambda step: step.probability)
        if difference.in_text:
            return projected(weakest, difference.polarity)
        return weakest.firm_if(difference.polarity is Polarity.UPWARD)

    def _lifted(self, alignment: Alignment, difference: Embedding, embedder: Embedder) -> Inference:
        """Return the inference from an embedder that only the text has."""
        text, force, device = alignment.text, embedder.force, embedder.device
        word = text.tokens[embedder.word].form.lower()
        if force is Force.CEASED:
            is_past = alignment.hypothesis.tokens[difference.h].tag == "VBD"
            rule = f"“{word}” implies that its clause was true, and no longer is"
            return Inference(Relation.FORWARD if is_past else Relation.NEGATION, rule, 0.8)
        if force is Force.REPORTED and (
            self.reports == "trust" or (self.reports == "news" and _is_news(text, embedder))
        ):
            return Inference(
                Relation.FORWARD, f"what a news source reports with “{word}” is taken as true", 0.8
            )
        if device is Device.FACTIVE:
            return Inference(Relation.FORWARD, f"“{word}” takes its clause for granted", 0.9)
        if found := _BY_FORCE.get(force):
            return found._replace(rule=found.rule.format(word))
        if device in HEDGES and any(_is_weaker(alignment, embedder, own) for own in difference.in_hypothesis):
            return Inference(Relation.FORWARD, f"the hypothesis claims no more than “{word}” does", 0.9)
        rule, probability = _OPEN.get(device, _UNDECIDED)
        return Inference(
            Relation.INDEPENDENT, rule.format(word), probability, firm=device is not Device.UNLISTED
        )


def _is_news(side: Analysis, report: Embedder) -> bool:
    """Return whether the writer states the clause and then names a source, or the source is an institution."""
    if report.device is Device.ADVERB or report.word > report.clause:
        source = {side.tokens[word].lemma for word in side.passage.subtree(report.word)}
        return source.isdisjoint(lexicon.words("embedding.hearsay"))
    sources = side.fillers(side.stand_in(report.word), SUBJECT)
    tokens = [side.tokens[alias] for source in sources for alias in side.aliases(source)]
    authorities = lexicon.words("embedding.authorities")
    return any(token.lemma in authorities or token.entity in ("ORG", "GPE") for token in tokens)


def _is_weaker(alignment: Alignment, said: Embedder, wanted: Embedder) -> bool:
    ours, theirs = alignment.text.tokens[said.word].lemma, alignment.hypothesis.tokens[wanted.word].lemma
    implied = lexicon.lists("embedding.auxiliaries").get(ours, lexicon.words("embedding.guessing"))
    return theirs in implied or theirs in ("possible", "possibly", "perhaps", "maybe")


def _wrapped(alignment: Alignment, difference: Embedding, embedder: Embedder) -> Inference | None:
    """Return the inference from an embedder that only the hypothesis has, or None if it adds other content too."""
    hypothesis = alignment.hypothesis
    token = hypothesis.tokens[embedder.word]
    word = token.form.lower()
    if embedder.device is Device.AUXILIARY:
        is_possible = token.lemma in ("may", *lexicon.lists("embedding.auxiliaries")["may"])
        if is_possible or any(_is_weaker(alignment, said, embedder) for said in difference.in_text):
            return Inference(Relation.FORWARD, f"what is so, or must be so, “{word}” be so", 0.9)
        return Inference(Relation.INDEPENDENT, f"the text states a fact, and “{word}” does not", 0.6)
    if embedder.device in (Device.CONDITION, Device.CONSEQUENCE, Device.OPERATOR, Device.QUESTION):
        return Inference(Relation.INDEPENDENT, f"the text does not have this under “{word}”", 0.85)
    others = [hypothesis.tokens[h] for h in hypothesis.nodes_in(difference.hypothesis) if h != embedder.word]
    if embedder.force is Force.REPORTED:
        authorities = lexicon.words("embedding.authorities")
        is_unnamed = all(other.pos == "PRON" or other.lemma in authorities for other in others)
        rule = f"naming no source in particular, “{word}” adds nothing to a report"
        return Inference(Relation.FORWARD, rule, 0.7, firm=False) if is_unnamed else None
    is_adverb = embedder.device is Device.ADVERB
    is_bare = is_adverb or token.lemma in lexicon.words("embedding.wrapping")
    if not is_bare or any(other.lemma != "it" for other in others):
        return None
    if embedder.force is Force.FALSE:
        return Inference(Relation.NEGATION, f"“{word}” denies the clause under it", 0.9, firm=not is_adverb)
    if any(negation.words[0] in difference.hypothesis for negation in hypothesis.negations):
        return None
    return Inference(Relation.FORWARD, f"“{word}” adds nothing to a clause that is true", 0.85)
