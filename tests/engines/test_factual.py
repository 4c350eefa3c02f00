import random
from datetime import date, timedelta

import pytest

from textent.engines.entity import EntityEngine
from textent.engines.num import NumEngine
from textent.engines.time import TimeEngine
from textent.errors import SettingError
from textent.pairs import Pair

ENGINES = {"num": NumEngine(), "time": TimeEngine(), "entity": EntityEngine()}


def reading(engine, pair):
    relations = [edit.relation for edit in engine.examine(pair).edits]
    if any(relation.contradicts for relation in relations):
        return "contradicts"
    if not relations:
        return "silent"
    return "entails" if all(relation.entails for relation in relations) else "doubts"


def cases(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("text", "hypothesis", "expected"),
    cases("""
    The deal is worth $2.49 billion. | The deal is worth $2.5 billion. | entails
    The deal is worth $2.49 billion. | The deal is worth $2.5 million. | contradicts
    The deal is worth $5 million. | The deal is worth €5 million. | doubts
    The bus held 98 passengers. | The bus held 100 passengers. | contradicts
    The bus held more than 40 passengers. | The bus held more than 60 passengers. | doubts
    The bus held more than 60 passengers. | The bus held more than 40 passengers. | entails
    The bus held fewer than 40 passengers. | The bus held fewer than 60 passengers. | entails
    The bus held at most 40 passengers. | The bus held 55 passengers. | contradicts
    The bus held exactly twelve passengers. | The bus held exactly 13 passengers. | contradicts
    The walk took two and a half hours. | The walk took 150 minutes. | entails
    The walk took half an hour. | The walk took 30 minutes. | entails
    The fare is 50 cents. | The fare is $0.50. | entails
    The fund holds between 2 and 3 million shares. | The fund holds more than 1.5 million shares. | entails
    The blast killed 4 soldiers and 3 civilians. | The blast killed 7 people. | entails
    The blast killed 4 people and injured 9 people. | The blast killed 9 people. | contradicts
    The blast killed 4 people and injured 9 people. | The blast injured 9 people. | silent
    The blast left 4 dead and 9 wounded. | The blast killed 9 people. | silent
    The shares fell 7 percent to $23. | The shares fell 12 percent. | contradicts
    Ann Baker, 34, was arrested. | Ann Baker is 52 years old. | contradicts
    Sixty percent of voters backed the plan. | Most voters backed the plan. | entails
    It was minus 5 degrees. | It was -5 degrees. | entails
    The farm has 40 cows. | The farm has 12 goats. | doubts
    Leeds won the match 3-1. | Leeds won the match 2-0. | contradicts
    The club did not sell 500 tickets. | The club did not sell 200 tickets. | doubts
    The club did not sell more than 200 tickets. | The club did not sell more than 500 tickets. | entails
    A dog is running. | One dog is running. | silent
    A third man joined them. | A fourth man joined them. | contradicts
    The mill closed in 1990. | The mill closed in 1995. | silent
    """),
)
def test_num(parsed, text, hypothesis, expected):
    assert reading(ENGINES["num"], parsed(text, hypothesis)) == expected


@pytest.mark.parametrize(
    ("text", "hypothesis", "expected"),
    cases("""
    The mill closed in 1990. | The mill closed in March 1990. | doubts
    The mill closed in the 1990s. | The mill closed in 1994. | doubts
    The mill closed before 1990. | The mill closed before 1980. | doubts
    The mill closed in 1990. | The mill closed before 1990. | contradicts
    The mill closed on 3/4/2010. | The mill closed on 3 April 2010. | entails
    The mill closed on 3/4/2010. | The mill closed on March 4, 2010. | entails
    The mill closed on 3/4/2010. | The mill closed on May 4, 2010. | contradicts
    The mill opened in 1950 and closed in 1990. | The mill opened in 1990. | contradicts
    The mill opened in 1950 and closed in 1990. | The mill closed in 1990. | silent
    The mill opened in 1950. | The owner died in 1990. | doubts
    She led the party from 1990 to 1998. | She led the party in 1994. | entails
    She has led the party since 1990. | She led the party in 1994. | doubts
    The mill closed yesterday. | The mill closed today. | contradicts
    The mill closed after the 1986 flood. | The flood happened in 1986. | silent
    Marie Curie (1867-1934) was a chemist. | Curie died in 1867. | contradicts
    The mill employs 1900 workers. | The mill employs 1950 workers. | silent
    The mill may close. | The mill may reopen. | silent
    The mill closed on 31 February 2001. | The mill closed on 99/99/2001. | silent
    """),
)
def test_time(parsed, text, hypothesis, expected):
    assert reading(ENGINES["time"], parsed(text, hypothesis)) == expected


@pytest.mark.parametrize(
    ("text", "hypothesis", "expected"),
    cases("""
    She lives in France. | She lives in Lyon. | doubts
    She does not live in France. | She does not live in Lyon. | entails
    She does not live in Lyon. | She does not live in France. | doubts
    He is the mayor of Lyon. | He is the mayor of France. | doubts
    He was born in Austria. | He was born in Australia. | contradicts
    He was born in South Korea. | He was born in North Korea. | contradicts
    The USGS measured the quake. | The U.S. Geological Survey measured the quake. | entails
    The army backed Moammar Kaddafi. | The army backed Muammar Qaddafi. | entails
    The jury believed Mario Rossi. | The jury believed Maria Rossi. | contradicts
    Henry VIII founded the college. | Henry VII founded the college. | contradicts
    Canberra, the capital of Australia, hosted it. | Sydney is the capital of Australia. | contradicts
    The talks took place in Geneva. | The talks took place in Vienna. | contradicts
    The jury believed Rossi. | The jury believed Maria Rossi. | entails
    Maria Rossi sang. | The crowd cheered for Peter Lang. | doubts
    Maria Rossi sang in Rome. | Rossi sang. | entails
    Maria Rossi sang in Rome. | Maria Rossi sang. | silent
    """),
)
def test_entity(parsed, text, hypothesis, expected):
    assert reading(ENGINES["entity"], parsed(text, hypothesis)) == expected


def test_bounds_agree_with_arithmetic(parser):
    draw = random.Random(0)
    bounds = {
        "more than": int.__gt__,
        "fewer than": int.__lt__,
        "at least": int.__ge__,
        "at most": int.__le__,
    }
    drawn = [(draw.randint(2, 9), draw.choice(list(bounds)), draw.randint(2, 9)) for _ in range(60)]
    pairs = [Pair(f"The port handled {n} ships.", f"The port handled {b} {m} ships.") for n, b, m in drawn]
    found = [reading(ENGINES["num"], pair) for pair in parser.annotate(pairs)]
    assert found == ["entails" if bounds[b](n, m) else "contradicts" for n, b, m in drawn]


def test_dates_agree_with_the_calendar(parser):
    draw = random.Random(0)
    orders = {"on": date.__eq__, "before": date.__lt__, "after": date.__gt__}
    pairs, expected = [], []
    for _ in range(60):
        day = date(1950, 1, 1) + timedelta(draw.randrange(25_000))
        other, word = (
            day + timedelta(draw.choice((-400, -31, -1, 0, 0, 1, 31, 400))),
            draw.choice(list(orders)),
        )
        given = day.strftime(draw.choice(("%Y-%m-%d", f"{day.day} %B %Y")))
        pairs.append(
            Pair(
                f"The port closed on {given}.",
                f"The port closed {word} {other:%B} {other.day}, {other.year}.",
            )
        )
        expected.append("entails" if orders[word](day, other) else "contradicts")
    assert [reading(ENGINES["time"], pair) for pair in parser.annotate(pairs)] == expected


def test_the_text_is_handed_on_in_the_hypothesis_s_words(parsed):
    pair = parsed("Officials said that forty-two homes burned.", "More than 40 homes burned.")
    assert (
        str(ENGINES["num"].examine(pair).rewritten).lower()
        == "officials said that more than 40 homes burned."
    )


def test_a_user_s_rule_between_names_wins(parsed, tmp_path):
    (tmp_path / "names.tsv").write_text("Norvik\tAltamira\t+\t0.8\n")
    pair = parsed("The court fined Norvik.", "The court fined Altamira.")
    (edit,) = EntityEngine(rules=f"wordnet+{tmp_path / 'names.tsv'}").examine(pair).edits
    assert (edit.relation.entails, edit.source) == (True, "names.tsv")


def test_slack_sets_the_reach_of_about(parsed):
    pair = parsed("The port handled 85 ships.", "The port handled about 100 ships.")
    assert [reading(NumEngine(slack=slack), pair) for slack in (0.1, 0.2)] == ["contradicts", "entails"]
    with pytest.raises(SettingError, match="slack"):
        NumEngine(slack=2)
