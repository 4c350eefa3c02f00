import json

import numpy as np
import pytest

from textent.cascade import Cascade
from textent.cli.main import main
from textent.combiners.vote import Vote
from textent.corpora.monothematic import bundled_pairs
from textent.engines.num import NumEngine
from textent.engines.time import TimeEngine
from textent.evaluation.ablation import ablate
from textent.model import Model

TRAIN = [*bundled_pairs("num", "train"), *bundled_pairs("time", "train")]
TEST = [*list(bundled_pairs("num", "test"))[:30], *list(bundled_pairs("time", "test"))[:10]]


def system(*engines):
    return Model(cascade=Cascade(engines=list(engines), combiner=Vote()))


def test_each_row_equals_a_system_trained_without_the_engine():
    ablation = ablate(system(TimeEngine(), NumEngine()), TRAIN, TEST, 3)
    for row, other, fired in zip(ablation.contributions, (NumEngine(), TimeEngine()), (5, 15), strict=True):
        model = system(other)
        model.fit(TRAIN)
        right = [label is pair.gold for label, pair in zip(model.predict(TEST), TEST, strict=True)]
        assert row.score_without == pytest.approx(np.mean(right))
        assert (row.won, row.lost) == (2 * fired, 0)
        assert (row.negative.pairs, row.negative.precision, row.doubtful.precision) == (fired, 1, None)


def test_the_command_prints_a_table_or_json(capsys):
    assert main(["ablate", "data=num", "engine=num+time", "combiner=vote"]) == 0
    assert "+100.0" in capsys.readouterr().out
    assert main(["ablate", "data=num", "engine=num", "--cross-validate", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["cross_validated"], printed["contributions"][0]["score_without"]) == (True, None)
