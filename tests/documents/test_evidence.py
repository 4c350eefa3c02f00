import random

import numpy as np
import pytest

from textent.components import build, describe
from textent.documents.claims import claims_of
from textent.documents.coverage import coverage_of
from textent.documents.evidence import EvidenceSelector
from textent.documents.index import SourceIndex
from textent.documents.unsupported import unsupported_spans
from textent.errors import SettingError

FILLER = " ".join(f"Rain fell over valley {number} throughout that week." for number in range(100, 140))


def select(passages, claim, related=None, **settings):
    return EvidenceSelector(**settings).select(SourceIndex(passages), claim, related)


def quotes(passages, evidence):
    return [passages[source][start:end] for source, start, end in evidence.spans]


def marks(text, hypothesis):
    index = SourceIndex(text)
    return [
        hypothesis[start:end]
        for claim in claims_of(hypothesis)
        for start, end in unsupported_spans(claim, EvidenceSelector().select(index, claim.text))
    ]


def test_evidence_is_the_few_sentences_that_cover_the_claim():
    passages = [f"{FILLER} The museum opened in <b>1921</b>.", "", f"Ida Holm designed the museum. {FILLER}"]
    evidence = select(passages, "The museum, designed by Ida Holm, opened in 1921.")
    assert quotes(passages, evidence) == [
        "The museum opened in <b>1921</b>.",
        "Ida Holm designed the museum.",
    ]
    assert quotes(passages, select(passages, "The museum opened in 1921.")) == [
        "The museum opened in <b>1921</b>."
    ]
    assert len(evidence.excerpt.split()) <= EvidenceSelector().excerpt_words


def test_a_short_source_is_read_whole():
    evidence = select(["Pets:\nNo dogs are allowed", "Breakfast is at seven."], "Dogs are allowed.")
    assert evidence.is_whole
    assert evidence.excerpt == "Pets: No dogs are allowed. Breakfast is at seven."


@pytest.mark.parametrize(
    ("part", "claim", "needed"),
    [
        (
            "Guests may not bring:\n\n- knives\n- candles",
            "Candles are fine.",
            "Guests may not bring: candles.",
        ),
        ("| Room | Price |\n|-|-|\n| Red | 70 |\n| Blue | 80 |", "Blue costs 80.", "Room: Blue; Price: 80."),
        (
            "Ada was a poet. She taught. She died in 1934.",
            "Lea died in 1934.",
            "Ada was a poet. She taught. She died",
        ),
    ],
)
def test_even_the_shortest_excerpt_has_what_the_evidence_needs(part, claim, needed):
    assert needed in select(f"{FILLER}\n\n{part}\n\n{FILLER}", claim, excerpt_words=1).excerpt


def test_the_excerpt_has_the_title_and_the_heading():
    excerpt = select(
        f"# Hotel Nord\n\n{FILLER}\n\n## Sauna\n\n{FILLER} Entry costs 9 euros.", "Entry is 9 euros."
    ).excerpt
    assert excerpt.startswith("Hotel Nord.")
    assert "Sauna." in excerpt


def test_related_words_find_evidence_that_shares_none():
    passages = [f"{FILLER} A physician bought it. {FILLER}"]
    synonyms = {"doctor": {"physician": 0.6}}
    assert select(passages, "The doctor paid.").spans == []
    evidence = select(passages, "The doctor paid.", lambda term: synonyms.get(term, {}))
    assert quotes(passages, evidence) == ["A physician bought it."]


def test_a_model_finds_evidence_that_no_word_leads_to():
    passages = [f"{FILLER} She is afebrile. {FILLER}"]
    selector, found = EvidenceSelector(), select(passages, "The patient has a fever.")
    evidence = selector.search(
        found, lambda excerpts: np.array(["afebrile" in text for text in excerpts], float)
    )
    assert quotes(passages, evidence) == ["She is afebrile."]
    assert "afebrile" in evidence.excerpt
    assert selector.search(found, lambda excerpts: np.zeros(len(excerpts))) is found


def test_spellings_of_numbers_dates_and_names_match():
    text = "On 2016-08-25 Zoë Tchaikovsky sold 1,500 copies to three shops, up 5%."
    coverage = coverage_of(
        select(text, "Zoe Tchaikovski sold 1500 copies to 3 shops on Aug. 25th, up 5 percent.")
    )
    assert coverage.by_evidence > 0.95
    assert coverage.missing_numbers == 0


def test_coverage_tells_what_is_missing():
    coverage = coverage_of(select("Ines lives in Porto. Karl works there.", "Karl lives in Graz since 1990."))
    assert 0 < coverage.by_best_sentence < coverage.by_source < 1
    assert (coverage.missing_numbers, coverage.missing_names) == (1, 1)


@pytest.mark.parametrize(
    ("text", "hypothesis", "expected"),
    [
        ("The city opened the bridge on Monday.", "The city painted the bridge on Monday.", ["painted"]),
        ("<p>The tank holds <b>40</b> litres.</p>", "The *tank* holds **60** litres [1].", ["60"]),
        ("A man plays a guitar.", "A woman plays a piano.", ["A woman", "a piano"]),
        (
            f"{FILLER} Ida Holm joined the choir.",
            "In March 1999, Ida Holm joined the choir.",
            ["In March 1999"],
        ),
        ("The kit does not include batteries.", "The kit includes batteries.", []),
        ("", "Otters sleep.", ["Otters sleep"]),
    ],
)
def test_unsupported_words(text, hypothesis, expected):
    assert marks(text, hypothesis) == expected


def test_offsets_stay_inside_random_texts():
    parts = [
        "She ",
        "It ",
        "Ann ",
        "was ",
        "the ",
        "cats ",
        "7 ",
        ". ",
        ":",
        "\n",
        "\n\n",
        "- ",
        "# ",
        "**",
        "|",
    ]
    parts += ["\n|-|-|\n", "<td>", "<li>", "[1]", "?", "é", "\u0301", "&amp;", "in ", ", ", "👍", "%"]
    rng = random.Random(0)
    for _ in range(400):
        *passages, hypothesis = (
            "".join(rng.choices(parts, k=rng.randrange(20))) for _ in range(rng.randint(1, 3))
        )
        index = SourceIndex(passages)
        for claim in claims_of(hypothesis):
            evidence = EvidenceSelector(excerpt_words=5).select(index, claim.text)
            assert all(0 <= start < end <= len(passages[source]) for source, start, end in evidence.spans)
            assert np.isfinite(coverage_of(evidence)).all()
            for start, end in unsupported_spans(claim, evidence):
                assert 0 <= claim.span.start <= start < end <= claim.span.end <= len(hypothesis)


def test_settings_go_to_plain_data_and_back():
    selector = EvidenceSelector(most_sentences=1, weights={"size": -1.0})
    assert build(describe(selector), EvidenceSelector) == selector


@pytest.mark.parametrize("settings", [{"excerpt_words": 0}, {"candidates": 99}, {"weights": {"sise": 1.0}}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(SettingError):
        EvidenceSelector(**settings)
