import pytest

from textent.engines.coref import CorefEngine
from textent.engines.modal import ModalEngine
from textent.engines.passive import PassiveEngine
from textent.engines.syntax import SyntaxEngine

ENGINES = {engine.name: engine() for engine in (CorefEngine, ModalEngine, PassiveEngine, SyntaxEngine)}


def verdict(finding):
    """- contradicts, ? doubts, + entails, and = is neutral."""
    relations = [edit.relation for edit in finding.edits]
    if any(relation.contradicts for relation in relations):
        return "-"
    return "=" if not relations else "+" if all(relation.entails for relation in relations) else "?"


def cases(table):
    return [(line[0], *line[2:].split(" | ")) for line in map(str.strip, table.strip().splitlines())]


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("The bank will sell the mills.", "The mills will be sold by the bank."),
        ("The banks are selling the mill.", "The mill is being sold by the banks."),
        ("He has thanked them.", "They have been thanked by him."),
        ("The jury did not believe the witnesses.", "The witnesses were not believed by the jury."),
        ("The witness was not believed by the jurors.", "The jurors did not believe the witness."),
        ("The mills have been sold by the bank.", "The bank has sold the mills."),
        ("The bridge that Lee designed collapsed.", "The bridge that was designed by Lee collapsed."),
        ("The window was broken.", "Someone broke the window."),
    ],
)
def test_passive_rewrites_the_words_and_the_tree_as_a_parser_would(parsed, text, hypothesis):
    pair = parsed(text, hypothesis)
    finding = ENGINES["passive"].examine(pair)
    assert verdict(finding) == "+"
    assert str(finding.rewritten) == hypothesis
    assert [token[4:6] for token in finding.rewritten] == [token[4:6] for token in pair.hypothesis]


@pytest.mark.parametrize(
    ("text", "hypothesis", "rewritten"),
    [
        ("Ann plants the hedge.", "The hedge is admired by Ann.", "The hedge is planted by Ann."),
        ("Ann plants the hedge.", "The hedge is admired by Tom.", "The hedge is planted by Tom."),
        (
            "Ann sold the farm and left.",
            "The farm was sold by Ann.",
            "Ann sold the farm and left. The farm was sold by Ann.",
        ),
    ],
)
def test_passive_changes_only_the_voice_and_the_argument(parsed, text, hypothesis, rewritten):
    assert str(ENGINES["passive"].examine(parsed(text, hypothesis)).rewritten) == rewritten


PASSIVE = """
    = Ann plants the hedge. | The hedge is green.
    = Ann plants the hedge. | Tom plants the hedge.
    - Ann plants the hedge. | The hedge is planted by Tom.
    - The club hired the manager. | The club was hired by the manager.
    ? Ann planted a hedge. | A hedge was planted by Tom.
    ? Ann did not plant the hedge. | The hedge was not planted by Tom.
    + Thieves stole the violin. | The violin was stolen.
    + Sand is being spread on a path by a warden. | A warden is spreading sand on a path.
    + Ann Lee, the mayor, opened the pool. | The pool was opened by the mayor.
"""
SYNTAX = """
    + Tom met Ann. | Ann met Tom.
    + The court's rejection of the appeal angered him. | The court rejected the appeal.
    ? The wife of the mayor resigned. | The mayor resigned.
    ? The lawyer behind the judge fainted. | The judge fainted.
    - The book is on the table. | The table is on the book.
    ? Tom left because Ann arrived. | Ann arrived because Tom left.
    ? Tom is a former senator. | Tom is a senator.
    ? A heron watched an otter. | An otter watched a heron.
    = No old ships sank. | No ships sank.
    = The old ship did not sink. | The ship sank.
"""
MODAL = """
    + Tom does not know that the shop closed. | The shop closed.
    - Tom did not manage to open the door. | Tom opened the door.
    - The guard prevented Tom from opening the door. | Tom opened the door.
    + The shop closed. | It is possible that the shop closed.
    + Tom stopped smoking. | Tom smoked.
    ? Tom thinks that the shop closed. | The shop closed.
    ? The firm plans to build a plant. | The firm built a plant.
    ? Tom was accused of stealing the car. | Tom stole the car.
    ? If it rains, the match will be cancelled. | The match will be cancelled.
    ? If it rains, the match will be cancelled. | It rains.
    ? If the dam bursts, the old town floods. | The town floods.
    ? The shop may close. | The shop will close.
    = Even if it rains, the match will start. | The match will start.
    = The man who stole the car may confess. | The man stole the car.
"""
COREF = """
    + Tom resigned, and Ann did too. | Ann resigned.
    + After she resigned, Maria Lopez moved away. | Maria Lopez resigned.
    ? Maria Lopez met Peter Novak. He resigned. | Maria Lopez resigned.
    = The storm passed. It is likely that the port will open. | The storm is likely.
    = Maria Lopez arrived. She resigned. | She resigned.
"""


@pytest.mark.parametrize(
    ("engine", "expected", "text", "hypothesis"),
    [
        (engine, *case)
        for engine, table in {"passive": PASSIVE, "syntax": SYNTAX, "modal": MODAL, "coref": COREF}.items()
        for case in cases(table)
    ],
)
def test_each_engine_tells_its_phenomenon_apart(parsed, engine, expected, text, hypothesis):
    assert verdict(ENGINES[engine].examine(parsed(text, hypothesis))) == expected


@pytest.mark.parametrize(("reports", "expected"), [("news", "+?"), ("trust", "++"), ("doubt", "??")])
def test_reported_speech_is_trusted_as_the_setting_says(parsed, reports, expected):
    pairs = [
        parsed(f"{source} said that the bridge collapsed.", "The bridge collapsed.")
        for source in ("Police", "My uncle")
    ]
    assert "".join(verdict(ModalEngine(reports=reports).examine(pair)) for pair in pairs) == expected


@pytest.mark.parametrize(
    ("opening", "text", "hypothesis"),
    [
        ("Norway is rich.", "Many tourists visit the country.", "Many tourists visit Norway."),
        ("New Zealand is remote.", "The country sells wool.", "New Zealand sells wool."),
        (
            "The Netherlands is flat.",
            "Many tourists visit the country.",
            "Many tourists visit the Netherlands.",
        ),
        ("The United Kingdom is wet.", "This country buys tea.", "The United Kingdom buys tea."),
    ],
)
def test_a_name_replaces_a_description_with_its_article(parsed, opening, text, hypothesis):
    finding = ENGINES["coref"].examine(parsed(f"{opening} {text}", hypothesis))
    assert str(finding.rewritten) == f"{opening} {hypothesis}"


def test_coref_cites_the_sentence_of_the_antecedent_too(parsed):
    finding = ENGINES["coref"].examine(
        parsed("Maria Lopez arrived. Rain fell. She left.", "Maria Lopez left.")
    )
    assert finding.evidence == (0, 2)
    assert str(finding.rewritten) == "Maria Lopez arrived. Rain fell. Maria Lopez left."
    assert all(edit.firm for edit in finding.edits)


@pytest.mark.parametrize("name", ["syntax", "passive", "modal"])
def test_a_users_pattern_goes_to_the_engine_that_it_names(parsed, tmp_path, name):
    path = tmp_path / "mine.yaml"
    path.write_text(f"rules:\n- {{pattern: X audits Y =/> X ignores Y, probability: 0.8, engine: {name}}}\n")
    pair = parsed("The agency audited the bank.", "The agency ignored the bank.")
    findings = {other: type(engine)(rules=str(path)).examine(pair) for other, engine in ENGINES.items()}
    assert {other for other, finding in findings.items() if finding.edits} == {name}
    assert verdict(findings[name]) == "-"
    assert (findings[name].edits[0].source, findings[name].edits[0].probability) == ("mine.yaml", 0.8)
