import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from textent.errors import ResourceError
from textent.neural.hub import model_folders
from textent.neural.models import BASE, LARGE, PINS, SMALL

WANTED = [(name, PINS[name].revision) for name in (BASE, LARGE)]


@pytest.fixture
def hub(tmp_path, monkeypatch, caplog):
    """Stands in for the Hub, where each model has 300 MB still to fetch."""
    hub = SimpleNamespace(downloads=[], failure=None)

    def snapshot_download(name, revision, dry_run=False, local_files_only=False, **which):
        folder = tmp_path / revision
        if dry_run:
            return [SimpleNamespace(file_size=3e8, will_download=new) for new in (True, False)]
        if not local_files_only:
            if hub.failure:
                raise hub.failure
            hub.downloads.append((name, revision, caplog.text))
            folder.mkdir()
            (folder / "model.safetensors").touch()
        return folder

    monkeypatch.setattr("huggingface_hub.snapshot_download", snapshot_download)
    return hub


def test_the_whole_size_is_told_first_and_each_model_is_fetched_once(hub):
    assert model_folders(WANTED) == model_folders(WANTED)
    assert [download[:2] for download in hub.downloads] == WANTED
    assert "Downloading 600 MB" in hub.downloads[0][2]


@pytest.mark.parametrize("failure", [RuntimeError("CAS service error"), OSError("No space"), TimeoutError()])
def test_a_failed_download_names_the_rules(hub, failure):
    hub.failure = failure
    with pytest.raises(ResourceError, match="--model rules"):
        model_folders(WANTED)


def test_offline_the_error_names_the_rules(tmp_path):
    script = f"from textent.neural.scorer import NeuralScorer, fetch; fetch(NeuralScorer({BASE!r}))"
    empty = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), "TEXTENT_CACHE": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | empty, capture_output=True, text=True
    )
    assert "--model rules" in done.stderr.splitlines()[-1]


def test_the_pinned_labels_are_those_of_the_config():
    [folder] = model_folders([(SMALL, PINS[SMALL].revision)])
    assert tuple(json.loads((folder / "config.json").read_text())["id2label"].values()) == PINS[SMALL].labels
