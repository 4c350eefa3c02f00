"""The rules that a `rules` setting names, from all their sources."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from textent.annotation.passage import Passage, Token
from textent.errors import DataError, unknown_name
from textent.lexicon.language import language_for
from textent.resources.cache import cached_arrays
from textent.rules import catvar, table, verbocean, wordnet
from textent.rules.files import read_rule_file
from textent.rules.patterns import PatternRule
from textent.rules.rule import Match, Rule
from textent.rules.table import WordTable

NAMED_SOURCES = ("builtin", "wordnet", "verbocean", "catvar", "none")
"""All are English, and say nothing about other languages."""
WORDNET_TABLE = f"rules-{table.VERSION}-wordnet-{wordnet.VERSION}"
"""The name under which WordNet's rules are cached."""
_READER_VERSION = 2
"""It changes whenever the same rule file would be read differently."""
_BUILTIN_FOLDER = Path(__file__).parent / "builtin"


class _Source(NamedTuple):
    table: WordTable
    patterns: tuple[PatternRule, ...] = ()


class RuleBook:
    """Where sources disagree, a user's files win, and then the source named first."""

    def __init__(self, sources: Sequence[str | Path], language: str) -> None:
        self.sources = tuple(map(str, sources))
        self.language = language_for(language)
        loaded = [_file_source(path, file_digest(path)) for path in sources if isinstance(path, Path)]
        if language == "en":
            loaded += [_named_source(name) for name in sources if isinstance(name, str)]
        self.tables = [source.table for source in loaded if len(source.table.targets)]
        self.patterns = [pattern for source in loaded for pattern in source.patterns]

    def between(self, text: Token, hypothesis: Token) -> Rule | None:
        """Return the likeliest rule between two words."""
        for source in self.tables:
            ours = source.listed_keys(text, self.language)
            theirs = ours and source.listed_keys(hypothesis, self.language)
            if theirs and (
                rules := [rule for t in ours for h in theirs if (rule := source.between(t, h, text.pos))]
            ):
                return max(rules, key=lambda rule: rule.probability)
        return None

    def phrase_matches(self, text: Passage, hypothesis: Passage) -> list[Match]:
        return [
            match
            for source in self.tables
            for match in source.phrase_matches(text, hypothesis, self.language)
        ]


def rule_sources(setting: str | Sequence[str]) -> list[str | Path]:
    """Return names and files, from a list or from a string that joins them with `+`."""
    if isinstance(setting, str):
        setting = [setting] if Path(setting).is_file() else setting.split("+")
    sources: list[str | Path] = []
    for part in setting:
        if part in NAMED_SOURCES:
            sources.append(part)
        elif (path := Path(part).expanduser()).is_file():
            sources.append(path)
        elif path.suffix or len(path.parts) > 1:
            raise DataError(f"The rule file {path} does not exist. Give its path from {Path.cwd()}.")
        else:
            raise unknown_name("rule source", part, NAMED_SOURCES, ", or the path of a YAML or TSV file")
    return sources


def rule_book(setting: str | Sequence[str], language: str = "en") -> RuleBook:
    sources = tuple(rule_sources(setting))
    return _shared_book(
        sources, language, tuple(file_digest(path) for path in sources if isinstance(path, Path))
    )


@lru_cache(maxsize=16)
def _shared_book(sources: tuple[str | Path, ...], language: str, _contents: tuple[str, ...]) -> RuleBook:
    return RuleBook(sources, language)


@lru_cache(maxsize=len(NAMED_SOURCES))
def _named_source(name: str) -> _Source:
    match name:
        case "wordnet":
            return _compiled(f"wordnet-{wordnet.VERSION}", wordnet.wordnet_rules)
        case "verbocean":
            return _compiled(
                f"verbocean-{file_digest(verbocean.verbocean_file())}", verbocean.verbocean_rules
            )
        case "catvar":
            return _compiled(f"catvar-{file_digest(catvar.catvar_file())}", catvar.catvar_rules)
        case "builtin":
            paths = sorted(_BUILTIN_FOLDER.glob("*.yaml"))
            return _from_files(paths, "builtin", "".join(map(file_digest, paths)))
    return _Source(WordTable.of(()))


@lru_cache(maxsize=16)
def _file_source(path: Path, digest: str) -> _Source:
    return _from_files([path], path.name, digest)


def _from_files(paths: Sequence[Path], source: str, digest: str) -> _Source:
    def entries() -> Iterator[Rule | PatternRule]:
        for path in paths:
            yield from read_rule_file(path)

    def compile_files() -> dict[str, np.ndarray]:
        found = list(entries())
        arrays = WordTable.of(rule for rule in found if isinstance(rule, Rule)).arrays()
        has_patterns = np.array(not all(isinstance(rule, Rule) for rule in found))
        return arrays | {"source": np.frombuffer(source.encode(), np.uint8), "has_patterns": has_patterns}

    key = hashlib.sha256(msgspec.json.encode([source, digest, _READER_VERSION])).hexdigest()[:24]
    arrays = cached_arrays(f"rules-{table.VERSION}-{key}", compile_files)
    patterns = [rule for rule in entries() if isinstance(rule, PatternRule)] if arrays["has_patterns"] else []
    return _Source(WordTable(arrays), tuple(patterns))


def _compiled(key: str, rules: Callable[[], Iterable[Rule]]) -> _Source:
    return _Source(
        WordTable(cached_arrays(f"rules-{table.VERSION}-{key}", lambda: WordTable.of(rules()).arrays()))
    )


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]
