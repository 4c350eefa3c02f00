"""The untrained system of `--model hybrid`: the built-in model's engines, and a neural one for the rest."""

from textent.builtin import builtin_model
from textent.cascade import Cascade
from textent.claims.checker import ClaimChecker
from textent.combiners.hybrid import Hybrid
from textent.engines.neural.engine import DEFAULT_MODEL, NeuralEngine
from textent.model import Model


def hybrid_model(model: str = DEFAULT_MODEL) -> Model:
    """`model` is an NLI model's name on the Hugging Face Hub, or its folder."""
    engines = [*builtin_model().cascade.engines, NeuralEngine(model=model)]
    return Model(cascade=Cascade(engines=engines, combiner=Hybrid()), claims=ClaimChecker())
