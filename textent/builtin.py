"""The model that a user names: `best`, `hybrid`, `rules` or a saved one, with any rules that they add."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from textent.annotation.light import LightAnnotator
from textent.cascade import Cascade
from textent.claims.checker import ClaimChecker
from textent.components import build, describe
from textent.costs.scheme import idf_costs
from textent.engines.engine import Engine
from textent.engines.general import GeneralEngine
from textent.errors import SettingError
from textent.model import Model
from textent.neural import models
from textent.rules.book import rule_sources
from textent.stored.model_folder import with_rule_settings

NAMES = ("best", "hybrid", "rules")
RuleFiles = str | Path | Sequence[str | Path] | None


class ModelChoice(NamedTuple):
    """What `--model`, `--language` and `--rules` say."""

    name_or_folder: str | None = None
    language: str | None = None
    rules: tuple[str, ...] = ()

    def load(self) -> Model:
        return with_rules(named_model(self.name_or_folder, self.language), self.rules)


def named_model(name_or_folder: str | Path | None = None, language: str | None = None) -> Model:
    """Return a named model, after downloading any neural models that it lacks, or the model in a folder."""
    name = "best" if name_or_folder in (None, "builtin") else name_or_folder
    if name not in NAMES:
        model = Model.load(name)
        if language not in (None, own := model.annotator.language):
            raise SettingError(f"The model in {name} is for the language {own}, not {language}.")
        return model
    if language is None or language == "en":
        second = models.LARGE if name == "best" else None
        return rules_model() if name == "rules" else _fetched(hybrid_model(models.BASE, second))
    if name == "rules":
        raise SettingError(f"The rules know only English. For the language {language}, name no model.")
    helps = name == "best" and language in models.LANGUAGES[models.LARGE]
    return _fetched(multilingual_model(language, models.MULTILINGUAL, models.LARGE if helps else None))


def with_rules(model: Model, rules: RuleFiles) -> Model:
    """Return a copy in which these files come before the model's own rules; with no files, the model itself."""
    given = [rules] if isinstance(rules, str | Path) else rules or ()
    added = [
        str(source.absolute()) if isinstance(source, Path) else source
        for each in given
        for source in rule_sources(str(each))
    ]
    if not added:
        return model
    changed = []

    def extended(setting: str | list[str]) -> list[str]:
        changed.append(setting)
        return list(dict.fromkeys([*added, *map(str, rule_sources(setting))]))

    description = with_rule_settings(describe(model), extended)
    if not changed:
        raise SettingError(
            "None of this model's engines reads rules. Choose another model, or give no rules."
        )
    return build(description, Model)


def rules_model() -> Model:
    from textent.combiners.logic import Logic

    return Model(cascade=Cascade(engines=_english_engines(), combiner=Logic()), claims=ClaimChecker())


def hybrid_model(model: str = models.BASE, second: str | None = None) -> Model:
    """Return a hybrid in which `model` scores every pair, and `second` those in doubt. Each is a name or a folder."""
    return Model(cascade=_with_neural(_english_engines(), model, second), claims=ClaimChecker())


def multilingual_model(language: str, model: str = models.MULTILINGUAL, second: str | None = None) -> Model:
    cascade = _with_neural([_general()], model, second)
    return Model(annotator=LightAnnotator(language=language), cascade=cascade, claims=ClaimChecker())


def _english_engines() -> list[Engine]:
    # Imported late, so that a saved model without them starts quickly.
    from textent.engines.coref import CorefEngine
    from textent.engines.entity import EntityEngine
    from textent.engines.lex import LexicalEngine
    from textent.engines.modal import ModalEngine
    from textent.engines.neg import NegationEngine
    from textent.engines.num import NumEngine
    from textent.engines.passive import PassiveEngine
    from textent.engines.quant import QuantifierEngine
    from textent.engines.syntax import SyntaxEngine
    from textent.engines.time import TimeEngine

    return [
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
        _general(),
    ]


def _general() -> GeneralEngine:
    return GeneralEngine(cost=replace(idf_costs(), locality=0.6), threshold=0.3)


def _with_neural(engines: list[Engine], model: str, second: str | None) -> Cascade:
    # Imported late, so that the rules start quickly.
    from textent.combiners.hybrid import Hybrid
    from textent.engines.neural.engine import LargeEngine, NeuralEngine

    neural = [NeuralEngine(model=model), *([LargeEngine(model=second)] if second else [])]
    return Cascade(engines=[*engines, *neural], combiner=Hybrid())


def _fetched(model: Model) -> Model:
    from textent.engines.neural.engine import NeuralEngine
    from textent.neural.scorer import fetch

    fetch(*(engine.scorer() for engine in model.cascade.engines if isinstance(engine, NeuralEngine)))
    return model
