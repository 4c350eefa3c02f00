import pytest

from textent.errors import DataError, ResourceError
from textent.rules.catvar import catvar_rules
from textent.rules.rule import Kind
from textent.rules.verbocean import verbocean_rules


@pytest.fixture
def rules_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTENT_DATA", str(tmp_path))
    (tmp_path / "rules").mkdir()
    return tmp_path / "rules"


def test_verbocean_keeps_each_relation_s_direction(rules_folder):
    (rules_folder / "verbocean.unrefined.2004-05-20.txt").write_text(
        "### notice\nshout [stronger-than] say :: 12.0\nwin [opposite-of] lose :: 16.5\n"
        "wake [happens-before] rise :: 11.0\nhum [unk] sing :: 0.0\nhum [low-vol] buzz :: 0.0\n"
    )
    assert {(rule.text, rule.hypothesis, rule.kind) for rule in verbocean_rules()} == {
        ("shout", "say", Kind.HYPERNYM),
        ("win", "lose", Kind.CONTRADICTION),
        ("lose", "win", Kind.CONTRADICTION),
    }


def test_catvar_links_only_different_parts_of_speech(rules_folder):
    (rules_folder / "catvar21.signed").write_text("hire_V%3#hirer_N%1#hireling_N%1\nlone_AJ%1\n")
    assert sorted(map(str, catvar_rules())) == [
        "hire ⇒ hireling",
        "hire ⇒ hirer",
        "hireling ⇒ hire",
        "hirer ⇒ hire",
    ]


def test_a_missing_or_wrong_file_is_named(rules_folder):
    with pytest.raises(ResourceError, match="Get VerbOcean"):
        list(verbocean_rules())
    (rules_folder / "catvar21.signed").write_text("<html>Not found</html>")
    with pytest.raises(DataError, match=r"catvar21\.signed has no line"):
        list(catvar_rules())
