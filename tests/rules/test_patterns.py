import pytest

from textent.analysis.patterns import matches
from textent.errors import DataError
from textent.rules.patterns import PatternRule, is_pattern

OWNS = "X acquires Y => X owns Y"
VOICE = "V(nsubj: X, dobj: Y) <=> V(nsubjpass: Y, agent: by(pobj: X))"
OTHER_AGENT = "V(nsubj: X, dobj: Y) =/> V(nsubjpass: Y, agent: by(pobj: Z))"


@pytest.mark.parametrize(
    ("pattern", "text", "hypothesis", "words"),
    [
        (OWNS, "The bank acquired the mill.", "The bank owns the mill.", ("acquired", "owns")),
        (
            OWNS,
            "The mill, which was acquired by the bank, grew.",
            "The bank owns the mill.",
            ("acquired", "owns"),
        ),
        (OWNS, "The bank acquired the mill.", "The mill owns the bank.", None),
        (OWNS, "The bank acquired the mill.", "The bank owns the farm.", None),
        (OWNS, "The bank owns the mill.", "The bank acquired the mill.", None),
        (
            "X takes over Y => X owns Y",
            "Fiat took over Chrysler.",
            "Fiat owns Chrysler.",
            ("took over", "owns"),
        ),
        (
            "X founds Y <=> X is the founder of Y",
            "Ann Lee, the founder of the clinic, retired.",
            "Ann Lee founded the clinic.",
            ("founder of", "founded"),
        ),
        (
            "X is born in Y => X comes from Y",
            "The poet was born in Cork.",
            "The poet comes from Cork.",
            ("born in", "comes from"),
        ),
        (VOICE, "The gate was opened by Ann.", "Ann opened the gate.", ("opened by", "opened")),
        (OTHER_AGENT, "Ann opened the gate.", "The gate was opened by Tom.", ("opened", "opened by")),
        (OTHER_AGENT, "Ann opened the gate.", "The gate was opened by Ann.", None),
    ],
)
def test_a_pattern_matches_where_its_variables_agree(parsed, pattern, text, hypothesis, words):
    pair = parsed(text, hypothesis)
    rule = PatternRule.parse({"pattern": pattern}, "mine.yaml")
    found = [
        (pair.text.phrase(match.text_positions), pair.hypothesis.phrase(match.hypothesis_positions))
        for match in matches(rule, pair.text, pair.hypothesis)
    ]
    assert found == ([words] if words else [])
    assert not words or rule.text_lemmas <= pair.text.positions_by_lemma.keys()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"pattern": "X acquires Y"}, "one arrow"),
        ({"pattern": "X acquires Y => X owns Z"}, "Z is on the right only"),
        ({"pattern": "X sleeps => Y rests"}, "share no variable"),
        ({"pattern": "buy(subjekt: X) => own(subject: X)"}, "unknown role 'subjekt'"),
        ({"pattern": "buy(subject: X => own(subject: X)"}, "has nothing where"),
        ({"pattern": "acquires X => owns X"}, "Begin a clause with a variable"),
        ({"pattern": "X is the => X owns"}, "no noun"),
        ({"pattern": OWNS, "engine": "lex"}, "engine must be"),
        ({"pattern": OWNS, "weight": "2"}, "no key 'weight'"),
        ({"pattern": "a(object: " * 500 + "X" + ")" * 500 + " => X rests"}, "at most"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(entry, cause):
    with pytest.raises(DataError, match=cause):
        PatternRule.parse(entry, "mine.yaml")


def test_a_capital_letter_alone_does_not_make_a_pattern():
    assert is_pattern({"text": "X buys Y", "hypothesis": "X owns Y"})
    assert not is_pattern({"text": "X-ray", "hypothesis": "X-ray image"})
    assert not is_pattern({"text": "vitamin C", "hypothesis": "C"})
