"""Components are dataclasses whose fields are their settings, so that they go to and from plain data."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import msgspec

from textent.errors import SettingError, unknown_name

TARGET = "_target_"
Description = dict[str, Any]

BUILT_IN = {
    "model": "textent.model.Model",
    "cascade": "textent.cascade.Cascade",
    "member": "textent.engines.general.Member",
    "cost": "textent.costs.scheme.CostScheme",
    "claims": "textent.claims.checker.ClaimChecker",
    "evidence": "textent.documents.evidence.EvidenceSelector",
    "evolution": "textent.search.genetic.Evolution",
    "search": "textent.app.search_plan.SearchPlan",
    "light": "textent.annotation.light.LightAnnotator",
    "spacy": "textent.annotation.spacy_parser.SpacyAnnotator",
    "cosine": "textent.algorithms.cosine.Cosine",
    "jaccard": "textent.algorithms.jaccard.Jaccard",
    "jaro_winkler": "textent.algorithms.jaro_winkler.JaroWinkler",
    "lcs": "textent.algorithms.lcs.CommonSubsequence",
    "ngram": "textent.algorithms.ngram.Ngram",
    "overlap": "textent.algorithms.overlap.Overlap",
    "rouge": "textent.algorithms.rouge.Rouge",
    "token": "textent.algorithms.token.TokenEdit",
    "tree": "textent.algorithms.tree.Tree",
    "coref": "textent.engines.coref.CorefEngine",
    "entity": "textent.engines.entity.EntityEngine",
    "general": "textent.engines.general.GeneralEngine",
    "large": "textent.engines.neural.engine.LargeEngine",
    "lex": "textent.engines.lex.LexicalEngine",
    "modal": "textent.engines.modal.ModalEngine",
    "neg": "textent.engines.neg.NegationEngine",
    "neural": "textent.engines.neural.engine.NeuralEngine",
    "num": "textent.engines.num.NumEngine",
    "passive": "textent.engines.passive.PassiveEngine",
    "quant": "textent.engines.quant.QuantifierEngine",
    "syntax": "textent.engines.syntax.SyntaxEngine",
    "time": "textent.engines.time.TimeEngine",
    "hybrid": "textent.combiners.hybrid.Hybrid",
    "learned": "textent.combiners.learned.Learned",
    "logic": "textent.combiners.logic.Logic",
    "sum": "textent.combiners.sum.Sum",
    "vote": "textent.combiners.vote.Vote",
}
"""The names of the built-in components in configs and stored files. A name stays the same if its class moves."""
_NAMES = {path: name for name, path in BUILT_IN.items()}


@dataclasses.dataclass(kw_only=True)
class Component:
    """A configurable part of a system. Fields with `init=False` are learned in training, and must be plain data."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Copy a component through its description, which leaves out caches, locks and loaded models."""
        return build, (describe(self), type(self))


Built = TypeVar("Built", bound=Component)


def learned(default: Any = None) -> Any:
    """Declare a field that training fills in and a saved model keeps."""
    return dataclasses.field(default=default, init=False, metadata={"learned": True})


def optional() -> Any:
    """Declare a field that may be None, in which case `describe` leaves it out."""
    return dataclasses.field(default=None, metadata={"optional": True})


def describe(component: Component, *, trained: bool = True) -> Description:
    """Return the plain data from which `build` makes this component again."""
    path = f"{type(component).__module__}.{type(component).__qualname__}"
    description: Description = {TARGET: _NAMES.get(path, path)}
    for field in dataclasses.fields(component):
        if "optional" in field.metadata and getattr(component, field.name) is None:
            continue
        if field.init or (trained and "learned" in field.metadata):
            description[field.name] = _plain(getattr(component, field.name), trained)
    return description


def build(description: Mapping[str, Any], kind: type[Built]) -> Built:
    """Make the `kind` of component that `_target_` names, checking every setting's type."""
    chosen = component_class(description[TARGET], kind) if TARGET in description else kind
    fields = {field.name: field for field in dataclasses.fields(chosen)}
    hints = _hints(cast(Any, chosen))
    values = {}
    for name, value in description.items():
        if name == TARGET:
            continue
        if name not in fields:
            raise unknown_name(f"{chosen.__name__} setting", name, (n for n in fields if fields[n].init))
        try:
            values[name] = _typed(value, hints[name])
        except msgspec.ValidationError as error:
            raise SettingError(f"{chosen.__name__} cannot take {name}={value!r}. {error}.") from None
    component = chosen(**{name: value for name, value in values.items() if fields[name].init})
    for name, value in values.items():
        if not fields[name].init:
            setattr(component, name, value)
    return component


def _plain(value: Any, trained: bool) -> Any:
    if isinstance(value, Component):
        return describe(value, trained=trained)
    if isinstance(value, list):
        return [_plain(item, trained) for item in value]
    return msgspec.to_builtins(value)


def _typed(value: Any, hint: Any) -> Any:
    if get_origin(hint) is list and _is_component(get_args(hint)[0]) and isinstance(value, list):
        return [_typed(item, get_args(hint)[0]) for item in value]
    if isinstance(hint, UnionType) and _is_component(get_args(hint)[0]):
        return None if value is None else _typed(value, get_args(hint)[0])
    if _is_component(hint):
        return build(msgspec.convert(value, Description), hint)
    return msgspec.convert(value, hint)


def _is_component(hint: Any) -> bool:
    return get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, Component)


@cache
def _hints(component: type) -> dict[str, Any]:
    return get_type_hints(component, include_extras=True)


def component_class(target: str, kind: type[Built]) -> type[Built]:
    """Return the class that a built-in name or an import path stands for."""
    module, _, name = BUILT_IN.get(str(target), str(target)).rpartition(".")
    if not module:
        raise unknown_name("component", name, BUILT_IN, ", or the import path of your own class")
    try:
        # Importing a package's __main__ runs its command line.
        found = None if module.endswith(".__main__") else getattr(import_module(module), name)
    except (ImportError, AttributeError, ValueError, TypeError) as error:
        raise SettingError(f"Cannot import {target}: {error}. Install the package that holds it.") from None
    if not (isinstance(found, type) and issubclass(found, kind)):
        raise SettingError(f"{target} must be a subclass of {kind.__name__} in an importable module.")
    return found
