"""Time the algorithms, the engines and the models from Python."""

import json
import random

from experiments.benchmarks.timing import mnli, rate
from textent.app.composition import compose_model
from textent.app.configuration import CONFIG_FOLDER
from textent.builtin import NAMES, named_model, rules_model
from textent.corpora.datasets import load_dataset
from textent.pairs import Pair


def algorithms():
    pairs = load_dataset("rte3").test
    for name in sorted(path.stem for path in CONFIG_FOLDER.glob("algorithm/*.yaml")):
        model = compose_model([f"algorithm={name}"])
        annotated = model.annotator.annotate(pairs)
        rate(
            f"algorithm={name}, annotated RTE3", len(pairs), lambda m=model, a=annotated: m.cascade.measure(a)
        )


def engines():
    pairs, model = load_dataset("rte3").test, rules_model()
    alone = [
        (engine.name, compose_model([f"engine={engine.name}"]).cascade) for engine in model.cascade.engines
    ]
    for name, cascade in [*alone, ("all of them, with logic", model.cascade)]:
        fresh = [model.annotator.annotate(pairs) for _ in range(3)]
        rate(
            f"engine={name}, annotated RTE3",
            len(pairs),
            lambda c=cascade, fresh=fresh: c.decide(c.judge(c.measure(fresh.pop()))),
        )


def python():
    import textent as package

    rte3 = load_dataset("rte3")
    light = package.Classifier(annotator="light").fit(rte3.train)

    def strings(pairs):
        return json.loads(json.dumps([pair[:2] for pair in pairs]))

    seen, unseen = strings(rte3.test * 25), strings(mnli(20_000))
    rate("light overlap, RTE3 from strings, words seen before", len(seen), lambda: light.predict(seen))
    rate(
        "light overlap, MNLI from strings, words never seen",
        len(unseen),
        lambda: light.predict(unseen),
        rounds=1,
    )
    rate("light overlap, MNLI ten times over", 10 * len(unseen), lambda: light.predict(unseen * 10), rounds=1)
    for label, model in (("light overlap", light), ("rules, parses cached", package.load("rules"))):
        rate(f"{label}, one pair a call", 100, lambda m=model: [m.predict([pair]) for pair in seen[:100]])


def named():
    """A number in front of each text keeps its parse and its scores out of the caches."""
    sample = random.Random(0).sample(
        [pair for n in (1, 2, 3, 5) for pair in load_dataset(f"rte{n}").train], 200
    )
    large = compose_model(["engine=large", "annotator=light"])
    for label, model in {
        "the large model alone": large,
        **{name: named_model(name) for name in NAMES},
    }.items():
        pairs = [Pair(f"{random.randrange(10**6)}. {pair.text}", pair.hypothesis) for pair in sample]
        model.predict(pairs[:20])
        rate(
            f"{label}, unseen RTE pairs",
            len(pairs) - 20,
            lambda m=model, p=pairs: m.predict(p[20:]),
            rounds=1,
        )
