import os
from pathlib import Path

import pytest

from textent.annotation.light import LightAnnotator
from textent.annotation.spacy_parser import SpacyAnnotator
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
def data_folder():
    if not os.environ.get("TEXTENT_DATA"):
        pytest.skip("TEXTENT_DATA does not name a folder of corpora")
    return Path(os.environ["TEXTENT_DATA"]).resolve()
