"""Load and run a spaCy pipeline so that it gives its usual results in half the time."""

from typing import Any

import spacy
from spacy.lang.en.lemmatizer import EnglishLemmatizer
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import use_ops
from threadpoolctl import threadpool_limits

_ENGLISH_COMPONENTS = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]
_TRANSITION_BASED = ("parser", "ner")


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


def run_pipeline(pipeline: Language, texts: list[str]) -> list[Doc]:
    """Return the documents of one batch of texts, none of them empty."""
    # The matrices are too small to gain from threads, and other workers have the other cores.
    with threadpool_limits(1, "blas"):
        if pipeline.pipe_names != _ENGLISH_COMPONENTS:
            return list(pipeline.pipe(texts))
        documents = list(map(pipeline.make_doc, texts))
        for name in pipeline.pipe_names:
            component: Any = pipeline.get_pipe(name)
            if name in _TRANSITION_BASED and component.cfg["beam_width"] == 1:
                _apply_transitions(component, documents)
            else:
                documents = list(pipeline.pipe(documents, disable=set(pipeline.pipe_names) - {name}))
        return documents


def _apply_transitions(component: Any, documents: list[Doc]) -> None:
    """Parse, or find entities, with the steps that spaCy itself takes in training.

    Its loop for prediction takes twice as long, because it releases the interpreter lock and then takes it
    back many times for each word. These methods are undocumented, so a test compares the results.
    """
    states = unfinished = component.moves.init_batch(documents)
    scorer = component.model.predict(documents)
    while unfinished:
        unfinished = component.transition_states(unfinished, scorer.predict(unfinished))
    component.set_annotations(documents, states)
    scorer.clear_memory()
