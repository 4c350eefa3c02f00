import pytest

from textent.app.composition import compose_model
from textent.evaluation.scores import score
from textent.reports.run import RunReport


@pytest.fixture(scope="session")
def model():
    return compose_model(["engine=lex+neg+passive+general", "combiner=vote"])


@pytest.fixture(scope="session")
def report_of(model):
    def report(predictions, name="a run", **more):
        metrics = {"test": score(predictions, model.labels)}
        return RunReport(name, "demo", model.labels, metrics, predictions, **more)

    return report


@pytest.fixture(scope="session")
def run(model, demo, report_of):
    return report_of(model.explain(demo.test))
