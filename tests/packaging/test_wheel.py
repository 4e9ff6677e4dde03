"""The route of someone with no checkout: source archive, wheel, install, `hitpool serve`."""

import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import venv
import zipfile
from pathlib import Path
from urllib.parse import urljoin

import aiohttp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from hitpool_client import connect, create_room
from tests.support.servers import Server

pytestmark = pytest.mark.extended

ROOT = Path(__file__).parents[2]
PACKAGES = ("rules/hitpool_rules", "server/hitpool_server", "clients/python/hitpool_client")
PACKED_KINDS = ("*.py", "*.lua", "*.sql", "*.toml", "py.typed")


def python(*arguments, cwd=None):
    subprocess.run([sys.executable, "-m", *arguments], cwd=cwd, check=True)


def build_wheel(folder):
    python("hatchling", "build", "--target", "sdist", "--directory", folder, cwd=ROOT)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder / "source")
    (source,) = (folder / "source").iterdir()
    before = set(source.rglob("*"))
    python("hatchling", "build", "--target", "wheel", "--directory", folder, cwd=source)
    assert not [path for path in set(source.rglob("*")) - before if "__pycache__" not in path.parts]
    return next(folder.glob("*.whl"))


def install(wheel, folder):
    """The dependencies are borrowed from this environment by a bare path, which leaves the checkout out."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    python("pip", "--python", folder, "install", "--no-deps", "--no-index", "--ignore-installed", wheel)
    return Path(paths["scripts"], "hitpool")


async def fetch(url):
    async with aiohttp.request("GET", url, raise_for_status=True) as response:
        return await response.read()


async def test_an_installed_wheel_serves_every_page_outside_the_checkout(tmp_path):
    wheel = build_wheel(tmp_path)
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    for package in map(ROOT.joinpath, PACKAGES):
        files = [file for kind in PACKED_KINDS for file in package.rglob(kind)]
        assert {file.relative_to(package.parent).as_posix() for file in files} <= packed
    compressed = {name.removesuffix(".gz") for name in packed if name.endswith(".gz")}
    served = {name for name in packed if re.search(r"/static/(\w[\w-]*\.html|assets/.*\.(js|css))$", name)}
    assert served and compressed == served

    server = Server(tmp_path / "elsewhere", program=(), env={"PYTHONPATH": ""})
    server.command[0] = install(wheel, tmp_path / "venv")
    async with server:
        made = await create_room(server.url, server.host_key, "Tuesday")
        for page in [f"{server.url}/", f"{server.url}/play/{made['room']}", *made["links"].values()]:
            assets = re.findall(r'"([./]*assets/[^"]+)"', (await fetch(page)).decode())
            assert assets
            for asset in assets:
                assert await fetch(urljoin(page, asset))
        async with connect(made["links"]["gm"]) as gm:
            await gm.send("add_hunter", name="Amy")
            assert [hunter["name"] for hunter in gm.view["creatures"].values()] == ["Amy"]


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = dict(line.split(" ;")[0].split("==") for line in lines if not line.startswith("#"))
    for wanted in map(Requirement, [*project["dependencies"], *project["optional-dependencies"]["dev"]]):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier


def test_the_lock_files_name_no_registry():
    assert "://" not in (ROOT / "constraints.txt").read_text(encoding="utf-8")
    for project in ("clients", "clients/foundry", "tests/benchmarks"):
        assert '"resolved"' not in (ROOT / project / "package-lock.json").read_text(encoding="utf-8")
