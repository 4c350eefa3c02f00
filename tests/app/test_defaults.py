"""The files in conf/ state the same defaults as the classes, so a run and plain Python build the same system."""

from dataclasses import MISSING, fields
from pathlib import Path

import pytest
import yaml

from textent.app.composition import compose_model
from textent.app.configuration import CONFIG_FOLDER, compose, settings_of
from textent.app.search_plan import SearchPlan
from textent.app.store import DEFAULT_STORE
from textent.components import TARGET, Component, build, component_class, describe
from textent.corpora.options import ReadOptions
from textent.costs.scheme import CostScheme, idf_costs
from textent.model import Model
from textent.search.genetic import Evolution

COMPONENT_FILES = [
    path.relative_to(CONFIG_FOLDER).with_suffix("")
    for path in sorted(CONFIG_FOLDER.glob("*/*.yaml"))
    if TARGET in yaml.safe_load(path.read_text())
]


@pytest.fixture(scope="module")
def defaults():
    return settings_of(compose([]))


def setting_names(kind):
    return {field.name for field in fields(kind) if field.init}


@pytest.mark.parametrize("file", COMPONENT_FILES, ids=Path.as_posix)
def test_a_components_file_lists_each_setting_with_the_default_of_its_class(file, defaults):
    group, name = file.parts
    node = defaults[group][name] if group == "engines" else settings_of(compose([f"{group}={name}"]))[group]
    settings = {key: value for key, value in node.items() if key != "enabled"}
    kind = component_class(settings[TARGET], Component)
    assert describe(build(settings, kind)) == describe(kind())
    assert settings.keys() - {TARGET} == setting_names(kind)


@pytest.mark.parametrize(("name", "scheme"), [("unit", CostScheme()), ("idf", idf_costs())])
def test_the_cost_files_are_the_schemes_that_python_has(name, scheme):
    assert settings_of(compose([f"cost={name}"]))["cost"] | {TARGET: "cost"} == describe(scheme)


def test_the_sweepers_file_has_the_defaults_of_a_search():
    options = yaml.safe_load((CONFIG_FOLDER / "hydra/sweeper/pygad.yaml").read_text())
    assert options.pop("genetic") | {TARGET: "evolution"} == describe(Evolution())
    declared = {field.name: field.default for field in fields(SearchPlan) if field.default is not MISSING}
    del options[TARGET], options["exhaustive"], declared["config_dir"]
    assert options == declared


def test_the_primary_config_has_the_defaults_of_a_model_a_reader_and_the_store(defaults):
    assert describe(compose_model([])) == describe(Model())
    assert ReadOptions.from_settings(defaults["data"]) == ReadOptions()
    assert Path(defaults["tracking"]["store"]) == DEFAULT_STORE
