"""Run textent as a user does, in a process of its own, and measure it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

EXPECTED = Path(__file__).with_name("expected.json")
TOLERANCE = 0.003
"""Two pairs in 800: the parser's arithmetic differs a little between processors."""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""
    first_output: float
    """Seconds until something was printed."""

    def __str__(self):
        return f"{self.seconds:7.2f} s {self.cpu_seconds:7.2f} CPU-s {self.megabytes:6.0f} MB"


# A child's peak memory starts from its parent's, so a small process stands between the benchmark and textent.
METER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[2:]], os.environ), 0)
open(sys.argv[1], "w").write(f"{usage.ru_utime + usage.ru_stime} {usage.ru_maxrss / 1024}")
sys.exit(status != 0)
"""


def textent(*arguments, environment=None):
    with tempfile.NamedTemporaryFile("r") as reading:
        line = [sys.executable, "-S", "-c", METER, reading.name, "-m", "textent", *map(str, arguments)]
        started = time.perf_counter()
        with subprocess.Popen(line, stdout=subprocess.PIPE, env=os.environ | (environment or {})) as process:
            process.stdout.read(1)
            first_output = time.perf_counter() - started
            process.stdout.read()
        if process.returncode:
            raise SystemExit(f"Failed: textent {' '.join(map(str, arguments))}")
        return Cost(time.perf_counter() - started, *map(float, reading.read().split()), first_output)


def run_once(*overrides):
    """The metrics of one run."""
    with tempfile.TemporaryDirectory() as folder:
        textent("run", *overrides, "tracking=none", f"hydra.run.dir={folder}")
        return json.loads(Path(folder, "metrics.json").read_text())


def search_once(*overrides):
    """search.json of a genetic search, with its winner's test accuracy and the whole process's seconds."""
    with tempfile.TemporaryDirectory() as folder:
        cost = textent(
            "run", "-m", "hydra/sweeper=pygad", *overrides, "tracking=none", f"hydra.sweep.dir={folder}"
        )
        test = json.loads(Path(folder, "best", "metrics.json").read_text())["test"]["accuracy"]
        return json.loads(Path(folder, "search.json").read_text()) | {"test": test, "seconds": cost.seconds}


def check_expected(scores):
    """A higher score fails too, since it may be a leak. With RECORD=1, store the scores instead."""
    expected = json.loads(EXPECTED.read_text()) if EXPECTED.exists() else {}
    if os.environ.get("RECORD") == "1":
        rounded = {name: round(score, 4) for name, score in scores.items()}
        EXPECTED.write_text(json.dumps(expected | rounded, indent=1, sort_keys=True) + "\n")
        return
    differing = [
        f"{name}: {score:.4f}, expected {expected[name]}"
        for name, score in scores.items()
        if name in expected and abs(score - expected[name]) > TOLERANCE
    ]
    if differing:
        raise SystemExit("\n".join(differing))
