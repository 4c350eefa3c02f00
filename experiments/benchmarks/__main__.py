"""Time every interface, on small and large inputs. Needs TEXTENT_DATA, and a machine that is otherwise idle.

python -m experiments.benchmarks [PART ...]
"""

import os
import subprocess
import sys
import tempfile

from experiments.benchmarks.baseline import avx2_search, cold, engine_search, predict_rules
from experiments.benchmarks.commands import commands
from experiments.benchmarks.evaluation import audit, compare, engine_checks, rerun
from experiments.benchmarks.library import algorithms, engines, named, python
from experiments.benchmarks.runs import rules, runs
from experiments.benchmarks.searches import searches, systems
from experiments.benchmarks.served import served
from experiments.benchmarks.timing import CHECKOUT, MNLI


def scripts():
    for name in ("tree", "readers", "predict", "documents", "neural"):
        subprocess.run([sys.executable, "-m", f"{__package__}.{name}"], check=True, cwd=CHECKOUT)


PARTS = {
    part.__name__: part
    for part in (
        runs,
        cold,
        searches,
        systems,
        avx2_search,
        engine_search,
        predict_rules,
        algorithms,
        engines,
        python,
        named,
        commands,
        audit,
        compare,
        rerun,
        engine_checks,
        rules,
        served,
        scripts,
    )
}

if __name__ == "__main__":
    os.environ["TEXTENT_DATA"] = str(MNLI.parent.parent)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for chosen in sys.argv[1:] or PARTS:
            PARTS[chosen]()
