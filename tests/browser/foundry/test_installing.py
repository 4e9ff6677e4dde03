import io
import json
import zipfile
from importlib.metadata import version

from tests.support.servers import call


async def test_both_manifests_carry_the_address_that_was_asked_and_hitpools_version(server):
    tunnel = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "friday.example"}
    for headers, base in [({}, server.url), (tunnel, "https://friday.example")]:
        _, manifest = await call(server.url, "GET", "/foundry/module.json", headers=headers)
        _, archive = await call(server.url, "GET", "/foundry/module.zip", headers=headers)
        assert manifest["manifest"] == f"{base}/foundry/module.json"
        assert manifest["download"] == f"{base}/foundry/module.zip"
        assert (manifest["id"], manifest["version"]) == ("hitpool", version("hitpool"))
        with zipfile.ZipFile(io.BytesIO(archive)) as module:
            assert json.loads(module.read("module.json")) == manifest
            assert set(module.namelist()) == {"module.json", *manifest["esmodules"], *manifest["styles"]}
