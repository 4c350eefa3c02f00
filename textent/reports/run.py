"""All that is reported about one run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from textent.evaluation.scores import Scores, is_correct
from textent.labels import Label
from textent.verdicts import Prediction


@dataclass
class RunReport:
    name: str
    dataset: str
    labels: Sequence[Label]
    metrics: Mapping[str, Scores]
    """The scores by split: `test` from `score`, and any of `train` and `cross_validation` from `score_labels`."""
    predictions: Sequence[Prediction]
    notes: Sequence[str] = field(default_factory=list)
    overrides: Sequence[str] = field(default_factory=list)
    cross_validated: bool = False
    """There was no test set: `test` and the predictions are out-of-fold."""

    @property
    def ways(self) -> int:
        """The number of labels that the test pairs were scored with."""
        return len(self.metrics["test"]["labels"])

    def is_right(self, prediction: Prediction) -> bool | None:
        """Return whether the verdict is the gold label, or None for a pair without one."""
        return is_correct(prediction, self.ways)

    def splits(self) -> list[tuple[str, Scores]]:
        """Return each split's title and scores, the held-out split first."""
        titles = {"test": "test", "cross_validation": "cross-validation", "train": "train"}
        if self.cross_validated:
            titles = {"test": "cross-validation", "train": "train"}
        return [(title, self.metrics[split]) for split, title in titles.items() if self.metrics.get(split)]
