import pytest

from textent.builtin import hybrid_model, named_model
from textent.neural.models import SMALL


@pytest.fixture(scope="session")
def rules():
    return named_model("rules")


@pytest.fixture(scope="session")
def small():
    return hybrid_model(SMALL)


@pytest.fixture(scope="session")
def filler():
    """About 400 words that bear on no claim of these tests."""
    return " ".join(
        f"Stall {number} of the market sells {goods} from morning until dusk."
        for number, goods in enumerate(["pears", "lamps", "wool", "honey"] * 10, 1)
    )
