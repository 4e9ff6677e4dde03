import pytest

from tests.support.table import Table


@pytest.fixture
def t():
    return Table()
