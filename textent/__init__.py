"""Explainable textual entailment."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textent.app.genai_scorer import mlflow_scorer as mlflow_scorer
    from textent.corpora.datasets import load_dataset as load_dataset
    from textent.corpora.options import ReadOptions as ReadOptions
    from textent.corpora.reading import read_pairs as read_pairs
    from textent.errors import TextentError as TextentError
    from textent.estimator import Classifier as Classifier
    from textent.estimator import Verdict as Verdict
    from textent.estimator import load as load
    from textent.labels import Label as Label
    from textent.pairs import Pair as Pair
    from textent.verifying import Verification as Verification
    from textent.verifying import verify as verify

__version__ = "0.2.0"

_MODULES = {
    "Classifier": "estimator",
    "Label": "labels",
    "Pair": "pairs",
    "ReadOptions": "corpora.options",
    "TextentError": "errors",
    "Verdict": "estimator",
    "Verification": "verifying",
    "load": "estimator",
    "load_dataset": "corpora.datasets",
    "mlflow_scorer": "app.genai_scorer",
    "read_pairs": "corpora.reading",
    "verify": "verifying",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    # Imported late, so that the command line starts quickly.
    if name not in _MODULES:
        raise AttributeError(f"module 'textent' has no attribute {name!r}")
    return getattr(import_module(f"textent.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_MODULES]
