import json

import numpy as np
import pytest

from textent.search.journal import Journal, Scored, ShardStatus

IDENTITY = {"space": [["cost.idf", [False, True]]]}


@pytest.fixture
def of_format_1(tmp_path):
    scored = Scored(np.zeros((2, 1), np.uint16), np.ones((2, 2, 6)), np.ones((2, 6), bool), np.zeros(0))
    Journal(tmp_path).write("lcs-0", scored, ShardStatus(2, 1.0, done=True))
    (tmp_path / "journal.json").write_text(json.dumps({"format": 1} | IDENTITY))
    return Journal(tmp_path)


def test_format_1_resumes_where_its_scores_hold(of_format_1):
    assert "Resuming with 2 " in of_format_1.begin(IDENTITY, lambda: True)
    assert of_format_1.read("lcs-0").scores.shape == (2, 2, 6)


def test_format_1_is_kept_but_not_used_where_its_scores_do_not_hold(of_format_1, tmp_path):
    assert "starts again" in of_format_1.begin(IDENTITY, lambda: False)
    assert (of_format_1.read("lcs-0"), of_format_1.status("lcs-0").done) == (None, False)
    assert Journal(tmp_path / "format-1").read("lcs-0").scores.shape == (2, 2, 6)
    assert "Resuming with 0 " in of_format_1.begin(IDENTITY, lambda: False)
