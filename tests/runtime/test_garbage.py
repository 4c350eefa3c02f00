import gc
import subprocess
import sys

from textent.pairs import Pair

PAIRS = [
    Pair("Ann Lee, a pilot, did not sell her two boats in 2012. She kept them.", "Ann Lee sold a boat."),
    Pair("The gate was opened by a guard.", "A guard opened the gate."),
    Pair("A guard opened the gate.", "The gate was opened by a guard."),
    Pair("If it rains, the match may end early.", "It rains. The match ends."),
]
COUNT_COLLECTIONS = """
import gc
from textent.runtime.garbage import collect_rarely
collect_rarely()
before = gc.get_stats()
kept = [[] for _ in range(100_000)]
print(gc.get_stats() == before, gc.isenabled())
"""


def test_explaining_leaves_no_cycles_for_the_collector(rules):
    rules.explain(PAIRS)
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        rules.explain(PAIRS)
        gc.collect()
    finally:
        gc.set_debug(0)
    kinds = {type(each) for each in gc.garbage}
    gc.garbage.clear()
    assert not {kind for kind in kinds if kind.__module__.startswith("textent")}


def test_our_own_processes_do_not_collect_within_a_batch():
    done = subprocess.run(
        [sys.executable, "-c", COUNT_COLLECTIONS], capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["True", "True"]
