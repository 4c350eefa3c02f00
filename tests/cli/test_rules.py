import json
from pathlib import Path

import pytest

from textent.rules.entries import read_entries, write_entries

PAIRS = """id,text,hypothesis,label
both,The zorp ate a blick.,The fendle ate a quam.,entailment
spare,The zorp slept near a wug.,The fendle slept near a wug.,entailment
wrong,A tove arrived.,A borogove arrived.,unknown
open,A zorp sang.,A fendle sang.,
"""
RULES = """text,hypothesis,sign,both_ways
zorp,fendle,+,no
blick,quam,+,yes
tove,borogove,+,no
mome-rath,jubjub bird,-,yes
"""


def effects(command, pairs=PAIRS, rules=RULES):
    Path("pairs.csv").write_text(pairs)
    Path("mine.csv").write_text(rules)
    status, shown = command("rules mine.csv pairs.csv --model rules --json")
    assert status == 0, shown
    found = json.loads(shown)
    by_rule = {
        each["rule"]: (each["fired"], *([pair["id"] for pair in each[kind]] for kind in ("fixed", "broke")))
        for each in found["rules"]
    }
    return found, by_rule


def test_each_rule_gets_the_pairs_that_it_fixed_and_broke(command):
    found, by_rule = effects(command)
    assert (found["pairs"], found["right_before"], found["right_after"]) == (3, 1, 2)
    assert by_rule == {
        "zorp ⇒ fendle": (["both", "spare"], ["both", "spare"], []),
        "blick ⇔ quam": (["both"], ["both"], []),
        "tove ⇒ borogove": (["wrong"], [], ["wrong"]),
    }
    assert found["never_fired"] == ["mome-rath ⇎ jubjub bird"]


def test_a_rule_that_fires_beside_the_one_that_decides_gets_no_credit(command):
    pairs = "id,text,hypothesis,label\na,The poodle ate a blick.,The dog ate a quam.,entailment\n"
    _, by_rule = effects(command, pairs, "text,hypothesis\npoodle,dog\nblick,quam\n")
    assert by_rule == {"poodle ⇒ dog": (["a"], [], []), "blick ⇒ quam": (["a"], ["a"], [])}


def test_two_way_labels_do_not_tell_contradiction_from_unknown(command):
    pairs = "id,text,hypothesis,label\na,The door is zorpy.,The door is blicky.,not_entailment\n"
    found, by_rule = effects(command, pairs, "text,hypothesis,sign\nzorpy,blicky,-\n")
    assert (found["ways"], found["right_after"], by_rule) == (2, 1, {"zorpy ⇏ blicky": (["a"], [], [])})


def test_entries_are_written_as_they_were_read(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "- {text: 'no', hypothesis: café, sign: -, probability: 0.7, both_ways: true}\n"
        "- {text: a, hypothesis: b}\n- {text: b, hypothesis: a}\n"
        "- {pattern: X founds Y <=> X starts Y, engine: passive}\n",
        "utf-8",
    )
    entries = read_entries(tmp_path / "a.yaml")
    write_entries(tmp_path / "a.yaml", entries)
    assert list(map(str, entries)) == ["no ⇎ café", "a ⇒ b", "b ⇒ a", "X founds Y ⇔ X starts Y"]
    assert read_entries(tmp_path / "a.yaml") == entries


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.csv pairs.csv", "absent.csv"),
        ("mine.csv blind.csv", "label"),
        ("empty.yaml pairs.csv", "no rules"),
    ],
)
def test_bad_input_gets_a_message(command, arguments, message):
    files = {
        "pairs.csv": PAIRS,
        "mine.csv": RULES,
        "blind.csv": "text,hypothesis\nA b.,B.\n",
        "empty.yaml": "rules: []",
    }
    for name, content in files.items():
        Path(name).write_text(content)
    status, shown = command(f"rules {arguments} --model rules")
    assert (status, message in shown) == (1, True), shown
