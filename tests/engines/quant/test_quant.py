import pytest

from textent.edits import Relation
from textent.engines.quant import QuantifierEngine

EQUIVALENT, FORWARD, REVERSE, NEGATION, EXCLUSION, INDEPENDENT = Relation


@pytest.mark.parametrize(
    ("text", "hypothesis", "relation"),
    [
        ("All ships sailed.", "Some ships sailed.", FORWARD),
        ("Some ships sailed.", "Most ships sailed.", REVERSE),
        ("Few ships sailed.", "Most ships sailed.", EXCLUSION),
        ("Each ship sailed.", "Every ship sailed.", EQUIVALENT),
        ("Ships sailed.", "Most ships sailed.", REVERSE),
        ("Every ship sailed.", "Every old ship sailed.", FORWARD),
        ("Every old ship sailed.", "Every ship sailed.", REVERSE),
        ("Most old ships sailed.", "Most ships sailed.", INDEPENDENT),
        ("The cook does not eat fish.", "The cook does not eat fish on Sundays.", FORWARD),
        ("The cook does not eat raw fish.", "The cook does not eat fish.", REVERSE),
        ("The cook ate rice.", "The cook ate rice or beans.", FORWARD),
        ("The cook ate rice or beans.", "The cook ate rice.", REVERSE),
        ("The cook never ate rice or beans.", "The cook never ate rice.", FORWARD),
    ],
)
def test_an_edit_counts_in_the_direction_of_its_position(parsed, text, hypothesis, relation):
    finding = QuantifierEngine().examine(parsed(text, hypothesis))
    assert [edit.relation for edit in finding.edits] == [relation]
    acts = relation.entails or relation.contradicts
    assert (finding.rewritten and str(finding.rewritten)) == (hypothesis if acts else None)


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("Every ship carried old maps.", "Every ship carried maps."),
        ("The cook does not eat fish.", "The young cook does not eat fish."),
        ("The cook does not eat fish, and the captain sings loudly.", "The captain sings."),
    ],
)
def test_upward_positions_are_left_to_other_engines(parsed, text, hypothesis):
    assert not QuantifierEngine().examine(parsed(text, hypothesis)).edits
