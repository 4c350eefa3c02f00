import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from textent.neural.checkpoint import find_checkpoint
from textent.neural.network import graph_folder, network_for
from textent.neural.scorer import NeuralScorer

PAIRS = [("a cat sat on the mat", "a cat sat"), ("dogs bark", "no"), ("x y " * 30, "birds sing"), ("a", "b")]
LABELS = ["entailment", "contradiction", "neutral"]
V3 = {
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "position_buckets": 16,
    "pos_att_type": ["p2c", "c2p"],
}


@pytest.fixture(autouse=True)
def own_graphs(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTENT_CACHE", str(tmp_path / "own"))


def logits_of(network):
    return network.logits([network.encoder.join(*network.encoder.encode(pair)) for pair in PAIRS])


@pytest.mark.parametrize("norm", ["none", "layer_norm"])
def test_the_graph_computes_what_transformers_does(toy_model, plain_probabilities, norm):
    folder = toy_model(LABELS, "deberta-v2", norm_rel_ebd=norm, **V3)
    expected = [list(row.values()) for row in plain_probabilities(folder, PAIRS)]
    scores = NeuralScorer(str(folder), precision="full", device="cpu").probabilities(PAIRS)
    np.testing.assert_allclose(scores, expected, atol=1e-5)
    assert graph_folder(find_checkpoint(str(folder), None, None), False).exists()


def test_a_graph_survives_rival_writers_damage_and_an_unwritable_cache(toy_model, monkeypatch, tmp_path):
    checkpoint = find_checkpoint(str(toy_model(LABELS, "deberta-v2", **V3)), None, None)

    def loaded_anew(_=None):
        return logits_of(network_for.__wrapped__(checkpoint, True, "cpu")).tolist()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(loaded_anew, range(2))
    assert first == second
    weights = graph_folder(checkpoint, True) / "weights.bin"
    weights.write_bytes(weights.read_bytes()[:5000])
    assert loaded_anew() == first
    (tmp_path / "file").touch()
    monkeypatch.setenv("TEXTENT_CACHE", str(tmp_path / "file"))
    assert loaded_anew() == first


def test_the_way_of_a_gpu_agrees_in_half_precision_and_halves_a_batch_that_is_too_large(
    toy_model, monkeypatch
):
    import torch

    from textent.neural.transformers_network import TransformersNetwork

    folder = toy_model(LABELS, "deberta-v2", **V3)
    full, half = (
        TransformersNetwork(folder, torch.device("cpu"), kind) for kind in (torch.float32, torch.float16)
    )
    expected, forward = logits_of(full), half._forward

    def two_at_most(batch):
        if len(batch) > 2:
            raise torch.OutOfMemoryError
        return forward(batch)

    monkeypatch.setattr(half, "_forward", two_at_most)
    inputs = [half.encoder.join(*half.encoder.encode(pair)) for pair in PAIRS]
    np.testing.assert_allclose(half.padded_logits(inputs, 1000), expected, atol=0.01)


def test_the_steps_of_a_gpu_give_each_pair_its_own_score_and_cache_it(
    toy_model, plain_probabilities, monkeypatch
):
    import torch

    from textent.neural import scorer
    from textent.neural.transformers_network import TransformersNetwork

    folder, chance = toy_model(LABELS), random.Random(0)
    words = ["a", "cat", "sat", "on", "the", "mat"]
    pairs = [tuple(" ".join(chance.choices(words, k=chance.randint(1, 9))) for _ in "TH") for _ in range(40)]
    network = TransformersNetwork(folder, torch.device("cpu"), torch.float16)
    monkeypatch.setattr(network, "logits", lambda inputs: network.padded_logits(inputs, 150))
    monkeypatch.setattr(scorer, "network_for", lambda *_: network)
    monkeypatch.setattr(scorer, "chosen_device", str)
    monkeypatch.setattr(scorer, "_PAIRS_AT_ONCE_ON_A_GPU", 16)
    scores = NeuralScorer(str(folder), device="cuda").probabilities(pairs)
    expected = [list(row.values()) for row in plain_probabilities(folder, pairs)]
    np.testing.assert_allclose(scores, expected, atol=0.002)
    assert np.ptp(scores, axis=0).max() > 0.02
    monkeypatch.setattr(scorer, "network_for", None)
    assert NeuralScorer(str(folder), device="cuda").probabilities(pairs).tolist() == scores.tolist()
