"""Pronouns and descriptions of the text that stand where the hypothesis has a noun."""

from dataclasses import dataclass

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Difference
from textent.analysis.antecedents import antecedents, refers_back
from textent.analysis.inference import Inference
from textent.analysis.scope import is_definite
from textent.annotation.corpus import AnnotatedPair
from textent.annotation.dependencies import OBJECT, SUBJECT
from textent.edits import Phenomenon, Relation
from textent.engines.engine import Finding
from textent.engines.phenomenon import PhenomenonEngine
from textent.engines.polarity import projected


@dataclass(kw_only=True)
class CorefEngine(PhenomenonEngine):
    margin: float = 1.5
    """By how much the likeliest antecedent must lead for a proof. Any within this of it gives a hint."""

    name = "coref"
    span = 0.9
    phenomenon = Phenomenon.REFERENCE

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        text, t = alignment.text, difference.t
        if difference.inference is not None:
            return difference.inference
        if not refers_back(text.passage, t) or not (ranked := antecedents(text.passage, t)):
            return None
        top, same = ranked[0][0], text.aliases(t)
        rivals = [text.stand_in(noun) for salience, noun in ranked if salience > top - self.margin]
        if alignment.matching[difference.h].t != t:
            kind = "a pronoun" if text.tokens[t].pos == "PRON" else "a description"
            rule = f"{kind} stands for the most salient noun that agrees with it"
            return Inference(Relation.EQUIVALENT, rule, 0.85, firm=all(rival in same for rival in rivals))
        lemma = alignment.hypothesis.tokens[difference.h].lemma
        if any(text.tokens[rival].lemma == lemma for rival in rivals):
            rule = "this is one of the nouns that the word may stand for"
            return Inference(Relation.EQUIVALENT, rule, 0.6, firm=False)
        if lemma not in text.passage.positions_by_lemma:
            return None
        # Only a noun that cannot be meant is ruled out; one that is less salient may still be.
        is_ruled_out = all(text.tokens[noun].lemma != lemma for _, noun in ranked)
        clashes = is_ruled_out and _is_one_event(alignment, difference.h)
        relation = Relation.EXCLUSION if clashes else Relation.INDEPENDENT
        found = Inference(relation, "the word stands for someone or something else", 0.6, firm=False)
        return projected(found, difference.polarity)

    def examine(self, pair: AnnotatedPair) -> Finding:
        """Return the finding, with the antecedent's sentence added to its evidence."""
        if not (finding := super().examine(pair)).edits:
            return finding
        sentences = {pair.analysed[t].sentence for alignment in self.alignments(pair) for t in alignment.used}
        return finding._replace(evidence=tuple(sorted(sentences)))


def _is_one_event(alignment: Alignment, subject: int) -> bool:
    hypothesis = alignment.hypothesis
    verbs = [fact.head for fact in hypothesis.facts_at[subject] if fact.role == SUBJECT]
    objects = [word for verb in verbs for word in hypothesis.fillers(verb, OBJECT)]
    return bool(objects) and all(is_definite(hypothesis.passage, word) for word in objects)
