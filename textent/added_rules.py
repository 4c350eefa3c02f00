"""A model with more rules than it was made with. It needs no new training."""

from collections.abc import Sequence
from pathlib import Path

from textent.components import build, describe
from textent.errors import SettingError
from textent.model import Model
from textent.model_folder import with_rule_settings
from textent.rules.book import rule_sources

RuleFiles = str | Path | Sequence[str | Path] | None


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
