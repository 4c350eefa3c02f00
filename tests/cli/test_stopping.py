"""What `textent predict` leaves behind when it is stopped while parsing."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from textent.model import Model

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the parser forks workers only on Linux")

# Each process that parses says so and then waits, so the test decides when the run ends.
STALLED = """
import os, sys, time
os.sched_getaffinity = lambda pid: {0, 1}
from textent.annotation import spacy_parser
from textent.cli.main import main

def stall(model, texts):
    os.write(2, b"%d\\n" % os.getpid())
    time.sleep(float(os.environ["STALL_SECONDS"]))
    return {}

spacy_parser._parse, spacy_parser._load = stall, str
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture(scope="module")
def model(parser, demo, tmp_path_factory):
    trained, folder = Model(annotator=parser), tmp_path_factory.mktemp("parsing") / "model"
    trained.fit(demo.train)
    trained.save(folder)
    return folder


@pytest.fixture
def parsing(model, tmp_path):
    """Start predicting, and give the process and the id of the first one to parse."""
    started = []

    def start(*flags, stall=60):
        unseen = time.time_ns()
        rows = "".join(f"Text {unseen} {number},Claim {number}\n" for number in range(300))
        (tmp_path / "pairs.csv").write_text(f"text,hypothesis\n{rows}")
        arguments = ["predict", tmp_path / "pairs.csv", "-o", tmp_path / "out.csv", "--model", model, *flags]
        process = subprocess.Popen(
            [sys.executable, "-c", STALLED, *arguments],
            stderr=subprocess.PIPE,
            env=os.environ | {"STALL_SECONDS": str(stall)},
            start_new_session=True,
        )
        started.append(process)
        return process, int(process.stderr.readline())

    yield start
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def test_workers_end_with_a_killed_parent(parsing):
    process, worker = parsing()
    assert worker != process.pid
    process.kill()
    process.communicate(timeout=20)  # standard error closes only when the last worker has gone


def test_one_job_starts_no_workers(parsing):
    process, parser_id = parsing("--jobs", "1")
    assert parser_id == process.pid


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_termination_leaves_no_partial_file(parsing, tmp_path, jobs):
    process, _ = parsing("--jobs", jobs, stall=0.3)
    process.terminate()
    process.communicate(timeout=20)
    assert process.returncode == 128 + signal.SIGTERM
    assert [path.name for path in tmp_path.iterdir()] == ["pairs.csv"]
