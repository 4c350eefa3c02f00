"""The bundled sets, one a phenomenon. All are model-written and model-labelled."""

from pathlib import Path

from textent.corpora.options import ReadOptions
from textent.corpora.reading import read_pairs
from textent.errors import unknown_name
from textent.pairs import Pair

DEMO_SETS = ("lex", "neg", "lex+neg", "passive")

_FOLDER = Path(__file__).parent / "bundled"
_OPTIONS = ReadOptions(format="tsv", quoting=False, encoding="utf_8")


def bundled_names() -> list[str]:
    return sorted(path.name.removesuffix(".train.tsv") for path in _FOLDER.glob("*.train.tsv"))


def bundled_pairs(name: str, split: str) -> list[Pair]:
    """`split` is "train" or "test"."""
    if name not in (names := bundled_names()):
        raise unknown_name("bundled set", name, names)
    return list(read_pairs(_FOLDER / f"{name}.{split}.tsv", _OPTIONS))


def demo_pairs(split: str) -> list[Pair]:
    return [
        pair._replace(id=f"{name}-{number}", extra={"task": name})
        for name in DEMO_SETS
        for number, pair in enumerate(bundled_pairs(name, split), 1)
    ]
