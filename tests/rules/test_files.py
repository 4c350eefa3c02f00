import openpyxl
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


@pytest.mark.parametrize(
    "content",
    [
        "context,text,hypothesis,sign\nweather,hot,cold,-\n",
        "text,hypothesis,label\nhot,cold,contradiction\n",
        "Text;Hypothesis;Relation\nhot;cold;Antonym\n",
        'text,hypothesis,sign,note\nhot,cold,-,"first line\nsecond, line"\n',
        "premise,hypothesis,sign\nhot,cold,-\n",
        "lhs|rhs|sgn\nhot|cold|-\n",
        "# text\thypothesis\tsign\nhot\tcold\t-\n",
        "# one, two\n" * 50 + "hot\tcold\t-\n# three\n",
        "- {text: hot, hypothesis: cold, sign: negative}\n",
    ],
)
def test_a_table_states_only_the_rule_that_was_meant(read, content):
    assert [(rule.text, rule.hypothesis, rule.kind) for rule in read(content, "mine.txt")] == [
        ("hot", "cold", Kind.CONTRADICTION)
    ]


def test_a_header_of_two_columns_is_no_rule(read):
    assert [str(rule) for rule in read("premise,hypothesis\ndog,animal\n")] == ["dog ⇒ animal"]


def test_decimal_commas_do_not_split_rows_without_a_header(read):
    assert [rule.probability for rule in read("a;b;+;0,8\nc;d;-;0,7;no\n")] == [0.8, 0.7]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Text", "Hypothesis", "Relation", "P"], ["sofa", "couch", "synonym", 0.9]):
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    assert list(map(str, read_rule_file(tmp_path / "mine.xlsx"))) == ["sofa ⇒ couch", "couch ⇒ sofa"]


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
        (HEADER + "a\tb\n\nlonely\n", "r.tsv", "line 4: found 1 cell"),
        ("text,hypothesis,probability\na,b,0,8\n", "r.csv", "line 2: found 4 cell"),
        ("text,hypothesis,label\na,b,neutral\n", "r.csv", "line 2: the column 'label' is read as the sign"),
        ("text,hypothesis,kind\na,b,contradiction\n", "r.csv", "line 2: the column 'kind' says"),
        ("text,hypothesis,sign,label\na,b,+,contradiction\n", "r.csv", "line 2: the column 'label' says"),
        ("term,hypothesis\na,b\n", "r.csv", "no text column among 'term'"),
        ("one,other,sign\na,b,+\n", "r.csv", "no text column among 'one'"),
        ('"a\tb\nc"\td\n', "r.tsv", "line 1: a quoted text runs on"),
        (HEADER, "r.tsv", "holds no rules"),
        ("rules:\n- {text: a, hypothesis: b}\n- {text: a, hypotesis: b}", "r.yaml", "line 3: .*'hypotesis'"),
        ("rules:\n- {text: [a, b], hypothesis: c}", "r.yaml", "line 2: text must be a single value"),
        ("rules:\n- text: a\n  hypothesis: b\n  text: c", "r.yaml", "line 4: the key 'text' is given twice"),
        ("rules:\n- {text: a, hypothesis: b\n- x", "r.yaml", "line 2: this is not valid YAML"),
        ("rules:\n\n- pattern: X buys Y => X owns Z", "r.yaml", "line 3: .*Z is on the right only"),
        ("rule: []", "r.yaml", "must be `rules`"),
        ("rules: " + "[" * 100_000, "r.yaml", "nested too deeply|nesting depth"),
        (
            "- text: [&a0 [x, x]" + "".join(f", &a{n + 1} [*a{n}, *a{n}]" for n in range(60)) + "]",
            "r.yaml",
            "text must be a single value",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_errors_name_the_place_and_the_cause(read, content, name, message):
    with pytest.raises(DataError, match=message):
        read(content, name)
