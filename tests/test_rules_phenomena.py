"""The rules, on pairs that take several engines together. They are model-written and model-labelled."""

import pytest

from textent.engines.syntax import SyntaxEngine
from textent.labels import Label
from textent.pairs import Pair

YES, NO, UNKNOWN = Label.ENTAILMENT, Label.CONTRADICTION, Label.UNKNOWN
PHENOMENA = {
    "comparatives": [
        ("Anna is taller than Ben.", "Ben is shorter than Anna.", YES),
        ("Anna is taller than Ben.", "Ben is taller than Anna.", NO),
        ("Gold is more expensive than silver.", "Silver is less expensive than gold.", YES),
        ("Ann is richer than Tom.", "Tom is richer than Ann.", NO),
        ("Ann is taller than Tom.", "Tom is not taller than Ann.", YES),
        ("Ann is younger than Tom.", "Tom is richer than Ann.", UNKNOWN),
        ("Ann is not taller than Tom.", "Tom is not taller than Ann.", UNKNOWN),
    ],
    "negative adjectives": [
        ("The march was non-violent.", "The march was violent.", NO),
        ("The man had no home.", "The man was homeless.", YES),
        ("The man had a job.", "The man was jobless.", NO),
        ("The disease can be cured.", "The disease is incurable.", NO),
        ("The handwriting was unreadable.", "The handwriting could not be read.", YES),
    ],
    "parts of a whole": [
        ("Three of the ten samples were dirty.", "All of the samples were dirty.", UNKNOWN),
        ("Only one of the engines failed.", "Both of the engines failed.", UNKNOWN),
    ],
    "bounds": [
        ("The hike takes fewer than three hours.", "The hike takes more than five hours.", NO),
        ("The mill employs 900 weavers.", "The mill employs fewer than 500 weavers.", NO),
        ("The canal was deepened in 1921.", "The canal was deepened by 1930.", YES),
    ],
    "function words": [
        ("The letter was written by a soldier.", "The letter was written to a soldier.", UNKNOWN),
        ("He said that he had seen the van.", "He said that she had seen the van.", UNKNOWN),
        ("Daniel blamed his partner.", "Daniel blamed himself.", UNKNOWN),
        ("The boys played on the grass.", "The boys played in the grass.", YES),
    ],
    "and, or": [
        ("Applicants need a degree or a licence.", "Applicants need a degree and a licence.", UNKNOWN),
        ("Applicants need a degree and a licence.", "Applicants need a degree or a licence.", YES),
    ],
    "everyone": [
        ("Everyone on the team has a key.", "Every engineer on the team has a key.", YES),
        ("Every engineer on the team has a key.", "Everyone on the team has a key.", UNKNOWN),
    ],
    "implicatives": [
        ("The runner was too tired to finish the race.", "The runner finished the race.", NO),
        ("She was only too happy to help.", "She helped.", UNKNOWN),
        ("Tom did not manage to open the door.", "Tom did not open the door.", YES),
        ("The guard prevented Tom from opening the door.", "Tom did not open the door.", YES),
        (
            "The board's refusal to publish the report caused a scandal.",
            "The board published the report.",
            NO,
        ),
        ("The pupils were not allowed to use calculators.", "The pupils used calculators.", NO),
    ],
    "duties, forecasts and conditions": [
        ("The city spends its budget on roads.", "The city should spend its budget on roads.", UNKNOWN),
        ("If it rains, we stay.", "If it does not rain, we stay.", UNKNOWN),
        (
            "She did not know whether the train had left.",
            "She did not know that the train had left.",
            UNKNOWN,
        ),
        ("The council built a pool.", "The council will build a pool.", UNKNOWN),
        ("If the river rises, the road will close.", "If the road closes, the river will rise.", UNKNOWN),
    ],
    "wrapped clauses": [
        ("The factory polluted the river.", "It is not true that the factory polluted the river.", NO),
        ("The factory polluted the river.", "It is false that the factory polluted the river.", NO),
        ("The firm paid its taxes.", "It is not the case that the firm did not pay its taxes.", YES),
        ("Twelve people were injured.", "Twelve people were injured, officials said.", UNKNOWN),
        ("Twelve people were injured.", "Twelve people were injured, Ann Lee said.", UNKNOWN),
    ],
    "ellipsis": [
        ("Tom signed the petition, but Rachel did not.", "Rachel signed the petition.", NO),
        ("Tom signed the petition, but Rachel did not.", "Rachel did not sign the petition.", YES),
        ("Tom signed the petition, but Rachel did not.", "Tom signed the petition.", YES),
    ],
    "events that are only named": [
        ("The minister cancelled his visit to Japan.", "The minister visited Japan.", UNKNOWN),
    ],
    "patterns": [
        ("Fiat bought Chrysler.", "Fiat does not own Chrysler.", NO),
        ("Turkey has not joined the union.", "Turkey is a member of the union.", UNKNOWN),
        ("Corvex has bought Medina Labs.", "Medina Labs was sold to Corvex.", UNKNOWN),
        ("Russia opposes the sanctions.", "Russia is in favour of the sanctions.", NO),
        ("Carl Berg is the father of Otto Lind.", "Carl Berg is the son of Otto Lind.", NO),
    ],
    "roles": [
        ("Tom bought apples and Ann bought pears.", "Ann bought apples.", UNKNOWN),
        ("Tom persuaded Ann to leave.", "Tom left.", UNKNOWN),
        ("A tall man and a short woman arrived.", "A short man arrived.", UNKNOWN),
        ("Ann did not plant the hedge.", "The hedge was not planted.", UNKNOWN),
        ("The hedge was planted.", "Ann planted the hedge.", UNKNOWN),
        (
            "The mayor opened a library in the suburb.",
            "A library was opened by the mayor in the suburb.",
            YES,
        ),
    ],
    "what is not asserted": [
        ("By the time a leak is found, the cellar may be full.", "A leak was found.", UNKNOWN),
        ("Ann painted a fence for two hours.", "Ann painted a fence.", UNKNOWN),
        ("Either the pump failed or the valve leaked.", "The valve leaked.", UNKNOWN),
        ("Police did not find drugs.", "There were drugs.", UNKNOWN),
        ("The bank paid the fine.", "The bank did not appeal.", UNKNOWN),
        ("Every guest who has a key may enter.", "Every guest has a key.", UNKNOWN),
        ("Ann stayed away. Nor did she pay the fine.", "Ann paid the fine.", NO),
    ],
    "modifiers that cannot be dropped": [
        ("Rex is a small horse.", "Rex is a small animal.", UNKNOWN),
        ("Rex is a brown horse.", "Rex is a brown animal.", YES),
        ("A good pilot knows the coast.", "A pilot knows the coast.", UNKNOWN),
        ("Nine of the firm's ships are old.", "The firm has nine ships.", UNKNOWN),
    ],
    "one false part": [
        ("The board approved the merger.", "The board rejected the merger, and analysts expect a bid.", NO),
        ("The board approved the merger.", "If the board rejected the merger, analysts will worry.", UNKNOWN),
        ("Every dog that barks is small.", "Every dog that does not bark is small.", UNKNOWN),
        ("A cook in a white apron lifted a pan.", "A cook in a black apron lifted a wet pan.", UNKNOWN),
        ("Unemployment in Spain has risen again.", "Unemployment in Italy is falling.", UNKNOWN),
    ],
    "news": [
        (
            "The government of Norland refused to extradite Karl Weber.",
            "The government extradited Karl Weber.",
            NO,
        ),
        ("The firm, which employs 12,000 workers, made a loss.", "The firm employs 3,000 workers.", NO),
        (
            "The talks between the two countries ended without an agreement on the disputed border, "
            "diplomats said.",
            "The two countries reached an agreement on the border.",
            UNKNOWN,
        ),
        (
            "The spacecraft failed to reach orbit after its second stage shut down early on Monday.",
            "The spacecraft entered orbit.",
            UNKNOWN,
        ),
        (
            "The three police officers were killed by the gunman in Pittsburgh, in the second mass shooting "
            "that the country has seen in two days, the mayor told reporters outside the city hall.",
            "In Pittsburgh the police killed the gunman.",
            UNKNOWN,
        ),
    ],
}


@pytest.mark.parametrize("phenomenon", PHENOMENA)
def test_verdicts(rules, phenomenon):
    cases = PHENOMENA[phenomenon]
    labels = rules.predict([Pair(text, hypothesis) for text, hypothesis, _ in cases])
    assert [(*case[:2], label) for case, label in zip(cases, labels, strict=True)] == cases


def test_words_scattered_over_a_long_text_do_not_entail(rules):
    filler = "Nothing else happened that week. " * 6
    scattered = f"The river is wide. {filler}Rain flooded a cellar. {filler}She moved to Paris."
    together = f"{filler}The river flooded Paris. {filler}"
    pairs = [Pair(text, "A river flooded Paris.") for text in (scattered, together)]
    assert rules.predict(pairs) == [UNKNOWN, YES]


def test_the_syntax_engine_calls_its_own_patterns_builtin(parsed):
    edits = SyntaxEngine().examine(parsed("Fiat bought Chrysler.", "Fiat owns Chrysler.")).edits
    assert {edit.source for edit in edits} == {"builtin"}


def test_what_is_impossible_does_not_contradict_what_cannot_be_done(rules):
    pair = Pair("The results are impossible to reproduce.", "The results cannot be reproduced.")
    assert rules.predict([pair]) != [NO]
