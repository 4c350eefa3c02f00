"""The sets that `data=NAME` stands for, and where their files are."""

from pathlib import Path
from typing import NamedTuple

from textent.corpora.monothematic import bundled_names, bundled_pairs, demo_pairs, paper_pairs
from textent.corpora.options import AUTOMATIC, ReadOptions
from textent.corpora.reading import read_pairs
from textent.corpora.rte6 import read_topics
from textent.errors import unknown_name
from textent.pairs import Pair
from textent.resources.data_folder import data_file, find_data_file

RTE_SETS = ("rte1", "rte2", "rte3", "rte4", "rte5", "rte6")

_FROM_TAC = "Ask NIST's Text Analysis Conference for it (tac.nist.gov), under its research agreement"
_FROM_SEMEVAL = "Get SICK from SemEval-2014 Task 1 (alt.qcri.org/semeval2014/task1)"
_SICK_FILES = {"train": "sick/SICK_train.txt", "test": "sick/SICK_test_annotated.txt"}
_RTE2_DEV_PAIRS = 800
_MIXED_SETS = {"demo": demo_pairs, "monothematic": paper_pairs}


class Split(NamedTuple):
    pairs: list[Pair]
    source: str
    notes: tuple[str, ...] = ()


def set_names() -> list[str]:
    return [*_MIXED_SETS, *RTE_SETS, "sick", *bundled_names()]


def named_split(name: str, split: str, ways: int | None) -> Split:
    """Return the pairs of a named set, with their source and any caveats. `split` is "train" or "test"."""
    if name in RTE_SETS:
        return _rte_split(int(name[-1]), split, ways)
    if name == "sick":
        return file_split([data_file(_SICK_FILES[split], _FROM_SEMEVAL)])
    if name not in set_names():
        raise unknown_name("data set", name, set_names())
    note = f"The {name} pairs are model-written and model-labelled: their scores do not measure accuracy."
    pairs = _MIXED_SETS[name](split) if name in _MIXED_SETS else bundled_pairs(name, split)
    return Split(pairs, f"bundled:{name}.{split}", (note,))


def file_split(paths: list[Path], options: ReadOptions = AUTOMATIC) -> Split:
    pairs = [
        pair for path in paths for pair in (read_topics(path) if path.is_dir() else read_pairs(path, options))
    ]
    return Split(pairs, ", ".join(map(str, paths)))


def _rte_split(challenge: int, split: str, ways: int | None) -> Split:
    if (challenge, split) == (4, "train"):
        if ways == 3:
            note = "RTE4 has no training set and RTE3's labels are two-way, so this trains on RTE5's dev set."
            return file_split([_rte_file(5, "dev")])._replace(notes=(note,))
        note = "RTE4 has no training set, so this trains on RTE3's dev and test sets."
        return file_split([_rte_file(3, "dev"), _rte_file(3, "test")])._replace(notes=(note,))
    if (challenge, ways) == (4, 3) and (three_way := find_data_file("rte/RTE4_test_3way.xml")):
        return file_split([three_way])
    found = file_split([_rte_file(challenge, "dev" if split == "train" else "test")])
    if (challenge, split) == (2, "train") and len(found.pairs) < _RTE2_DEV_PAIRS:
        note = (
            f"This copy of RTE2's dev set has only {len(found.pairs)} of its {_RTE2_DEV_PAIRS} pairs, "
            "like NLTK's. To train on all, save the whole set as rte/RTE2_dev.xml under TEXTENT_DATA."
        )
        return found._replace(notes=(note,))
    return found


def _rte_file(challenge: int, part: str) -> Path:
    relative = f"rte/RTE{challenge}_{part}{'' if challenge == 6 else '.xml'}"
    if challenge > 3:
        return data_file(relative, _FROM_TAC)
    if own_copy := find_data_file(relative):
        return own_copy
    from textent.resources.nltk_data import rte_folder

    return rte_folder() / f"rte{challenge}_{part}.xml"
