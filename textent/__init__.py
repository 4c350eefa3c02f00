"""Explainable textual entailment."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textent.estimator import Classifier, load

__all__ = ["Classifier", "load"]


def __getattr__(name: str) -> Any:
    # Imported late, so that the command line starts quickly.
    if name not in __all__:
        raise AttributeError(f"module 'textent' has no attribute {name!r}")
    from textent import estimator

    return getattr(estimator, name)
