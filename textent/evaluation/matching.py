"""Match a system's answers to the gold pairs."""

import logging
from collections import Counter, defaultdict, deque
from collections.abc import Sequence

from textent.corpora.normalising import without_punctuation
from textent.errors import DataError
from textent.evaluation.pair_keys import Keys, shared_keys
from textent.evaluation.submissions import Answer, Submission
from textent.labels import Label
from textent.pairs import Pair

_IDS_NAMED = 5

log = logging.getLogger(__name__)


def verdicts_on(gold: Sequence[Pair], submission: Submission) -> list[Label]:
    """Return the system's verdict on each labelled gold pair, in their order. Unlabelled pairs need none."""
    if keys := shared_keys(gold, submission):
        matched = _by_id(gold, submission, keys)
    else:
        matched = _by_wording(gold, submission) or _by_line(gold, submission)
    _check_same_pairs(matched, submission.name)
    return [answer.label for pair, answer in matched if pair.gold is not None]


def _by_wording(gold: Sequence[Pair], submission: Submission) -> list[tuple[Pair, Answer]] | None:
    """Match answers without ids by their texts and hypotheses. Return None if those are absent or differ."""
    answers = submission.answers
    has_texts = all(pair.text for pair in gold) and all(each.text for each in answers)

    def key(item: Pair | Answer) -> tuple[str, str]:
        return without_punctuation(item.text) if has_texts else "", without_punctuation(item.hypothesis)

    answer_keys = list(map(key, answers))
    if not any(map(any, answer_keys)):
        return None
    gold_keys = list(map(key, gold))
    if gold_keys == answer_keys:
        return list(zip(gold, answers, strict=True))
    if Counter(gold_keys) != Counter(answer_keys):
        return None
    by_key = dict(zip(answer_keys, answers, strict=True))
    if any(by_key[name].label is not each.label for name, each in zip(answer_keys, answers, strict=True)):
        raise DataError(
            f"{submission.name} has no ids, its order differs from the gold pairs', and it gives identical pairs "
            "different verdicts. Add an id column."
        )
    return [(pair, by_key[name]) for pair, name in zip(gold, gold_keys, strict=True)]


def _by_line(gold: Sequence[Pair], submission: Submission) -> list[tuple[Pair, Answer]]:
    if len(submission.answers) != len(gold):
        raise DataError(
            f"{submission.name} has no ids, and {len(submission.answers):,} predictions for {len(gold):,} "
            "gold pairs. Give one for each pair, in order, or name the id column with --id-column."
        )
    log.warning(
        "%s has no ids, so its predictions are taken to be in the gold pairs' order.", submission.name
    )
    return list(zip(gold, submission.answers, strict=True))


def _by_id(gold: Sequence[Pair], submission: Submission, keys: Keys) -> list[tuple[Pair, Answer]]:
    answers, counts = submission.answers, Counter(keys.gold)
    if keys.gold == keys.answers and not any(each.hypothesis for each in answers):
        return list(zip(gold, answers, strict=True))
    by_key = dict(zip(keys.answers, answers, strict=True))
    if len(by_key) == len(answers) == len(gold) and by_key.keys() == counts.keys():
        return list(zip(gold, map(by_key.__getitem__, keys.gold), strict=True))
    keyed_gold, keyed_answers = (
        list(zip(keys.gold, gold, strict=True)),
        list(zip(keys.answers, answers, strict=True)),
    )
    repeated = {key for key, count in counts.items() if count > 1}
    worded = all(each.hypothesis for key, each in keyed_answers if key in repeated)
    worded = worded and all(pair.hypothesis for key, pair in keyed_gold if key in repeated)

    def full_key(key: str, hypothesis: str) -> tuple[str, str]:
        return key, without_punctuation(hypothesis) if worded and key in repeated else ""

    waiting: dict[tuple[str, str], deque[Answer]] = defaultdict(deque)
    for key, answer in keyed_answers:
        waiting[full_key(key, answer.hypothesis)].append(answer)
    matched, missing = [], []
    for key, pair in keyed_gold:
        if queue := waiting[full_key(key, pair.hypothesis)]:
            matched.append((pair, queue.popleft()))
        elif pair.gold is not None:
            missing.append(key)
    surplus = [key for (key, _), queue in waiting.items() for _ in queue]
    if missing or surplus:
        faults = {"gold pairs without a prediction": missing, "predictions without a gold pair": surplus}
        found = "; ".join(f"{fault}: {_some(ids)}" for fault, ids in faults.items() if ids)
        raise DataError(
            f"{submission.name} does not match the gold ids ({found}). Predict each gold pair once."
        )
    if repeated and not worded:
        log.warning("%s: ids repeat, so pairs that share one are matched in their order.", submission.name)
    return matched


def _check_same_pairs(matched: Sequence[tuple[Pair, Answer]], name: str) -> None:
    """Check that the matched hypotheses agree. Many sets number their pairs from 1, so equal ids prove little."""
    reworded = [
        pair.id
        for pair, answer in matched
        if pair.hypothesis != answer.hypothesis
        and pair.hypothesis
        and answer.hypothesis
        and without_punctuation(pair.hypothesis) != without_punctuation(answer.hypothesis)
    ]
    if 2 * len(reworded) > len(matched):
        raise DataError(
            f"{name} is about other pairs: its rows line up with the gold pairs, but its hypotheses differ "
            f"({_some(reworded)}). Compare predictions on the same set."
        )
    if reworded:
        log.warning("%s has hypotheses that differ from the gold pairs': %s.", name, _some(reworded))
    relabelled = [
        pair.id
        for pair, answer in matched
        if pair.gold and answer.gold and pair.gold.for_ways(2) is not answer.gold.for_ways(2)
    ]
    if relabelled:
        log.warning("%s has gold labels that differ from those used here: %s.", name, _some(relabelled))


def _some(ids: Sequence[str]) -> str:
    named = ", ".join(repr(name[:40]) for name in ids[:_IDS_NAMED])
    return f"{len(ids):,}, such as {named}" if len(ids) > _IDS_NAMED else named
