"""The general engine's edits: an algorithm's script, with the words and the rule behind each step."""

from functools import cached_property

from textent.algorithms.algorithm import NO_WORD, Algorithm, Costs, WordEdit
from textent.annotation.corpus import AnnotatedPair
from textent.costs.links import LinkKind, Links
from textent.edits import Edit, Operation, Relation
from textent.engines.engine import Finding

_SAME_WORD = {
    LinkKind.CASE: "same word in another case",
    LinkKind.LEMMA: "same lemma",
    LinkKind.LEMMA_AND_STEM: "same stem",
    LinkKind.STEM: "same stem",
    LinkKind.SPELLING: "similar spelling",
}


class Scripts:
    """Edit scripts, made only for the pairs that someone looks at."""

    def __init__(self, algorithm: Algorithm, costs: Costs, links: Links) -> None:
        self._algorithm, self._costs, self._links = algorithm, costs, links

    def finding(self, index: int) -> Finding:
        pairs = self._links.pairs
        if pairs.blank[index]:
            return Finding()
        pair = pairs[index]
        first_word = int(self._costs.hypothesis_offsets[index])
        steps = self._algorithm.script(self._costs, index)
        if (scale := float(self._costs.scale[index, 0])) != 1:
            steps = [step._replace(cost=step.cost * scale) for step in steps]
        evidence = {
            pair.text[step.text].sentence
            for step in steps
            if step.link is not None and self._weighty[first_word + step.hypothesis]
        }
        return Finding([self._edit(step, pair) for step in steps], evidence=tuple(sorted(evidence)))

    @cached_property
    def _weighty(self) -> list[bool]:
        return list((self._costs.insertion[:, 0] > 0).tolist())

    @cached_property
    def _kinds(self) -> list[int]:
        return list(self._links.kinds.tolist())

    def _edit(self, step: WordEdit, pair: AnnotatedPair) -> Edit:
        t, h, cost, link = step
        if h == NO_WORD:
            return Edit(Operation.DELETE, pair.text[t].form, "", (t,), (), cost, Relation.FORWARD)
        after = pair.hypothesis[h].form
        if t == NO_WORD:
            return Edit(Operation.INSERT, "", after, (), (h,), cost, Relation.REVERSE)
        edit = Edit(Operation.SUBSTITUTE, pair.text[t].form, after, (t,), (h,), cost, Relation.EQUIVALENT)
        if link is None:
            edit.relation = Relation.INDEPENDENT
        elif (kind := self._kinds[link]) == LinkKind.FORM:
            edit.operation = Operation.KEEP
        elif kind in _SAME_WORD:
            edit.rule, edit.source = _SAME_WORD[LinkKind(kind)], "cost scheme"
        else:
            rule = self._links.rule(link)
            edit.rule, edit.source, edit.probability = str(rule), rule.source, rule.probability
            edit.relation = Relation.FORWARD if kind == LinkKind.HYPERNYM else Relation.EQUIVALENT
        return edit
