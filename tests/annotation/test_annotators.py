import random
from itertools import pairwise

import pytest

from textent.annotation import annotator as limits
from textent.annotation import spacy_parser
from textent.annotation.chunks import ChunkNumbering
from textent.annotation.light import LightAnnotator
from textent.annotation.spacy_parser import SpacyAnnotator
from textent.errors import DataError, ResourceError, SettingError
from textent.lexicon.language import SNOWBALL_LANGUAGES, Language
from textent.pairs import Pair

STORY = "Dr. Okafor doesn't own the U.S. plant, worth $3.5 million. She said: “Sell it.” Nobody did."


def test_light_splits_words_and_sentences(light):
    text = light.annotate([Pair(STORY, "x")])[0].text
    assert [token.form for token in text][:11] == "Dr. Okafor does n't own the U.S. plant , worth $".split()  # noqa: SIM905
    assert text.sentences()[1:] == ("She said: “Sell it.”", "Nobody did.")


@pytest.mark.parametrize("annotator", ["parser", "light"])
def test_annotation_keeps_every_character_of_a_line_without_markup(request, annotator):
    rng = random.Random(0)
    texts = ["".join(rng.choices("abZé9 .,'\t(中\x1b", k=rng.randint(0, 40))) for _ in range(100)]
    pairs = request.getfixturevalue(annotator).annotate([Pair(text, "x") for text in texts])
    assert [str(pair.text) for pair in pairs] == [" ".join(text.split()) for text in texts]


def test_chunks_are_numbered_as_a_dictionary_would():
    rng, numbering, expected = random.Random(1), ChunkNumbering(), {}
    for _ in range(4):
        passages = ["".join(rng.choices("abcdefg \u00a0\u3000𝒳", k=rng.randint(0, 30))) for _ in range(1500)]
        known = len(expected)
        wanted = [[expected.setdefault(chunk, len(expected)) for chunk in text.split()] for text in passages]
        offsets, numbers, fresh = numbering.number(passages)
        assert [numbers[start:end].tolist() for start, end in pairwise(offsets)] == wanted
        assert fresh == list(expected)[known:]


def test_composed_and_decomposed_accents_are_one_word(light):
    assert light.annotate([Pair("caf\u00e9", "cafe\u0301")]).equal[0]


def test_a_long_text_is_parsed_whole_into_sentences(parser):
    text = parser.annotate([Pair(" ".join(f"Ship {number} left the port." for number in range(500)), "x")])[
        0
    ].text
    assert len(text.sentences()) == 500
    assert all(text[token.head].sentence == token.sentence for token in text if token.head >= 0)


def test_a_damaged_parse_cache_is_rebuilt(parser, tmp_path, monkeypatch):
    expected = parser.annotate([Pair(STORY, "x")])[0].text.tokens
    monkeypatch.setenv("TEXTENT_CACHE", str(tmp_path))
    for _ in range(3):
        assert parser.annotate([Pair(STORY, "x")])[0].text.tokens == expected
        for path in tmp_path.glob("*.sqlite"):
            path.write_bytes(path.read_bytes()[:1000])


def test_a_full_lexicon_starts_afresh(monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_LEXICON", 10)
    annotator = LightAnnotator()
    for batch in range(5):
        pairs = annotator.annotate([Pair(" ".join(f"w{batch}x{n}" for n in range(20)), "x")])
    assert len(pairs.lexicon.words) == 21


def test_every_listed_language_has_a_stemmer():
    assert all(Language(code).stemmer.stemWord("a") for code in SNOWBALL_LANGUAGES)


def test_german_is_stemmed():
    pair = LightAnnotator(language="de").annotate([Pair("Die Häuser", "Das Haus")])[0]
    assert pair.alignment == {1: 1}


def test_unknown_language_and_missing_model_say_what_to_do():
    with pytest.raises(SettingError, match=r"Choose from: .*de"):
        LightAnnotator(language="german")
    with pytest.raises(ResourceError, match="spacy download"):
        SpacyAnnotator(language="fi", model="fi_absent_sm").annotate([Pair("a", "b")])


@pytest.mark.parametrize(
    "pair", [Pair("a " * 100_001, "b", "7"), Pair("a", "b " * 2001, "7"), Pair("a" * 2_000_000, "b", "7")]
)
def test_a_pair_past_the_limits_is_refused(parser, pair):
    with pytest.raises(DataError, match="Pair 7 is too long"):
        parser.annotate([pair])


def test_the_parses_are_those_of_spacy_with_its_default_settings(demo):
    """This fails if a release of spaCy changes what `spacy_pipeline` relies on."""
    import spacy

    from textent.annotation.spacy_pipeline import load_pipeline, run_pipeline
    from textent.resources.spacy_model import english_model_folder

    def words(documents):
        return [document.to_json() for document in documents]

    texts = [STORY, "x", "The geese were flying over wider rivers.", *(pair.text for pair in demo.train[:60])]
    folder = str(english_model_folder())
    ours, usual = load_pipeline(folder), spacy.load(folder)
    assert words(run_pipeline(ours, texts)) == words(usual.pipe(texts))
    for pipeline in (ours, usual):
        pipeline.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "BIRD", "pattern": "geese"}])
    assert words(run_pipeline(ours, texts[:3])) == words(usual.pipe(texts[:3]))


def test_a_parser_that_has_seen_too_many_words_is_dropped(parser, tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTENT_CACHE", str(tmp_path))
    parser.annotate([Pair("Ships sail.", "x")])
    assert spacy_parser._load.cache_info().currsize
    monkeypatch.setattr(spacy_parser, "_LARGEST_VOCABULARY", 10)
    assert parser.annotate([Pair("Ships sank.", "x")])[0].text[1].lemma == "sink"
    assert not spacy_parser._load.cache_info().currsize
