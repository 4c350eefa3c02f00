import os
import subprocess
import sys

import pytest

from textent.neural.models import SMALL
from textent.neural.scorer import NeuralScorer

SCORE = """
import sys
from pathlib import Path
from textent.resources import content_cache
content_cache.cache_folder = lambda: Path(sys.argv[1])
from textent.neural.models import SMALL
from textent.neural.scorer import NeuralScorer, fetch
scorer = NeuralScorer(SMALL, device="cpu")
fetch(scorer)
assert scorer.probabilities([("The ferry sank.", "A ship went down.")]).argmax() == 0
print(*sys.modules)
"""
WATCH_IMPORTS = """
import os, sys
SWITCHES = {"onnxruntime": "ORT_DISABLE_TELEMETRY", "huggingface_hub": "HF_HUB_DISABLE_TELEMETRY"}
class Watch:
    def find_spec(self, name, *_):
        if name in SWITCHES and os.environ.get(SWITCHES[name]) != "1":
            sys.exit(f"{name} would start with telemetry on")
sys.meta_path.insert(0, Watch())
"""


@pytest.fixture(autouse=True)
def score_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("textent.resources.content_cache.cache_folder", lambda: tmp_path)


def printed_by(script, *arguments, **options):
    command = [sys.executable, "-c", script, *arguments]
    return set(
        subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout.split()
    )


def test_a_new_pair_needs_no_pytorch_and_a_cached_one_nothing_heavy(tmp_path):
    new, cached = (printed_by(SCORE, tmp_path) for _ in range(2))
    assert "onnxruntime" in new
    assert not new & {"torch", "transformers"}
    assert not cached & {"torch", "transformers", "onnx", "onnxruntime", "tokenizers", "huggingface_hub"}


def test_telemetry_is_off_before_its_libraries_are_imported(tmp_path):
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    script = f"{WATCH_IMPORTS}\nfrom textent.neural.checkpoint import find_checkpoint\n"
    script += f"find_checkpoint({SMALL!r}, None, None).folder()\n{SCORE}"
    assert printed_by(script, tmp_path, env=environment) >= {"onnxruntime", "huggingface_hub"}


def test_a_score_is_the_same_in_a_batch_as_alone():
    scorer = NeuralScorer(SMALL, device="cpu")
    pairs = [(f"A {animal} is asleep.", "A pet is awake.") for animal in ("cat", "man", "dog", "fish")] * 8
    inputs = [scorer.encoder.join(*scorer.encoder.encode(pair)) for pair in pairs]
    assert len({len(one.ids) for one in inputs}) == 1
    assert scorer.run(inputs)[:4].tolist() == [scorer.run([one])[0].tolist() for one in inputs[:4]]


def test_a_pair_past_the_window_is_cut_but_never_passes_for_whole():
    scorer, pairs = NeuralScorer(SMALL), [("The ferry sank. " + "It rained. " * 200, "A ship sank.")]
    assert scorer.whole_probabilities(pairs) == [None]
    assert scorer.probabilities(pairs).sum() == pytest.approx(1, abs=1e-5)
    assert scorer.whole_probabilities(pairs) == [None]


def test_no_pairs_give_no_rows():
    assert NeuralScorer(SMALL).probabilities([]).shape == (0, 3)
