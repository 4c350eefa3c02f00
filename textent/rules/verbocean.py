"""Rules between verbs from VerbOcean (Chklovski and Pantel), which were mined from the web and are noisy."""

import re
from collections.abc import Iterator
from pathlib import Path

from textent.errors import DataError
from textent.resources.data_folder import data_file
from textent.resources.text_files import read_text
from textent.rules.rule import Kind, Rule

_RELATIONS = {
    "similar": (Kind.SYNONYM, 0.7),
    "stronger-than": (Kind.HYPERNYM, 0.8),
    "opposite-of": (Kind.CONTRADICTION, 0.7),
    "can-result-in": (Kind.HYPERNYM, 0.55),
}
"""Each relation's kind, and its probability at full strength. `happens-before` implies nothing, so is left out."""
_FULL_STRENGTH = 16.0
_ENTRY = re.compile(r"^(\S+) \[([a-z-]+)\] (\S+) :: (\d+(?:\.\d+)?)", re.MULTILINE)


def verbocean_file() -> Path:
    return data_file(
        "rules/verbocean.unrefined.2004-05-20.txt",
        "Get VerbOcean (Chklovski and Pantel 2004) from https://demo.patrickpantel.com/demos/verbocean/",
    )


def verbocean_rules() -> Iterator[Rule]:
    path = verbocean_file()
    entries = _ENTRY.findall(read_text(path))
    if not entries:
        raise DataError(f"{path} has no line like `slay [stronger-than] hurt :: 12.5`. Unpack or replace it.")
    for text, relation, hypothesis, strength in entries:
        if relation in _RELATIONS:
            kind, most = _RELATIONS[relation]
            probability = round(most * min(float(strength) / _FULL_STRENGTH, 1) ** 0.5, 2)
            yield Rule(text, hypothesis, kind, probability, "verbocean", "VERB")
            if kind is not Kind.HYPERNYM:
                yield Rule(hypothesis, text, kind, probability, "verbocean", "VERB")
