from pathlib import Path

import pytest

from textent.corpora.reading import ReadOptions, read_pairs


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a file, under a path with spaces and accents."""

    def save(content, name="pairs.txt", encoding="utf-8"):
        path = tmp_path / "mes données" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def read(saved):
    return lambda content, **options: list(read_pairs(saved(content), ReadOptions(**options)))


@pytest.fixture(scope="session")
def rte6_sample():
    """A model-written corpus in RTE6's layout, with folders RTE6_dev and RTE6_test."""
    return Path(__file__).parent / "rte6_sample"
