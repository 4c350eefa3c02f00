"""The audit of a data set in the terminal."""

from collections.abc import Callable, Sequence

from rich.console import Console
from rich.text import Text

from textent.evaluation.audit.findings import (
    Audit,
    Conflict,
    Leak,
    LikelyError,
    NearCopy,
    SetAudit,
    SplitOverlap,
)
from textent.evaluation.audit.giveaways import Giveaway
from textent.evaluation.audit.label_errors import FEWEST_TO_LEARN_FROM
from textent.evaluation.comparison import ALPHA
from textent.reports.tables import percent
from textent.reports.terminal import Item, excerpt, plain, print_some

_MOST_IDS = 12
_WORDS_ALONE = (
    "Without a neural model, labels are checked only by word overlap and negation. Expect false alarms."
)


class AuditPrinter:
    """Prints how many findings there are of each kind, and the first `most` of them."""

    def __init__(self, console: Console, most: int) -> None:
        self._console, self._most = console, most

    def print(self, audit: Audit, train_name: str, test_name: str | None) -> None:
        self._print_set(f"Training set {train_name}", audit.train)
        if audit.test and audit.overlap and test_name:
            self._print_set(f"Test set {test_name}", audit.test)
            self._print_overlap(audit.overlap)
        self._heading("Hypotheses alone")
        self._console.print(plain(_baseline_in_words(audit)), soft_wrap=True)
        self._findings("Words that give the label away", audit.giveaways, _giveaway_line)
        if not audit.neural and any(each and each.likely_errors for each in (audit.train, audit.test)):
            self._console.print()
            self._console.print(plain(_WORDS_ALONE, "dim"), soft_wrap=True)

    def _print_set(self, name: str, found: SetAudit) -> None:
        labels = ", ".join(f"{label} {count:,}" for label, count in found.labels.items())
        self._heading(f"{name}: {found.pairs:,} pairs ({labels})")
        self._findings("Groups of copies", found.copies, lambda ids: plain(_listed(ids)))
        self._findings("Near copies", found.near_copies, _near_copy_line)
        self._findings("Copies with conflicting labels", found.conflicts, _conflict_line)
        if found.likely_errors is not None:
            self._findings("Labels in doubt, the likeliest errors first", found.likely_errors, _error_lines)
        elif set(found.labels) != {"unlabelled"}:
            remark = f"Labels were not checked, which needs a neural model or {FEWEST_TO_LEARN_FROM} labelled pairs."
            self._console.print(plain(remark, "dim"), soft_wrap=True)

    def _print_overlap(self, overlap: SplitOverlap) -> None:
        self._heading("Overlap between the two")
        self._findings("Pairs in both", overlap.leaks, _leak_line)
        self._findings("Test pairs with a near copy in training", overlap.near_leaks, _leak_line)
        self._findings("Other test pairs whose text is in training", overlap.shared_texts, plain)

    def _heading(self, title: str) -> None:
        self._console.print()
        self._console.print(plain(title, "bold cyan"), soft_wrap=True)

    def _findings(self, title: str, items: Sequence[Item], line: Callable[[Item], Text]) -> None:
        self._console.print(plain(f"{title}: {len(items):,}", "bold yellow" if items else ""))
        print_some(self._console, items, line, self._most)


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_IDS:,} more" if len(names) > _MOST_IDS else ""
    return ", ".join(names[:_MOST_IDS]) + more


def _near_copy_line(near: NearCopy) -> Text:
    return plain(_listed(near.ids)) + plain(f"  similarity {near.similarity:.3f}", "dim")


def _conflict_line(conflict: Conflict) -> Text:
    return plain(
        _listed([f"{name} {label}" for name, label in zip(conflict.ids, conflict.labels, strict=True)])
    )


def _error_lines(error: LikelyError) -> Text:
    lines = [
        plain(f"{error.id}  labelled {error.label}, expected {error.suggested}"),
        plain(f"    T  {excerpt(error.text)}", "dim"),
        plain(f"    H  {excerpt(error.hypothesis)}", "dim"),
    ]
    return Text("\n").join(lines)


def _leak_line(leak: Leak) -> Text:
    remarks = [f"  similarity {leak.similarity:.3f}"] * (leak.similarity < 1) + [
        "  labels differ"
    ] * leak.labels_differ
    return plain(f"test {_listed(leak.test)}; training {_listed(leak.train)}") + plain(
        "".join(remarks), "dim"
    )


def _giveaway_line(found: Giveaway) -> Text:
    shares = (
        f"{found.share:.0%} of {found.hypotheses:,} are {found.label}, against {found.usual_share:.0%} of all"
    )
    return plain(f"{excerpt(found.word)}: {shares}") + plain(f"  as in {_listed(found.ids)}", "dim")


def _baseline_in_words(audit: Audit) -> str:
    if not (baseline := audit.hypothesis_only):
        return "There are too few labelled pairs for a hypothesis-only baseline."
    where = "in cross-validation" if audit.cross_validated else "on the test set"
    is_better = baseline.p_value < ALPHA and baseline.accuracy > baseline.majority
    return (
        f"A model that never sees the text is right on {percent(baseline.accuracy)}% {where} "
        f"(95% interval {'–'.join(map(percent, baseline.interval))}), which is {'' if is_better else 'not '}"
        f"significantly above the commonest label's {percent(baseline.majority)}%."
    )
