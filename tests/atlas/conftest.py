import pytest

from tools.maps.seeds import BOARDS


@pytest.fixture(params=BOARDS)
def board(request: pytest.FixtureRequest) -> str:
    """The name of each board in turn."""
    return str(request.param)
