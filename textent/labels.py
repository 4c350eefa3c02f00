"""The verdicts. In arrays, a label is its position in `labels_for(ways)`, so entailment is always 0."""

from enum import StrEnum


class Label(StrEnum):
    ENTAILMENT = "entailment"
    CONTRADICTION = "contradiction"
    UNKNOWN = "unknown"
    NOT_ENTAILMENT = "not_entailment"

    def for_ways(self, ways: int) -> "Label":
        """Return this label as a two-way task sees it, or unchanged for a three-way task."""
        return Label.NOT_ENTAILMENT if ways == 2 and self is not Label.ENTAILMENT else self


TWO_WAY = (Label.ENTAILMENT, Label.NOT_ENTAILMENT)
THREE_WAY = (Label.ENTAILMENT, Label.CONTRADICTION, Label.UNKNOWN)


def labels_for(ways: int) -> tuple[Label, ...]:
    return TWO_WAY if ways == 2 else THREE_WAY
