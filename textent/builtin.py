"""The English model that `explain` and `predict` use when they are given no other. It needs no training."""

from dataclasses import replace

from textent.cascade import Cascade
from textent.claims.checker import ClaimChecker
from textent.combiners.logic import Logic
from textent.costs.scheme import idf_costs
from textent.engines.coref import CorefEngine
from textent.engines.engine import Engine
from textent.engines.entity import EntityEngine
from textent.engines.general import GeneralEngine
from textent.engines.lex import LexicalEngine
from textent.engines.modal import ModalEngine
from textent.engines.neg import NegationEngine
from textent.engines.num import NumEngine
from textent.engines.passive import PassiveEngine
from textent.engines.quant import QuantifierEngine
from textent.engines.syntax import SyntaxEngine
from textent.engines.time import TimeEngine
from textent.model import Model


def builtin_model() -> Model:
    engines: list[Engine] = [
        TimeEngine(),
        NumEngine(),
        EntityEngine(),
        CorefEngine(),
        LexicalEngine(),
        QuantifierEngine(),
        NegationEngine(),
        PassiveEngine(),
        ModalEngine(),
        SyntaxEngine(),
        GeneralEngine(cost=replace(idf_costs(), locality=0.6), threshold=0.3),
    ]
    return Model(cascade=Cascade(engines=engines, combiner=Logic()), claims=ClaimChecker())


def named_model(name_or_folder: str | None) -> Model:
    """The model that `--model` names."""
    if name_or_folder == "hybrid":
        from textent.hybrid import hybrid_model

        return hybrid_model()
    return (
        builtin_model() if name_or_folder in (None, "builtin", "rules") else Model.load(str(name_or_folder))
    )
