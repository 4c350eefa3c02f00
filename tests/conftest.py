import os
import shlex
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from textent.annotation.light import LightAnnotator
from textent.annotation.spacy_parser import SpacyAnnotator
from textent.app.configuration import compose, settings_of
from textent.builtin import named_model
from textent.cli.main import main
from textent.corpora.datasets import dataset_from
from textent.neural.models import SMALL
from textent.pairs import Pair


@pytest.fixture(scope="session")
def parser():
    return SpacyAnnotator()


@pytest.fixture(scope="session")
def light():
    return LightAnnotator()


@pytest.fixture(scope="session")
def parsed(parser):
    """Parse one text and hypothesis."""
    return lambda text, hypothesis: parser.annotate([Pair(text, hypothesis)])[0]


@pytest.fixture(scope="session")
def rules():
    return named_model("rules")


@pytest.fixture(scope="session")
def data_folder():
    if not os.environ.get("TEXTENT_DATA"):
        pytest.skip("TEXTENT_DATA does not name a folder of corpora")
    return Path(os.environ["TEXTENT_DATA"])


@pytest.fixture(scope="session")
def demo():
    return dataset_from(settings_of(compose([]))["data"])


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(found, None))


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run `textent` in an empty folder; give its exit status, and what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    monkeypatch.setenv("COLUMNS", "200")

    def run(line):
        status = main(shlex.split(line))
        return status, "".join(capsys.readouterr())

    return run


def pytest_configure():
    if os.environ.get("TEXTENT_DATA"):
        os.environ["TEXTENT_DATA"] = str(Path(os.environ["TEXTENT_DATA"]).resolve())


@pytest.fixture(autouse=True)
def small_neural_models(monkeypatch):
    """The named models read with the smallest neural model, so that the tests download no other."""
    monkeypatch.setattr("textent.builtin.models", SimpleNamespace(BASE=SMALL, LARGE=SMALL))
