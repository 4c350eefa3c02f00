"""What training maximises. Each objective is a sum of one term for each label."""

from textent.errors import unknown_name
from textent.runtime.arrays import Integers, kernel

OBJECTIVES = ("accuracy", "f1", "macro_f1", "balanced_accuracy")
ACCURACY, F1, MACRO_F1, BALANCED_ACCURACY = range(len(OBJECTIVES))
_TIE_BREAK = 1e-14
"""F1 cannot tell contradiction from unknown, so accuracy breaks its ties."""


def objective_code(name: str) -> int:
    if name not in OBJECTIVES:
        raise unknown_name("objective", name, OBJECTIVES)
    return OBJECTIVES.index(name)


@kernel
def term(objective: int, label: int, hits: float, predicted: float, actual: float) -> float:
    """A label's part of the objective, before scaling. It never falls with a hit, nor rises with a miss."""
    if objective == ACCURACY:
        return float(hits)
    # Dividing first, whether or not the result is used, lets the callers' loops be vectorised.
    ratio = hits / (actual if objective == BALANCED_ACCURACY else (predicted + actual) / 2)
    return hits * _TIE_BREAK if (hits == 0) | ((objective == F1) & (label != 0)) else ratio


@kernel
def objective_of(confusion: Integers, objective: int) -> float:
    """The score of a confusion matrix with a row for each gold label. As in scikit-learn, means skip absent labels."""
    total = 0.0
    pairs = labels = 0
    for label in range(len(confusion)):
        predicted = actual = 0
        for other in range(len(confusion)):
            predicted += confusion[other, label]
            actual += confusion[label, other]
        if objective != F1 or label == 0:
            total += term(objective, label, confusion[label, label], predicted, actual)
        pairs += actual
        labels += actual > 0 or (objective == MACRO_F1 and predicted > 0)
    return total / max(1, pairs if objective == ACCURACY else 1 if objective == F1 else labels)
