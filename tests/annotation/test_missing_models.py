import pytest

from textent.annotation.spacy_parser import SpacyAnnotator
from textent.errors import ResourceError
from textent.pairs import Pair


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"language": "no"}, "spacy download nb_core_news_sm"),
        ({"language": "lt"}, "spacy download lt_core_news_sm"),
        ({"language": "tr"}, "publishes no model for language=tr. Use annotator=light"),
        ({"model": "models/absent"}, "neither an installed package nor a model's folder"),
    ],
)
def test_the_advice_can_be_followed(settings, advice):
    with pytest.raises(ResourceError, match=advice):
        SpacyAnnotator(**settings).annotate([Pair("a", "b")])
