import pytest

from tests.compatibility.stored import Redis, Sqlite


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path, own_redis):
    return Sqlite(tmp_path) if request.param == "sqlite" else Redis(own_redis)
