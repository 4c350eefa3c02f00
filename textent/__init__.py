"""Explainable textual entailment."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textent.app.genai_scorer import mlflow_scorer
    from textent.estimator import Classifier, load
    from textent.verifying import verify

__all__ = ["Classifier", "load", "mlflow_scorer", "verify"]
_MODULES = {"mlflow_scorer": "app.genai_scorer", "verify": "verifying"}


def __getattr__(name: str) -> Any:
    # Imported late, so that the command line starts quickly.
    if name not in __all__:
        raise AttributeError(f"module 'textent' has no attribute {name!r}")
    return getattr(import_module(f"textent.{_MODULES.get(name, 'estimator')}"), name)
