"""Load a spaCy pipeline, set up to give its usual results in less time."""

import spacy
from spacy.lang.en.lemmatizer import EnglishLemmatizer
from spacy.language import Language
from thinc.api import use_ops


def load_pipeline(model: str) -> Language:
    """Return the pipeline of an installed package or a folder."""
    # NumPy multiplies matrices about twice as fast as the BLIS library that spaCy uses by default.
    with use_ops("numpy", use_blis=False):
        pipeline = spacy.load(model)
    for _, component in pipeline.pipeline:
        if isinstance(component, EnglishLemmatizer):
            # The known lemmas come as lists, which would be searched from the start for each new word.
            index = component.lookups.get_table("lemma_index", {})
            for pos, lemmas in list(index.items()):
                index[pos] = frozenset(lemmas)
    return pipeline
