"""A built-in engine: it judges those differences of the shared alignment that are of its phenomenon."""

from dataclasses import dataclass
from typing import ClassVar

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Denial, Difference
from textent.analysis.alignment.search import align
from textent.analysis.inference import Inference
from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import Passage
from textent.edits import Edit, Phenomenon
from textent.engines.engine import Finding
from textent.engines.polarity import projected
from textent.engines.rewriting import inflected, rewritten
from textent.engines.specialised import NOTHING, SpecialisedEngine, explained_edit

_MOST_CONTEXT = 8
"""Words on each side of an edit."""


@dataclass(kw_only=True)
class PhenomenonEngine(SpecialisedEngine):
    phenomenon: ClassVar[Phenomenon]
    needs_parse = True
    english_only = True

    def infer(self, alignment: Alignment, difference: Difference) -> Inference | None:
        """Return the inference that a difference makes between the sentences, or None to leave it unexplained."""
        return difference.inference and projected(difference.inference, difference.polarity)

    def alignments(self, pair: AnnotatedPair) -> list[Alignment]:
        return align(pair.analysed, pair.hypothesis, self.rule_book)

    def examine(self, pair: AnnotatedPair) -> Finding:
        alignments = self.alignments(pair)
        edits = [
            self._edit(pair, difference, inference)
            for alignment in alignments
            for difference in alignment.differences
            if difference.phenomenon is self.phenomenon and (inference := self.infer(alignment, difference))
        ]
        if not edits:
            return NOTHING
        text = (
            rewritten(alignments, (*pair.later_edits, *edits)) if any(edit.cost for edit in edits) else None
        )
        return Finding(edits, text, text=pair.analysed)

    def _edit(self, pair: AnnotatedPair, difference: Difference, inference: Inference) -> Edit:
        analysed = AnnotatedPair(pair.analysed, pair.hypothesis)
        edit = explained_edit(analysed, difference.text, difference.hypothesis, *inference)
        edit.phenomenon = self.phenomenon.value
        if isinstance(difference, Denial) and difference.t in difference.text:
            edit.before = _with_wanted_predicate(analysed, difference)
        # Where the same words stand in another construction, it is their context that shows the difference.
        for reach in range(_MOST_CONTEXT + 1):
            if edit.before and edit.before.lower() == edit.after.lower():
                edit.before = _in_context(pair.analysed, difference.text, reach)
                edit.after = _in_context(pair.hypothesis, difference.hypothesis, reach)
        return edit


def _with_wanted_predicate(pair: AnnotatedPair, denial: Denial) -> str:
    """Return the text's side of a negation. A change of the predicate itself is another engine's edit."""
    said, wanted = pair.text[denial.t], pair.hypothesis[denial.h]
    is_changed = said.lemma != wanted.lemma and said.pos == wanted.pos and denial.h in denial.hypothesis
    words = [inflected(wanted, said) if is_changed and t == denial.t else pair.text[t] for t in denial.text]
    return " ".join(word.form for word in words) if is_changed else pair.text.phrase(denial.text)


def _in_context(passage: Passage, words: tuple[int, ...], reach: int) -> str:
    return passage.phrase(range(max(min(words) - reach, 0), min(max(words) + reach + 1, len(passage))))
