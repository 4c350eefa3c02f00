"""Accuracy on RTE3's test set against pairs a CPU-second, from the rules alone to the largest model.

python -m experiments.accuracy.against_speed

Speed is that of a loaded model on raw strings with empty caches, parsing included where a system needs it.
The systems take turns on one sample. Results go to neural_plot.json and neural_plot.png.
"""

import json
import random
import time
from pathlib import Path

from matplotlib.figure import Figure

from experiments.accuracy.neural import accuracy, model_alone
from experiments.benchmarks.neural import PlainTransformers, empty_caches
from textent.app.composition import compose_model
from textent.corpora.datasets import load_dataset
from textent.neural.models import BASE, SMALL

SAMPLE, TURNS = 96, 2
PLAIN = "DeBERTa-v3 base,\nplain transformers"
MODELS = {
    "MiniLM2 L6": "cross-encoder/nli-MiniLM2-L6-H768",
    "DeBERTa-v3 xsmall": SMALL,
    "DeBERTa-v3 base": BASE,
    "BART large": "facebook/bart-large-mnli",
}
PRESETS = ("rules", "hybrid_small", "hybrid")
COLOURS = {"preset, trained": "#1b6ca8", "engine=neural, untrained": "#d9822b", "peer": "#777777"}


def cpu_seconds(predict, pairs):
    with empty_caches():
        predict(pairs[:1])  # loads the model
    with empty_caches():
        started = time.process_time()
        predict(pairs)
        return time.process_time() - started


def measure():
    data = load_dataset("rte3")
    systems = {f"experiment={name}": compose_model([f"experiment={name}"]) for name in PRESETS}
    for model in systems.values():
        model.fit(data.train)
    kinds = dict.fromkeys(systems, "preset, trained") | dict.fromkeys(MODELS, "engine=neural, untrained")
    systems |= {title: model_alone(model=name) for title, name in MODELS.items()}
    accuracies = {title: accuracy(model, data.test) for title, model in systems.items()}
    # The full precision computes the same function as the peer, in less time.
    accuracies[PLAIN] = accuracy(model_alone(precision="full"), data.test)
    plain = PlainTransformers(BASE)
    predictors = {title: model.predict for title, model in systems.items()}
    predictors[PLAIN] = lambda pairs: plain.entailed(plain.by_length(pairs))
    seconds, sample = dict.fromkeys(predictors, 0.0), random.Random(0).sample(data.test, SAMPLE)
    for turn in range(TURNS):
        for title, predict in predictors.items():
            seconds[title] += cpu_seconds(predict, sample[turn::TURNS])
    return [
        {
            "system": title,
            "kind": kinds.get(title, "peer"),
            "accuracy": round(accuracies[title], 4),
            "speed": round(SAMPLE / seconds[title], 1),
        }
        for title in predictors
    ]


def draw(points, path):
    figure = Figure(figsize=(8, 4.8), dpi=110, layout="constrained")
    axes = figure.add_subplot(xscale="log", title="RTE3 test set")
    for kind, colour in COLOURS.items():
        some = [(point["speed"], 100 * point["accuracy"]) for point in points if point["kind"] == kind]
        axes.scatter(*zip(*some, strict=True), color=colour, label=kind, zorder=2)
    for point in points:
        above = point["kind"] != "engine=neural, untrained"
        place, offset = (point["speed"], 100 * point["accuracy"]), (0, 8 if above else -14)
        axes.annotate(point["system"], place, xytext=offset, textcoords="offset points", ha="center", size=9)
    axes.set(xlabel="pairs a CPU-second", ylabel="accuracy, %")
    axes.set_xticks([5, 10, 20, 50, 100], ["5", "10", "20", "50", "100"])
    axes.margins(0.2, 0.12)
    axes.grid(alpha=0.25)
    axes.legend(loc="lower left")
    figure.savefig(path)


if __name__ == "__main__":
    measured = measure()
    Path(__file__).with_suffix(".json").write_text(json.dumps(measured, indent=1) + "\n")
    draw(measured, Path(__file__).with_suffix(".png"))
    print(*measured, sep="\n")
