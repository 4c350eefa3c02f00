import pytest

from textent.corpora.reading import read_pairs
from textent.evaluation.challenges import CHALLENGES, challenge_of


@pytest.mark.parametrize(
    ("file", "name"),
    [
        *((f"rte/RTE{number}_test.xml", f"rte{number}") for number in range(1, 6)),
        ("rte/RTE3_dev.xml", None),
        ("rte3-de/RTE3-DE-test-set-GS.xml", None),
    ],
)
def test_only_the_official_test_sets_are_challenges(data_folder, file, name):
    assert challenge_of([pair.hypothesis for pair in read_pairs(data_folder / file)]) == CHALLENGES.get(name)


@pytest.mark.parametrize(
    ("correct", "position"),
    [
        (604, "above the best"),
        (603, "level with the best"),
        (479, "above the average"),
        (400, "below the lowest"),
    ],
)
def test_position_among_the_entrants(correct, position):
    assert CHALLENGES["rte2"].position(correct / 800) == position
