"""The neural engine against plain transformers: the same model, pairs, cores and process, taking turns.

python -m experiments.benchmarks.neural [rte3] [rte5] [--pairs N] [--model NAME]

ONNX Runtime has no switch that holds it to AVX2. For that figure, run on such a processor, or hide the newer
instructions from the process, as a virtual machine can. The first line names what PyTorch sees.
"""

import argparse
import random
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from textent.annotation.light import LightAnnotator
from textent.corpora.datasets import load_dataset
from textent.engines.neural.engine import DEFAULT_MODEL, NeuralEngine
from textent.labels import Label
from textent.neural.checkpoint import find_checkpoint
from textent.pairs import Pair

BATCH = 16
PAIRS_A_TURN = 4 * BATCH


class PlainTransformers:
    """fp32, in batches of 16."""

    def __init__(self, name):
        checkpoint = find_checkpoint(name, None, None)
        self.entailment = checkpoint.outputs.index(0)
        self.model = AutoModelForSequenceClassification.from_pretrained(
            checkpoint.folder(), dtype=torch.float32
        )
        self.tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder())

    def by_length(self, pairs):
        return sorted(pairs, key=lambda pair: len(self.tokenizer(*pair[:2]).input_ids))

    @torch.inference_mode()
    def entailed(self, pairs):
        verdicts = []
        for start in range(0, len(pairs), BATCH):
            texts, hypotheses = zip(*(pair[:2] for pair in pairs[start : start + BATCH]), strict=True)
            inputs = self.tokenizer([*texts], [*hypotheses], padding=True, return_tensors="pt")
            verdicts += (self.model(**inputs).logits.argmax(1) == self.entailment).tolist()
        return verdicts


@contextmanager
def empty_caches():
    """Of scores and parses. Downloaded resources stay."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("textent.resources.content_cache.cache_folder", return_value=Path(folder)),
    ):
        yield


def compare(name, pairs, plain, engine, annotator):
    def fast(some):
        with empty_caches():
            measurement = engine.measure(annotator.annotate(some))
            return (measurement.probabilities(range(len(some))).argmax(axis=1) == 0).tolist()

    systems = {"plain": plain.entailed, "fast": fast}
    verdicts, seconds = {system: [] for system in systems}, {system: np.zeros(2) for system in systems}
    for run in systems.values():
        run([Pair("Loading is not timed.", "Nothing is timed.")])
    pairs = plain.by_length(pairs)
    for start in range(0, len(pairs), PAIRS_A_TURN):
        for system, run in systems.items():
            before = np.array([time.perf_counter(), time.process_time()])
            verdicts[system] += run(pairs[start : start + PAIRS_A_TURN])
            seconds[system] += np.array([time.perf_counter(), time.process_time()]) - before
    gold = np.array([pair.gold is Label.ENTAILMENT for pair in pairs])
    for system in systems:
        wall, cpu = len(pairs) / seconds[system]
        accuracy = np.mean(gold == verdicts[system])
        print(f"{name} {system:5} {accuracy:7.2%} {wall:6.1f} pairs/s {cpu:6.1f} pairs/CPU-s")
    wall, cpu = seconds["plain"] / seconds["fast"]
    differing = np.sum(np.not_equal(*verdicts.values()))
    print(
        f"{name}: {wall:.2f}× by wall time, {cpu:.2f}× by CPU time; {differing} of {len(pairs)} differ",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["rte3", "rte5"])
    parser.add_argument("--pairs", type=int, help="a seeded sample of each test set")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    options = parser.parse_args()
    print(f"{options.model}, {torch.get_num_threads()} threads, {torch.backends.cpu.get_cpu_capability()}")
    peer, light = PlainTransformers(options.model), LightAnnotator()
    for data in options.sets:
        test = load_dataset(data).test
        sample = random.Random(0).sample(test, options.pairs or len(test))
        compare(data, sample, peer, NeuralEngine(model=options.model, device="cpu"), light)
