"""Time the two sweepers."""

from experiments.benchmarks.timing import show, warm


def searches():
    warm(
        "genetic search, RTE3, every algorithm, MLflow",
        "run",
        "-m",
        "hydra/sweeper=pygad",
        "data=rte3",
        rounds=2,
    )
    for algorithm in ("overlap", "tree"):
        arguments = ["hydra/sweeper=exhaustive", "data=rte3", f"hydra.sweeper.algorithms=[{algorithm}]"]
        cost = warm(f"exhaustive search, RTE3, {algorithm}, MLflow", "run", "-m", *arguments, rounds=1)
        show("", f"{2**18 / cost.seconds:,.0f} configurations a second")


def systems():
    warm("run, RTE3, experiment=rules", "run", "data=rte3", "experiment=rules", rounds=1)
    warm("genetic search, RTE3, experiment=system", "run", "-m", "experiment=system", "data=rte3", rounds=2)
    arguments = ["hydra/sweeper=exhaustive", "experiment=system", "data=rte3"]
    warm("exhaustive search, RTE3, experiment=system", "run", "-m", *arguments, rounds=1)
