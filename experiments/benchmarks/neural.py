"""The neural engine against plain transformers: the same model, pairs, device and process, taking turns.

python -m experiments.benchmarks.neural [rte3] [rte5] [--pairs N] [--model NAME]
python -m experiments.benchmarks.neural rte1+rte2+rte3+rte4+rte5 --device cuda

On a CPU the peer runs fp32 in batches of 16, sorted by length. On a GPU it runs fp16 in batches of 256, both
in the file's order and sorted. Tokenising is timed, but loading and the peer's sorting are not.

ONNX Runtime has no switch that holds it to AVX2. For that figure, run on such a processor, or hide the newer
instructions from the process, as a virtual machine can. The first line names what PyTorch sees.
"""

import argparse
import random
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from textent.annotation.light import LightAnnotator
from textent.cascade import Cascade
from textent.corpora.datasets import load_dataset
from textent.engines.neural.engine import NeuralEngine
from textent.labels import Label
from textent.model import Model
from textent.neural.checkpoint import find_checkpoint
from textent.neural.models import BASE
from textent.pairs import Pair


class Setup(NamedTuple):
    dtype: torch.dtype
    batch: int
    pairs_a_turn: int
    orders: tuple[str, ...]


ON_A_CPU = Setup(torch.float32, 16, 64, ("sorted",))
ON_A_GPU = Setup(torch.float16, 256, 16_384, ("in file order", "sorted"))


class PlainTransformers:
    def __init__(self, name, device="cpu", setup=ON_A_CPU):
        checkpoint = find_checkpoint(name, None, None)
        self.entailment, self.batch = checkpoint.outputs.index(0), setup.batch
        self.model = AutoModelForSequenceClassification.from_pretrained(
            checkpoint.folder(), dtype=setup.dtype
        )
        self.model.to(device)
        self.tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder())

    def by_length(self, pairs):
        return sorted(pairs, key=lambda pair: len(self.tokenizer(*pair[:2]).input_ids))

    @torch.inference_mode()
    def entailed(self, pairs):
        verdicts = []
        for start in range(0, len(pairs), self.batch):
            texts, hypotheses = zip(*(pair[:2] for pair in pairs[start : start + self.batch]), strict=True)
            inputs = self.tokenizer([*texts], [*hypotheses], padding=True, return_tensors="pt")
            logits = self.model(**inputs.to(self.model.device)).logits
            verdicts += (logits.argmax(1) == self.entailment).tolist()
        return verdicts


@contextmanager
def empty_caches():
    """Of scores and parses. Downloaded resources stay."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("textent.resources.content_cache.cache_folder", return_value=Path(folder)),
    ):
        yield


def compare(name, pairs, plain, engine, pairs_a_turn):
    model = Model(annotator=LightAnnotator(), cascade=Cascade(engines=[engine]))

    def entailed(some):
        with empty_caches():
            return [label is Label.ENTAILMENT for label in model.predict(some)]

    systems = {"plain": plain.entailed, "textent": entailed}
    verdicts, seconds = {system: [] for system in systems}, {system: np.zeros(2) for system in systems}
    for run in systems.values():
        run([Pair(f"Loading {number} is not timed.", "Nothing is timed.") for number in range(plain.batch)])
    for start in range(0, len(pairs), pairs_a_turn):
        for system, run in systems.items():
            before = np.array([time.perf_counter(), time.process_time()])
            verdicts[system] += run(pairs[start : start + pairs_a_turn])
            seconds[system] += np.array([time.perf_counter(), time.process_time()]) - before
    gold = np.array([pair.gold is Label.ENTAILMENT for pair in pairs])
    for system in systems:
        wall, cpu = len(pairs) / seconds[system]
        accuracy = np.mean(gold == verdicts[system])
        print(f"{name}: {system:7} {accuracy:7.2%} {wall:8.1f} pairs/s {cpu:8.1f} pairs/CPU-s")
    wall, cpu = seconds["plain"] / seconds["textent"]
    equal = np.mean(np.equal(*verdicts.values()))
    print(
        f"{name}: {wall:.2f}× by wall time, {cpu:.2f}× by CPU time; {equal:.2%} of verdicts equal", flush=True
    )


def main(options, setup):
    print(
        f"{options.model} on {options.device}, {torch.get_num_threads()} threads,",
        torch.backends.cpu.get_cpu_capability(),
    )
    plain = PlainTransformers(options.model, options.device, setup)
    engine = NeuralEngine(model=options.model, device=options.device)
    for names in options.sets:
        pairs = [pair for name in names.split("+") for pair in load_dataset(name).test]
        if options.pairs:
            pairs = random.Random(0).sample(pairs, options.pairs)
        for order in setup.orders:
            ordered = plain.by_length(pairs) if order == "sorted" else pairs
            compare(f"{names}, {order}", ordered, plain, engine, setup.pairs_a_turn)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["rte3", "rte5"], help="+ joins test sets into one")
    parser.add_argument("--pairs", type=int, help="a seeded sample of each")
    parser.add_argument("--model", default=BASE)
    parser.add_argument("--device", default="cpu")
    chosen = parser.parse_args()
    main(chosen, ON_A_CPU if chosen.device == "cpu" else ON_A_GPU)
