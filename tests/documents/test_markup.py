import random

import pytest

from textent.documents.markup import LONGEST_MARKUP, read_markup, shown_text
from textent.documents.shown import BlockKind
from textent.errors import DataError

PROSE = [
    "",
    "The ferry leaves at noon (or later).",
    "3 * 4 * 5",
    "3*4*5 is 60",
    "x < 5 and y > 2",
    "if a<b and c>d",
    "a_b_c",
    "<unk> won the <unk> cup",
    "Use the <script> tag, or List<String>.",
    "AT&T and R&D; a&copy=1",
    "They was [sic] late in [1984].",
    "list[0] and x[1] and grid[0][1].",
    "It lies in [0, 1], and the list [1, 2, 3] is sorted.",
    "handlers[i](event)",
    "1984. It was cold",
    "42. That was the answer.",
    "    an indented line",
    "# of votes",
    "> 5 mg is too much",
    "- 5 degrees is cold",
    "The plan was\nhard-wrapped at the\nmargin [sic].\n\nSo was this",
    "The plan\n- which failed - was his.",
    "``Yes,'' he said. ``No,'' she said. ` `Maybe,'' it`s `odd' and `even'.",
    "[Anna]: Hello",
    r"Open \\server\share [now]",
    "Prices* vary. Taxes* apply.",
    "about ~5 to ~10",
    "an open <!-- comment",
]
MARKED_UP = [
    ("The kit does **not** include _any_ ***batteries***.", "The kit does not include any batteries."),
    ("<p>The tank holds <b>40</b>\n   litres.</p>", "The tank holds 40 litres."),
    ("See [the *old* map](http://a.example/x_(y) 'Map') ![logo](a.png)now.", "See the old map now."),
    ("See [the map][m].\n\n[m]: https://a.example", "See the map."),
    ("Write to <ann@a.example>.", "Write to ann@a.example."),
    ("Call `f(*a*, <b>x</b>) [1]` twice.", "Call f(*a*, <b>x</b>) [1] twice."),
    (r"A \*star\* &amp; a &lt;b&gt;&#33;", "A *star* & a <b>!"),
    ("It costs ~~40~~ 50 <del>or 60</del> euros.", "It costs 50 euros."),
    (
        "Open<!-- not\n\nreally --> daily.<script>if (a<b) {\n\nshut()}</script><style>p{}</style>",
        "Open daily.",
    ),
    ('<div hidden><div>Shut.</div>Shut.</div><span style="display: none">Shut.</span>Open.', "Open."),
    ("10<sup>3</sup> m<sup>2</sup> in 1889<sup>[1]</sup>", "10^3 m2 in 1889"),
    ("# Pets\nNo dogs", "Pets.\n\nNo dogs"),
    ("\ufeff# Pets\r\n\r\n- no dogs\r\n- cats\r\n", "Pets.\n\nno dogs.\n\ncats"),
    ("Bring:\n1. a pen\n2. ink", "Bring:\n\na pen.\n\nink"),
    ("• a pen\n• ink", "a pen.\n\nink"),
    ("It is \x1b[1;31mnot\x1b[0m open.", "It is not open."),
    ("> It was\n> cold.", "It was\ncold."),
    ("<h1>Pets</h1><ul><li>no dogs<li>cats</ul>", "Pets.\n\nno dogs.\n\ncats"),
    ("<!DOCTYPE html><html><body><p>2 *a* 3<br/>b</p></body></html>", "2 *a* 3\nb"),
]
CITATIONS = [
    " [1]",
    "[1][2]",
    " [1], [2]",
    "[^2]",
    " [1, 3]",
    " [2–4]",
    "[citation needed]",
    "【4:0†source】",
    " [doc1]",
    " [Source 2]",
    " (Source 2)",
    " [cite: 1, 2]",
    " [[1]](https://a.example)",
    " [1](https://a.example)",
    " \ue200cite\ue202turn0search1\ue201",
    " :contentReference[oaicite:0]{index=0}",
]


@pytest.mark.parametrize("prose", PROSE)
def test_prose_is_unchanged(prose):
    assert shown_text(prose) == read_markup(prose).text == prose


@pytest.mark.parametrize("prose", [prose for prose in PROSE[1:] if "\n\n" not in prose])
def test_prose_is_unharmed_beside_markup(prose):
    assert shown_text(f"{prose}\n\n**Bold.**").startswith(prose.strip())


@pytest.mark.parametrize(("source", "shown"), MARKED_UP)
def test_markup_is_read_as_what_it_shows(source, shown):
    assert shown_text(source) == shown


@pytest.mark.parametrize("mark", CITATIONS)
def test_citation_marks_are_not_shown(mark):
    assert shown_text(f"They built the tower{mark}. It stands.{mark}") == "They built the tower. It stands."


@pytest.mark.parametrize(
    "source",
    [
        "| Room | Bed | Price |\n|---|---|---|\n| Blue | | **80** |",
        "<table><tr><th>Room<th>Bed<th>Price<tr><th>Blue<td><td><p>80</p></table>",
    ],
)
def test_tables_keep_their_cells(source):
    shown = read_markup(source)
    assert [(block.kind, [shown.text[a:b] for a, b in block.cells]) for block in shown.blocks] == [
        (BlockKind.TABLE_HEADER, ["Room", "Bed", "Price"]),
        (BlockKind.TABLE_ROW, ["Blue", "", "80"]),
    ]


def test_blocks_have_kinds_and_levels():
    shown = read_markup("## Kit\n\nIt has:\n\n- tools\n  - a saw\n\n```sh\nls *a*\n```")
    assert [
        (block.kind.value, block.level, shown.text[block.start : block.end]) for block in shown.blocks
    ] == [
        ("heading", 2, "Kit."),
        ("paragraph", 0, "It has:"),
        ("list item", 1, "tools."),
        ("list item", 2, "a saw."),
        ("code", 0, "ls *a*"),
    ]


def test_a_span_leads_back_to_the_source():
    source = "# Menu\n\nWe sell <i>fish</i> &amp; **chips** [1]."
    shown = read_markup(source)
    start, end = shown.source_span(shown.text.index("fish"), shown.text.index("chips") + 5)
    assert source[start:end] == "fish</i> &amp; **chips"


def test_every_character_of_random_markup_maps_to_itself():
    parts = [
        "*",
        "**",
        "_",
        "`",
        "```",
        "~~",
        "[",
        "]",
        "](a/b)",
        "[1]",
        "<b>",
        "</b>",
        "<p>",
        "</p>",
        "<td>",
    ]
    parts += ["<tr>", "<!--", "-->", "<", ">", "\n", "\n\n", "\r\n", "\t", " ", "- ", "1. ", "# ", "|", "\\"]
    parts += ["\n|-|-|\n", "<del>", "</del>", "<script>", "</script>", "ab", "c d", "é", "7", "!"]
    rng = random.Random(0)
    for _ in range(3000):
        source = "".join(rng.choices(parts, k=rng.randint(1, 25)))
        shown = read_markup(source)
        assert shown.text == shown_text(source)
        assert list(shown.starts) == sorted(shown.starts)
        for character, start, end in zip(shown.text, shown.starts, shown.ends, strict=True):
            assert start == end or character.isspace() or source[start:end] == character


@pytest.mark.parametrize(
    ("source", "cause"),
    [("<b>a</b>" * (LONGEST_MARKUP // 8 + 1), "characters"), ("> " * 99 + "deep", "too deeply")],
    ids=["long", "deep"],
)
def test_markup_past_a_limit_is_refused(source, cause):
    with pytest.raises(DataError, match=cause):
        shown_text(source)
