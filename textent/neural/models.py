"""The NLI models that textent names, each pinned to one commit."""

from typing import NamedTuple

BASE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
LARGE = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
MULTILINGUAL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
SMALL = "cross-encoder/nli-deberta-v3-xsmall"
LANGUAGES = {BASE: ("en",), SMALL: ("en",), LARGE: ("en", "de", "it")}
"""The languages that each model may be used for. LARGE was trained on English, but measures well on two others."""


class Pin(NamedTuple):
    revision: str
    labels: tuple[str, ...] = ("entailment", "neutral", "contradiction")
    """The labels in its config's order. They are listed here so that a run on cached scores needs no Hub client."""


PINS = {
    BASE: Pin("6f5cf0a2b59cabb106aca4c287eed12e357e90eb"),
    LARGE: Pin("b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"),
    MULTILINGUAL: Pin("b5113eb38ab63efdd7f280f8c144ea8b13f978ce"),
    SMALL: Pin("a150876415327c80daeff35ca6f68f5ed8cf5c24", ("contradiction", "entailment", "neutral")),
}
