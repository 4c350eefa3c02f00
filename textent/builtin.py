"""The English model that `explain` and `predict` use when they are given no other. It needs no training."""

from textent.cascade import Cascade
from textent.combiners.vote import Vote
from textent.engines.general import GeneralEngine
from textent.model import Model


def builtin_model() -> Model:
    return Model(cascade=Cascade(engines=[GeneralEngine()], combiner=Vote()))


def named_model(name_or_folder: str | None) -> Model:
    """The model that `--model` names."""
    return builtin_model() if name_or_folder in (None, "builtin") else Model.load(str(name_or_folder))
