import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from textent.errors import DataError
from textent.resources.text_files import read_text

WESTERN = st.text('abc ,\n"éèüßñÇ£€’“”–…°½', min_size=1).map("a = b ".__add__)


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("utf-8", st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r\ufeff"))),
        ("utf-8", WESTERN),
        ("utf-8-sig", WESTERN),
        ("utf-16", WESTERN),
        ("cp1252", WESTERN.map(" ".join)),
    ],
)
@settings(
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(data=st.data())
def test_text_comes_back_as_saved(tmp_path, encoding, texts, data):
    text = data.draw(texts)
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == text


@pytest.mark.parametrize("padding", range(65_533, 65_537))
def test_a_character_across_the_end_of_the_sample(tmp_path, padding):
    text = "a" * padding + "😀 é"
    (tmp_path / "file").write_text(text, "utf-8")
    assert read_text(tmp_path / "file") == text


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DataError, match="absent"):
        read_text(tmp_path / "absent")
