import pytest

from fieldpost.atlas.geometry import geometry_path
from tools.maps.seeds import BOARDS


@pytest.fixture(params=[name for name in BOARDS if geometry_path(name).exists()])
def board(request: pytest.FixtureRequest) -> str:
    """The name of each board in turn."""
    return str(request.param)
