"""Group the runs that are one system under several seeds or on several data sets, and name each system."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path

from textent.evaluation.submissions import Submission

_JOB = "job "
_DEFAULT_SEED = "0"
_NO_EFFECT_ON_VERDICTS = ("tracking", "hydra", "breakdown")

Overrides = dict[str, str]
"""Each override as it was typed, by its key."""


def short_names(sources: Sequence[str]) -> list[str]:
    """Return the last part of each path, or the whole path where that does not tell it from the others."""
    short = [Path(source).name for source in sources]
    short = [_JOB + name if name.isdigit() and len(name) < 8 else name for name in short]
    counts = Counter(short)
    return [
        name if name and counts[name] == 1 else source for name, source in zip(short, sources, strict=True)
    ]


def system_names(submissions: Sequence[Submission], datasets: Sequence[int]) -> list[str]:
    """Return a name for each submission, shared by the runs that differ only in their seed or data set.

    `datasets` numbers each one's test pairs. Runs with the same settings, seed and data stay apart, since
    something else changed between them, such as a rule file.
    """
    overrides = [_by_key(each.overrides or ()) for each in submissions]
    seeds = [each.pop("seed", "").partition("=")[2] or _DEFAULT_SEED for each in overrides]
    of_runs = [place for place, each in enumerate(submissions) if each.overrides is not None]
    naming_data = _keys_that_name_data(
        [overrides[run] for run in of_runs], [datasets[run] for run in of_runs]
    )
    overrides = [{key: each[key] for key in each if key not in naming_data} for each in overrides]
    repeats: Counter[Hashable] = Counter()
    members: dict[Hashable, list[int]] = {}
    for place, submission in enumerate(submissions):
        settings = place if submission.overrides is None else frozenset(overrides[place].values())
        repeats[settings, datasets[place], seeds[place]] += 1
        members.setdefault((settings, repeats[settings, datasets[place], seeds[place]]), []).append(place)
    differing = differing_overrides([overrides[run] for run in of_runs])
    by_settings = dict(zip(of_runs, differing, strict=True))
    names = [
        _name([submissions[place] for place in places], by_settings.get(places[0]), overrides[places[0]])
        for places in members.values()
    ]
    fallbacks = [submissions[places[0]].name for places in members.values()]
    named = zip(distinct(names, fallbacks), members.values(), strict=True)
    by_place = {place: name for name, places in named for place in places}
    return [by_place[place] for place in range(len(submissions))]


def differing_overrides(overrides: Sequence[Overrides]) -> list[str]:
    """Return, for each run, its overrides that not all the runs share."""
    counts = Counter(typed for each in overrides for typed in each.values())
    return [
        " ".join(typed for typed in each.values() if counts[typed] < len(overrides)) for each in overrides
    ]


def data_overrides(run: Submission) -> Overrides:
    return {key: typed for key, typed in _by_key(run.overrides or ()).items() if _is_about_data(key)}


def distinct(names: Sequence[str], details: Sequence[str]) -> list[str]:
    """Return the names, each that repeats followed by its detail and, if it still repeats, by a number."""
    for suffixes in (details, [str(number) for number in range(1, len(names) + 1)]):
        counts = Counter(names)
        names = [
            f"{name} ({suffix})" if counts[name] > 1 and suffix and suffix != name else name
            for name, suffix in zip(names, suffixes, strict=True)
        ]
    return list(names)


def _name(submissions: Sequence[Submission], differing: str | None, overrides: Overrides) -> str:
    """Return a system's name: its folder's if it is one run that the user named, and else its overrides."""
    own = submissions[0].name
    if differing is None or (len(submissions) == 1 and not (differing and own.startswith(_JOB))):
        return own
    return differing or " ".join(overrides.values()) or "defaults"


def _by_key(overrides: Sequence[str]) -> Overrides:
    keyed = {typed.partition("=")[0].lstrip("+"): typed for typed in overrides}
    return {key: typed for key, typed in keyed.items() if _group(key) not in _NO_EFFECT_ON_VERDICTS}


def _keys_that_name_data(overrides: Sequence[Mapping[str, str]], datasets: Sequence[int]) -> set[str]:
    """Return the keys that choose the test pairs. One that varies on the same pairs is part of the system."""
    keys = {key for each in overrides for key in each if _is_about_data(key)}
    runs = list(zip(datasets, overrides, strict=True))
    return {
        key for key in keys if len({(number, each.get(key)) for number, each in runs}) == len(set(datasets))
    }


def _is_about_data(key: str) -> bool:
    return _group(key) == "data"


def _group(key: str) -> str:
    return key.replace("/", ".").partition(".")[0]
