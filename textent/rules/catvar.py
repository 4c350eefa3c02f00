"""Rules between the forms of one word in different parts of speech, from CatVar (Habash and Dorr)."""

import re
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from textent.errors import DataError
from textent.resources.data_folder import data_file
from textent.resources.text_files import read_text
from textent.rules.rule import Kind, Rule

PROBABILITY = 0.8
_PARTS_OF_SPEECH = {"N": "NOUN", "V": "VERB", "AJ": "ADJ", "AV": "ADV"}
_MEMBER = re.compile(r"(?:^|#)([^#\s]+)_(N|V|AJ|AV)\b")


def catvar_file() -> Path:
    return data_file(
        "rules/catvar21.signed",
        "Get CatVar 2.1 (Habash and Dorr 2003) from https://github.com/nizarhabash1/catvar",
    )


def catvar_rules() -> Iterator[Rule]:
    path = catvar_file()
    clusters = [_MEMBER.findall(line) for line in read_text(path).splitlines()]
    if not any(clusters):
        raise DataError(f"{path} has no line like `sing_V%7#singer_N%3`. Unpack or replace it.")
    for members in clusters:
        # Two nouns of one cluster, such as employer and employee, name different things.
        links = (
            (word, other, pos)
            for (word, pos), (other, other_pos) in permutations(members, 2)
            if word != other and pos != other_pos
        )
        for word, other, pos in dict.fromkeys(links):
            yield Rule(
                word.lower(), other.lower(), Kind.DERIVATION, PROBABILITY, "catvar", _PARTS_OF_SPEECH[pos]
            )
