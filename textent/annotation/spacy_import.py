"""spaCy, imported without PyTorch.

Thinc imports PyTorch whenever it is installed, which costs seconds, though only spaCy's transformer
models use it. Those need a plugin package, so where that is installed the import is left alone.
"""

import sys
from importlib.util import find_spec

_hidden = "torch" not in sys.modules and not any(
    map(find_spec, ("spacy_transformers", "spacy_curated_transformers"))
)
if _hidden:
    sys.modules["torch"] = None  # type: ignore[assignment]
try:
    import spacy
finally:
    if _hidden:
        del sys.modules["torch"]

__all__ = ["spacy"]
