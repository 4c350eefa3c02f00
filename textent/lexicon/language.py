"""What can be known about a language without a trained model."""

import unicodedata
from functools import cache, cached_property
from importlib import import_module

import numpy as np
import Stemmer

from textent import lexicon
from textent.errors import SettingError
from textent.resources.cache import cached_arrays
from textent.resources.packed_words import pack_words, unpack_words

SNOWBALL_LANGUAGES = tuple(
    "ar ca cs da de el en eo es et eu fa fi fr ga hi hu hy id it lt ne nl no pl pt ro ru sr sv ta tr yi".split()  # noqa: SIM905
)
RAREST_ZIPF = 2.0
COMMONEST_ZIPF = 8.0
_FREQUENCY_CODES = {"no": "nb", "sr": "sh"}


class Language:
    def __init__(self, code: str) -> None:
        if code not in SNOWBALL_LANGUAGES:
            raise SettingError(f"Unknown language {code!r}. Choose from: {', '.join(SNOWBALL_LANGUAGES)}.")
        self.code = code
        self.stemmer = Stemmer.Stemmer(code, 0)
        self.negations = frozenset(lexicon.lists("languages.negations").get(code, ()))
        self.hedges = frozenset(lexicon.lists("languages.hedges").get(code, ()))

    @cached_property
    def rarity(self) -> dict[str, float]:
        """Inverse document frequency in general text, from 0 to 1. A word that is absent has 1."""
        words = unpack_words(self._profile["words"])
        return dict(zip(words, self._profile["rarity"].tolist(), strict=False))

    def zipf(self, word: str) -> float:
        """Return the logarithm of how often a word occurs in a billion, and at least RAREST_ZIPF."""
        rarity = self.rarity.get(self._normalised(word).replace("’", "'").rstrip("."), 1)
        return round(COMMONEST_ZIPF - rarity * (COMMONEST_ZIPF - RAREST_ZIPF), 2)

    def _normalised(self, word: str) -> str:
        """Return the word as wordfreq lists it. English does without its import, which takes a fifth of a second."""
        if self.code == "en":
            return unicodedata.normalize("NFC", word).casefold()
        from wordfreq.preprocess import preprocess_text

        code = _FREQUENCY_CODES.get(self.code, self.code)
        return preprocess_text(word, code)  # type: ignore[arg-type]  # Its own examples pass a code.

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return frozenset(unpack_words(self._profile["stop_words"])) - self.negations

    @cached_property
    def _profile(self) -> dict[str, np.ndarray]:
        return cached_arrays(f"language-{self.code}-1", self._compile_profile)

    def _compile_profile(self) -> dict[str, np.ndarray]:
        import wordfreq

        code = _FREQUENCY_CODES.get(self.code, self.code)
        frequencies = wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}
        zipf = np.log10(np.array(list(frequencies.values()))) + 9
        common = zipf > RAREST_ZIPF
        words = [word for word, keep in zip(frequencies, common, strict=True) if keep]
        rarity = (COMMONEST_ZIPF - zipf[common]) / (COMMONEST_ZIPF - RAREST_ZIPF)
        return {
            "words": pack_words(words),
            "rarity": rarity.astype(np.float32),
            "stop_words": pack_words(self._listed_stop_words()),
        }

    def _listed_stop_words(self) -> list[str]:
        try:
            listed = import_module(f"spacy.lang.{'nb' if self.code == 'no' else self.code}.stop_words")
        except ModuleNotFoundError:
            return []
        return sorted(word.casefold() for word in listed.STOP_WORDS)


@cache
def language_for(code: str) -> Language:
    return Language(code)
