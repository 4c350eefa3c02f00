"""Migrate what was stored in format 1: saved models, run configs and the settings of a journal."""

import logging
from functools import cache
from typing import Any

from textent.components import BUILT_IN, TARGET, Description

_log = logging.getLogger(__name__)

_NAMES = {path: name for name, path in BUILT_IN.items()} | {
    "textent.engines.coref.engine.CorefEngine": "coref",
    "textent.engines.lex.engine.LexicalEngine": "lex",
    "textent.engines.modal.engine.ModalEngine": "modal",
    "textent.engines.neg.engine.NegationEngine": "neg",
    "textent.engines.passive.engine.PassiveEngine": "passive",
    "textent.engines.quant.engine.QuantifierEngine": "quant",
    "textent.engines.syntax.engine.SyntaxEngine": "syntax",
}
"""Format 1 named components by their import paths. When a class moves, add the path that it had here."""
_REMOVED: dict[str, Description] = {
    "logic": {"loose": True, "spare_words": 6},
    "hybrid": {"trust": ["structure", "direction", "substitution", "mismatch"], "adapt": True},
}
"""Settings that no longer exist, with the defaults that they had."""
_REMOVED_SIGNALS = """
    edges kept, edges stretched, longest edge, mean edge, names apart, depth of the matches,
    same relations, another preposition, a modifier taken for its head, “former” or the like dropped,
    words inserted, H is a copula, a light predicate, the predicate missing, the subject missing,
    arguments apart in the tree, arguments apart in the text, names between the arguments,
    words between the arguments, verbs between the arguments, a list between the arguments,
    the predicate far from its arguments, the predicate denied on one side, the predicate hedged in T,
    the predicate under another verb, T describes the subject so, T describes another so,
    a verb replaced, a noun replaced, a modifier replaced, the same subject, the same object,
    another subject, another object, logic: entailment, logic: contradiction, syntax: unsupported_links,
    syntax: log_unsupported_links, syntax: loose_links, syntax: unsupported_roles,
    syntax: unsupported_descriptions, syntax: mean_detour, syntax: longest_detour,
    syntax: detour_between_names
"""


def migrate_settings(node: Any) -> Any:
    """Return the settings with today's component names and without removed ones. Current settings are unchanged."""
    if isinstance(node, list):
        return [migrate_settings(item) for item in node]
    if not isinstance(node, dict):
        return node
    settings = {key: migrate_settings(value) for key, value in node.items()}
    if isinstance(target := settings.get(TARGET), str):
        name = settings[TARGET] = _NAMES.get(target, target)
        for setting, default in _REMOVED.get(name, {}).items():
            if settings.pop(setting, default) != default:
                _warn_of_removal(name, setting)
    return settings


def migrate_model(stored: Description) -> Description:
    """Return a saved model's settings and learned values in the current format."""
    model: Description = migrate_settings(stored)
    engines, combiner = model["cascade"]["engines"], model["cascade"]["combiner"]
    general = next((engine for engine in engines if engine[TARGET] == "general"), None)
    if general:
        general["bands"] = [_from_zero(*bands) for bands in general["bands"]]
    if combiner[TARGET] == "sum" and combiner["trained_threshold"] == 0 and not general:
        combiner["trained_threshold"] = None  # Every edit costs more than 0, so nothing was entailed.
    if combiner[TARGET] == "learned" and combiner["regression"]:
        _drop_removed_signals(combiner)
    if combiner[TARGET] == "hybrid":
        del combiner["trained_trust"]
        model["calibration"] = None  # It corrected the confidences of another way to decide.
    return model


def _drop_removed_signals(combiner: Description) -> None:
    """Remove the signals that no longer exist. Signals are centred, so each then counts as its training mean."""
    removed = {name.strip() for name in _REMOVED_SIGNALS.split(",")}
    kept = [at for at, name in enumerate(combiner["signals"]) if name not in removed]
    centres, weights, penalty = combiner["regression"]
    combiner["signals"] = [combiner["signals"][at] for at in kept]
    combiner["regression"] = [
        [centres[at] for at in kept],
        [[group[at] for at in (*kept, -1)] for group in weights],
        penalty,
    ]


def _from_zero(near: float, far: float, first: int, second: int, third: int) -> list[float]:
    """Return the bands with no threshold below 0, which format 1 used for an empty band."""
    if near < 0 and first != 0:
        return [max(far, 0), 1.0, second, third, first]
    return [max(near, 0), max(far, 0), first, second, third]


@cache
def _warn_of_removal(component: str, setting: str) -> None:
    _log.warning("%s no longer has the setting %s, so its stored value is ignored.", component, setting)
