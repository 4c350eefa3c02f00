import io
import json
import subprocess
import sys

import pytest


def test_the_verdict_comes_with_its_edits(command):
    status, shown = command("explain 'The farmer owns a dog.' 'The farmer owns an animal.'")
    assert status == 0
    assert "dog → animal" in shown
    assert "Verdict  entailment" in shown


def test_each_sentence_of_the_hypothesis_gets_a_verdict(command, monkeypatch):
    text = "The café opened in May. The owner likes jazz."
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-16"))))
    explained = json.loads(
        command("explain - 'The owner likes jazz. The café did not open in May.' --json")[1]
    )
    assert explained["text"] == text
    assert [
        (each["label"], [part["sentence"] for part in each["evidence"]]) for each in explained["sentences"]
    ] == [
        ("entailment", [1]),
        ("contradiction", [0]),
    ]


def test_empty_sides_are_unknown(command):
    assert "Verdict  unknown" in command("explain '' ''")[1]


def test_undecodable_bytes_are_refused(command):
    status, shown = command("explain 'caf\udce9' 'a bar'")
    assert (status, "T is not valid UTF-8" in shown) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="the parser is forked only on Linux")
def test_new_sentences_are_parsed_in_a_second_process():
    script = """
import os, sys
os.sched_getaffinity = lambda pid: {0, 1}
from textent.cli.main import main
main(["explain", f"The farmer owns {os.urandom(8).hex()} and a dog.", "The farmer owns an animal.", "--model", "rules"])
print("spacy" in sys.modules)
"""
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "dog → animal" in shown.stdout
    assert (shown.stdout.split()[-1], shown.stderr) == ("False", "")
