"""A run's settings and scores under the names that MLflow shows."""

from collections.abc import Mapping
from typing import Any

from textent.app.configuration import Settings
from textent.app.invocation import data_name
from textent.app.overrides import override_value
from textent.components import TARGET
from textent.reports.run import RunReport

_NOT_PARAMETERS = ("tracking", "engines")


def parameters_of(settings: Settings, choices: Mapping[str, str | None]) -> dict[str, object]:
    """Return the settings by the keys of their overrides.

    Only the engines in use are given, and of those not what they take from the top level.
    """
    shown = {name: value for name, value in settings.items() if name not in _NOT_PARAMETERS}
    for name in str(settings.get("engine", "")).split("+"):
        engine = settings.get("engines", {}).get(name, {})
        shown[f"engines.{name}"] = {
            key: value for key, value in engine.items() if key != TARGET and (key, value) not in shown.items()
        }
    flat = {name.removesuffix(f".{TARGET}"): value for name, value in _flattened(shown).items()}
    flat |= {
        group: file
        for group, file in choices.items()
        if file and group.partition("/")[0] not in ("hydra", *_NOT_PARAMETERS)
    }
    return flat | data_parameters(data_name(settings["data"])) if "data" in settings else flat


def data_parameters(name: str) -> dict[str, object]:
    return {"data": name, "data.name": name}


def as_typed_value(value: object) -> str:
    return value if isinstance(value, str) else override_value(value)


def held_out_split(report: RunReport) -> str:
    """Return the name for the scores that `metrics.json` calls `test`."""
    return "cross_validation" if report.cross_validated else "test"


def headline_scores(report: RunReport) -> dict[str, float]:
    """Return each split's totals, and the held-out scores by label, engine and task."""
    split = held_out_split(report)
    by_split = {name: scores for name, scores in report.metrics.items() if name != "test"}
    details = (f"{split}.classes.", f"{split}.engines.", f"{split}.by.task.")
    return {
        name: value
        for name, value in _flattened(by_split | {split: report.metrics["test"]}).items()
        if isinstance(value, int | float) and (name.count(".") == 1 or name.startswith(details))
    }


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in tree.items():
        flat |= (
            _flattened(value, f"{prefix}{name}.")
            if isinstance(value, Mapping)
            else {f"{prefix}{name}": value}
        )
    return flat
