import pytest

from textent.errors import DataError
from textent.rules.files import read_rule_file
from textent.rules.patterns import PatternRule
from textent.rules.rule import Kind

EXPECTED = [
    ("paint", "colour", Kind.HYPERNYM, 0.8),
    ("paint", "clean", Kind.CONTRADICTION, 0.7),
    ("café", "coffee house", Kind.SYNONYM, 1),
    ("coffee house", "café", Kind.SYNONYM, 1),
]
ROWS = "paint\tcolour\t+\t0.8\nPaint\tclean\t-\t0.7\ncafé\tcoffee  house\t\t\tyes\n"
HEADER = "text\thypothesis\tsign\tprobability\tboth_ways\n"
YAML = """rules:
  - {text: paint, hypothesis: colour, sign: +, probability: 80%}
  - text: paint
    hypothesis: clean
    sign: -
    probability: 0.7
  - {text: café, hypothesis: coffee house, both_ways: true}
"""


@pytest.fixture
def read(tmp_path):
    def read_saved(content, name="mine.tsv", encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return list(read_rule_file(tmp_path / name))

    return read_saved


@pytest.mark.parametrize(
    ("content", "name", "encoding"),
    [
        (YAML, "mine.yaml", "utf-8"),
        (YAML, "mine.txt", "utf-8-sig"),
        (ROWS, "mine.tsv", "utf-8"),
        ("# my rules\n\n" + ROWS + "\t\t\n", "mine.tsv", "utf-8"),
        (("My rules\n" + HEADER + ROWS).replace("\n", "\r\n"), "mine.txt", "utf-16"),
        ((HEADER + ROWS).replace("\t", ";").replace("0.", "0,"), "mine.csv", "utf-8-sig"),
        (
            'note,Hypothesis,Text,Prob,Sign,Both ways\n"a, b",colour,paint,0.8,+,\n,clean,paint,0.7,-,\n'
            ',"coffee house",café,,,TRUE\n',
            "mine.csv",
            "utf-8",
        ),
    ],
)
def test_every_way_of_saving_gives_the_same_rules(read, content, name, encoding):
    rules = read(content, name, encoding)
    assert [(rule.text, rule.hypothesis, rule.kind, rule.probability) for rule in rules] == EXPECTED
    assert {rule.source for rule in rules} == {name}


def test_yaml_values_stay_words(read):
    rules = read("rules:\n- {text: no, hypothesis: null}\n- {text: 1.10, hypothesis: 12:30}", "r.yaml")
    assert [(rule.text, rule.hypothesis) for rule in rules] == [("no", "null"), ("1.10", "12:30")]


def test_patterns_are_told_from_phrases(read):
    pattern, phrase = read(
        "rules:\n- pattern: X buys Y => X owns Y\n- {text: X ray, hypothesis: scan}", "r.yml"
    )
    assert isinstance(pattern, PatternRule)
    assert phrase.text == "x ray"


def test_a_stray_quote_swallows_no_rule(read):
    assert len(read('5"\tfive inches\nc\td\n')) == 2
    with pytest.raises(DataError, match="line 1"):
        read('"a\tb\nc\td\n')


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("a\tb\nc\td\t?\n", "r.tsv", r"r\.tsv, line 2: the sign"),
        ("a\tb\t+\t80\n", "r.tsv", "line 1: the probability"),
        ("a\tb\t+\tnan\n", "r.tsv", "line 1: the probability"),
        (HEADER + "a\tb\n\nlonely\n", "r.tsv", "line 4: a rule needs both"),
        ("text,hypothesis,probability\na,b,0,8\n", "r.csv", "line 2: there are more cells"),
        (HEADER, "r.tsv", "holds no rules"),
        ("rules:\n- {text: a, hypothesis: b}\n- {text: a, hypotesis: b}", "r.yaml", "line 3: .*'hypotesis'"),
        ("rules:\n- {text: [a, b], hypothesis: c}", "r.yaml", "line 2: text must be a single value"),
        ("rules:\n- text: a\n  hypothesis: b\n  text: c", "r.yaml", "line 4: the key 'text' is given twice"),
        ("rules:\n- {text: a, hypothesis: b\n- x", "r.yaml", "line 2: this is not valid YAML"),
        ("rules:\n\n- pattern: X buys Y => X owns Z", "r.yaml", "line 3: .*Z is on the right only"),
        ("rule: []", "r.yaml", "must be `rules`"),
        ("rules: " + "[" * 100, "r.yaml", "nested more than"),
        (
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
            "r.yaml",
            "aliases repeat",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_errors_name_the_place_and_the_cause(read, content, name, message):
    with pytest.raises(DataError, match=message):
        read(content, name)
