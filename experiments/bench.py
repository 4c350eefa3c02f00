"""Time every interface, on small and large inputs. Needs TEXTENT_DATA, and a machine that is otherwise idle.

python experiments/bench.py [PART ...]
"""

import csv
import json
import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from urllib.request import Request, urlopen

from measuring import textent

from textent.app.composition import compose_model
from textent.app.configuration import CONFIG_FOLDER
from textent.app.store import NO_TELEMETRY
from textent.builtin import NAMES, named_model, rules_model
from textent.corpora.datasets import load_dataset
from textent.corpora.options import ReadOptions
from textent.corpora.reading import read_pairs
from textent.pairs import Pair

HERE = Path(__file__).parent.resolve()
MNLI = Path(os.environ["TEXTENT_DATA"], "formats", "mnli_dev.csv").resolve()
UNTRACKED = "tracking=none"


def show(label, figure):
    print(f"{label:62}{figure}", flush=True)


def warm(label, *arguments, rounds=3):
    """The quickest of several rounds, of which the first may still fill caches."""
    cost = min(textent(*arguments) for _ in range(rounds))
    show(label, f"{cost}, first output after {cost.first_output:.2f} s")
    return cost


def cpu_seconds(work, rounds=3):
    times = []
    for _ in range(rounds):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def rate(label, pairs, work, rounds=3):
    show(label, f"{pairs / cpu_seconds(work, rounds):12,.0f} pairs a CPU-second")


def mnli(count):
    return list(islice(read_pairs(MNLI, ReadOptions(need_gold=False)), count))


def runs():
    warm("run, demo", "run", UNTRACKED)
    warm("run, RTE3", "run", "data=rte3", UNTRACKED, rounds=7)
    warm("run, RTE3, MLflow", "run", "data=rte3", rounds=5)
    warm("run, RTE3, experiment=rules", "run", "data=rte3", "experiment=rules", UNTRACKED, rounds=2)
    for tracking in (UNTRACKED, "tracking=mlflow"):
        one = warm(f"multirun of 1 job, {tracking}", "run", "-m", "annotator=light", tracking, rounds=1)
        many = warm(
            f"multirun of 24 jobs, {tracking}",
            "run",
            "-m",
            "annotator=light",
            "seed=range(24)",
            tracking,
            rounds=1,
        )
        show("  each further job, its own work included", f"{(many.seconds - one.seconds) / 23:7.2f} s")


def cold():
    empty = {"TEXTENT_CACHE": str(Path("cache").resolve()), "NUMBA_CACHE_DIR": str(Path("kernels").resolve())}
    show(
        "first run ever, RTE3: fetch, compile and parse",
        textent("run", "data=rte3", UNTRACKED, environment=empty),
    )
    compiled = {path: path.stat().st_mtime_ns for path in Path("kernels").rglob("*.nbc")}
    show("first run on RTE2: parse", textent("run", "data=rte2", UNTRACKED, environment=empty))
    again = [path for path in Path("kernels").rglob("*.nbc") if compiled.get(path) != path.stat().st_mtime_ns]
    show("  kernels compiled on the second start", f"{len(again)} of {len(compiled)}")


def searches():
    warm(
        "genetic search, RTE3, every algorithm, MLflow",
        "run",
        "-m",
        "hydra/sweeper=pygad",
        "data=rte3",
        rounds=2,
    )
    for algorithm in ("overlap", "tree"):
        arguments = ["hydra/sweeper=exhaustive", "data=rte3", f"hydra.sweeper.algorithms=[{algorithm}]"]
        cost = warm(f"exhaustive search, RTE3, {algorithm}, MLflow", "run", "-m", *arguments, rounds=1)
        show("", f"{2**18 / cost.seconds:,.0f} configurations a second")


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


def commands():
    warm("--help", "--help")
    warm("explain, sentences seen before", "explain", "No poodle barked in 2019.", "No dog barked.")
    for name in NAMES:
        texts = [f"Flight {random.random()} was not cancelled." for _ in range(3)]
        costs = [textent("explain", text, "A flight left.", "--model", name) for text in texts]
        show(f"explain --model {name}, new sentences", min(costs))
    words = " ".join(dict.fromkeys(pair.text for pair in mnli(9000))).split()[:20_000]
    warm(
        "explain, a text of 20,000 words, parse cached", "explain", " ".join(words), "The man left.", rounds=2
    )
    show(
        "explain, a new text of 20,000 words",
        textent("explain", " ".join([str(random.random()), *words]), "He left."),
    )
    for name in ("overlap", "tree"):
        textent("run", "data=sick", f"algorithm={name}", UNTRACKED, f"hydra.run.dir={name}")
    warm("run and report, SICK (9,427 pairs)", "run", "data=sick", UNTRACKED, rounds=1)
    warm("compare, two SICK runs", "compare", "overlap", "tree")


def rules():
    with Path("million.tsv").open("w", newline="") as file:
        never_cached = round(random.uniform(0.5, 1), 6)
        rows = ((f"left{number // 4}", f"right{number}", "+", never_cached) for number in range(1_000_000))
        csv.writer(file, delimiter="\t").writerows([("text", "hypothesis", "sign", "probability"), *rows])
    show("run with a million rules, first time", textent("run", "rules=million.tsv", UNTRACKED))
    show("run with a million rules, again", textent("run", "rules=million.tsv", UNTRACKED))


def served():
    textent("run", "data=rte3", "annotator=light", "tracking.store=served")
    (model,) = (path.parent for path in Path("served").rglob("MLmodel"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    line = [
        sys.executable,
        "-m",
        "mlflow",
        "models",
        "serve",
        "-m",
        model,
        "--env-manager",
        "local",
        "-p",
        str(port),
    ]
    environment = os.environ | NO_TELEMETRY
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    rows = [{"text": pair.text, "hypothesis": pair.hypothesis} for pair in mnli(2_000)] * 10

    def ask(count):
        body, started = json.dumps({"dataframe_records": rows[:count]}).encode(), time.perf_counter()
        urlopen(
            Request(f"http://127.0.0.1:{port}/invocations", body, {"Content-Type": "application/json"})
        ).read()
        return time.perf_counter() - started

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(line, env=environment, start_new_session=True, **quiet) as server:
        try:
            for _ in range(300):
                with suppress(OSError):
                    ask(1)
                    break
                time.sleep(0.2)
            for count in (10, 2_000, 20_000):
                show(
                    f"served light model, a request of {count:,} pairs",
                    f"{min(ask(count) for _ in range(2)):7.3f} s",
                )
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def scripts():
    for name in ("bench_tree.py", "bench_readers.py", "bench_predict.py", "neural_speed.py"):
        subprocess.run([sys.executable, HERE / name], check=True)


PARTS = {
    part.__name__: part
    for part in (runs, cold, searches, algorithms, engines, python, named, commands, rules, served, scripts)
}

if __name__ == "__main__":
    os.environ["TEXTENT_DATA"] = str(MNLI.parent.parent)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for chosen in sys.argv[1:] or PARTS:
            PARTS[chosen]()
