"""The edits that turn up most often in wrong verdicts."""

from collections.abc import Sequence
from typing import NamedTuple

from textent.edits import Edit
from textent.evaluation.scores import is_correct
from textent.verdicts import Prediction


class CommonEdit(NamedTuple):
    engine: str
    wrong: dict[int, Edit]
    """Each wrong prediction's first edit of this kind, by the prediction's position."""
    right: dict[int, Edit]

    @property
    def example(self) -> Edit:
        return next(iter(self.wrong.values()))


def commonest_among_errors(predictions: Sequence[Prediction], ways: int, most: int) -> list[CommonEdit]:
    """Return the kinds of edit that occur in most wrong verdicts.

    Edits are of one kind if one rule explains them, or if they leave the same words unexplained.
    """
    kinds: dict[tuple[str, str, str], CommonEdit] = {}
    for position, prediction in enumerate(predictions):
        if (correct := is_correct(prediction, ways)) is None:
            continue
        for result in prediction.results:
            for edit in result.edits:
                if edit.cost > 0 and (edit.rule or (edit.after and not edit.relation.entails)):
                    kind = (result.engine, edit.rule, "" if edit.rule else edit.after.lower())
                    if kind not in kinds:
                        kinds[kind] = CommonEdit(result.engine, {}, {})
                    (kinds[kind].right if correct else kinds[kind].wrong).setdefault(position, edit)
    among_errors = [common for common in kinds.values() if common.wrong]
    return sorted(among_errors, key=lambda common: (-len(common.wrong), len(common.right)))[:most]
