"""Time and peak memory of `textent predict`, workers included, as the input grows. Linux only.

python -m experiments.benchmarks.predict [--sizes 10 20000 200000] [--modes light rules] [--json FILE]

The input is RTE3's pairs, repeated. Where no parser runs, each round has its own texts; the others reuse
the parse cache, so their figures leave out first-time parsing. Memory is the resident set size of all
the processes together.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from textent.app.composition import compose_model
from textent.corpora.datasets import load_dataset
from textent.pairs import Pair

MODES = {
    "light-no-edits": ["--model", "light", "--no-edits"],
    "light": ["--model", "light"],
    "rules": ["--model", "rules"],
}


def write_pairs(path: Path, pairs: list[Pair], size: int, distinct: bool) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "hypothesis"])
        for number, pair in enumerate(islice(cycle(pairs), size)):
            prefix = f"Round {number // len(pairs)}: " * distinct
            writer.writerow([prefix + pair.text, prefix + pair.hypothesis])


def megabytes_of(process: int) -> float:
    with suppress(OSError, TypeError):
        own = int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 2**10
        lists = Path(f"/proc/{process}/task").glob("*/children")
        return own + sum(megabytes_of(int(child)) for each in lists for child in each.read_text().split())
    return 0


def measure(arguments: list[str], folder: Path) -> dict[str, float]:
    command = [sys.executable, "-m", "textent", "predict", "pairs.csv", *arguments]
    before, started, peak = os.times(), time.perf_counter(), 0.0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes_of(process.pid))
            time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return {"seconds": time.perf_counter() - started, "cpu_seconds": cpu, "megabytes": peak}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 20_000, 200_000])
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES))
    parser.add_argument("--json", type=Path)
    args = parser.parse_args()
    dataset, results = load_dataset("rte3"), []
    pairs = dataset.train + dataset.test
    print(f"{'mode':16}{'pairs':>9}{'seconds':>9}{'CPU s':>8}{'MB':>7}{'pairs/CPU s':>13}")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        model = compose_model(["annotator=light"])
        model.fit(dataset.train)
        model.save(folder / "light")
        for mode in args.modes:
            write_pairs(folder / "pairs.csv", pairs, len(pairs), distinct=False)
            measure(MODES[mode], folder)
            for size in args.sizes:
                write_pairs(folder / "pairs.csv", pairs, size, distinct="light" in mode)
                found = measure(MODES[mode], folder)
                results.append({"mode": mode, "pairs": size, **found})
                print(
                    f"{mode:16}{size:9,}{found['seconds']:9.1f}{found['cpu_seconds']:8.1f}"
                    f"{found['megabytes']:7.0f}{size / found['cpu_seconds']:13,.0f}",
                    flush=True,
                )
    if args.json:
        args.json.write_text(json.dumps(results, indent=2), encoding="utf-8")


if __name__ == "__main__":
    main()
