"""The bundled sets, one for each phenomenon. All are model-written and model-labelled."""

from collections.abc import Iterable
from pathlib import Path

from textent.corpora.options import ReadOptions
from textent.corpora.reading import read_pairs
from textent.errors import unknown_name
from textent.pairs import Pair

PAPER_SETS = ("lex", "neg", "lex+neg", "passive")

_FOLDER = Path(__file__).parent / "bundled"
_OPTIONS = ReadOptions(format="tsv", quoting=False, encoding="utf_8")


def bundled_names() -> list[str]:
    return sorted(path.name.removesuffix(".train.tsv") for path in _FOLDER.glob("*.train.tsv"))


def bundled_pairs(name: str, split: str) -> list[Pair]:
    """Return the pairs of a bundled set. `split` is "train" or "test"."""
    if name not in (names := bundled_names()):
        raise unknown_name("bundled set", name, names)
    return list(read_pairs(_FOLDER / f"{name}.{split}.tsv", _OPTIONS))


def paper_pairs(split: str) -> list[Pair]:
    """Return the four sets that follow the paper on specialised engines. They hold no unknown pair."""
    return [pair for name in PAPER_SETS for pair in _as_task(name, bundled_pairs(name, split))]


def demo_pairs(split: str) -> list[Pair]:
    """Return the paper's sets, and pairs whose text neither entails nor contradicts the hypothesis."""
    unknown = read_pairs(_FOLDER / "unknown" / f"{split}.tsv", _OPTIONS)
    return [*paper_pairs(split), *_as_task("unsupported", unknown)]


def _as_task(name: str, pairs: Iterable[Pair]) -> list[Pair]:
    return [
        pair._replace(id=f"{name}-{number}", extra={"task": name}) for number, pair in enumerate(pairs, 1)
    ]
