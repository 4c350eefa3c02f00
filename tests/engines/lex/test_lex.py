import pytest

from textent.annotation.light import LightAnnotator
from textent.edits import EPSILON, Relation
from textent.engines.lex import LexicalEngine
from textent.errors import SettingError
from textent.pairs import Pair

EQUIVALENT, FORWARD, REVERSE, NEGATION, EXCLUSION, INDEPENDENT = Relation


def changes(finding):
    return [(edit.before, edit.after, edit.relation) for edit in finding.edits]


@pytest.mark.parametrize(
    ("frame", "before", "after", "relation"),
    [
        ("The nurse parked the {} outside.", "car", "automobile", EQUIVALENT),
        ("The farmer owns a {}.", "goat", "mammal", FORWARD),
        ("The farmer owns a {}.", "mammal", "goat", REVERSE),
        ("The farmer owns no {}.", "mammal", "goat", FORWARD),
        ("The farmer owns no {}.", "goat", "mammal", REVERSE),
        ("The keeper fed the {}.", "polar bear", "animal", FORWARD),
        ("The minister {} on Friday.", "stepped down", "resigned", EQUIVALENT),
        ("The visitors {} the final.", "won", "lost", EXCLUSION),
        ("The visitors never {} the final.", "won", "lost", INDEPENDENT),
        ("The driver is {}.", "alive", "dead", NEGATION),
        ("She wore a {} coat.", "red", "green", EXCLUSION),
        ("The cat sat {} the door.", "near", "far from", EXCLUSION),
    ],
)
def test_the_relation_holds_between_the_whole_sentences(parsed, frame, before, after, relation):
    finding = LexicalEngine().examine(parsed(frame.format(before), frame.format(after)))
    assert changes(finding) == [(before, after, relation)]
    acts = relation.entails or relation.contradicts
    assert (finding.rewritten and str(finding.rewritten)) == (frame.format(after) if acts else None)


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("The dealer bought the painting from the heir.", "The heir sold the painting."),
        ("A tall guard watched the gate.", "A guard watched the short gate."),
        ("The bridge is safe.", "The bridge is unsafe."),
        ("She wore a crimson coat.", "She wore a coat."),
    ],
)
def test_words_said_of_different_things_and_negative_affixes_are_left_alone(parsed, text, hypothesis):
    assert not LexicalEngine().examine(parsed(text, hypothesis)).edits


def test_a_user_s_rule_wins_over_wordnet(parsed, tmp_path):
    (tmp_path / "own.tsv").write_text("car\tautomobile\t-\n")
    engine = LexicalEngine(rules=f"wordnet+{tmp_path / 'own.tsv'}")
    (edit,) = engine.examine(parsed("The nurse parked the car.", "The nurse parked the automobile.")).edits
    assert (edit.relation, edit.source) == (EXCLUSION, "own.tsv")


def test_a_verb_keeps_its_inflection(parsed):
    pair = parsed("The firm buys copper.", "Copper is purchased by the firm.")
    assert str(LexicalEngine().examine(pair).rewritten) == "The firm purchases copper."


def test_the_article_follows_the_new_word(parsed):
    pair = parsed("A goat escaped.", "An animal escaped.")
    assert str(LexicalEngine().examine(pair).rewritten) == "An animal escaped."


def test_only_the_named_rules_apply_and_are_priced_by_the_schema(parsed, tmp_path):
    rules = tmp_path / "own.tsv"
    rules.write_text("dye\tcolor\t+\t0.8\ndye\tbleach\t-\t0.7\n")
    engine = LexicalEngine(rules=str(rules))

    def costs(hypothesis):
        return [edit.cost for edit in engine.examine(parsed("Ann dyes the big sheet.", hypothesis)).edits]

    assert costs("Ann colours the big sheet.") == [pytest.approx(0.2 + EPSILON)]
    assert costs("Ann bleaches the big sheet.") == [pytest.approx(1.7 + 2 * EPSILON)]
    assert costs("Ann dyes the large sheet.") == []


def test_a_users_rule_is_found_anywhere_in_a_long_text(parsed, tmp_path):
    rules = tmp_path / "own.tsv"
    rules.write_text("zorbex\tmedicine\n")
    text = "After the ward closed last winter, nurses moved crates of zorbex into a cold cellar downtown."
    finding = LexicalEngine(rules=str(rules)).examine(parsed(text, "Medicine exists."))
    assert changes(finding) == [("zorbex", "Medicine", FORWARD)]


def test_it_works_without_a_parser(light):
    pair = light.annotate(
        [Pair("The visitors accepted three poodles.", "The visitors rejected three dogs.")]
    )[0]
    assert sorted(changes(LexicalEngine().examine(pair))) == [
        ("accepted", "rejected", EXCLUSION),
        ("poodles", "dogs", FORWARD),
    ]


@pytest.mark.parametrize(("article", "relation"), [("einen", FORWARD), ("keinen", REVERSE)])
def test_it_works_in_another_language_with_a_rule_file(tmp_path, article, relation):
    rules = tmp_path / "de.tsv"
    rules.write_text("pudel\thund\n")
    german, engine = LightAnnotator(language="de"), LexicalEngine(rules=str(rules))
    engine.check(german)
    pair = german.annotate([Pair(f"Eva hat {article} Pudel.", f"Eva hat {article} Hund.")])[0]
    assert changes(engine.examine(pair)) == [("Pudel", "Hund", relation)]


def test_an_impossible_probability_is_refused():
    with pytest.raises(SettingError, match="least_probability"):
        LexicalEngine(least_probability=2)
