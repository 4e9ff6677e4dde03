"""How the built pages and their assets are served."""

import pytest

from hitpool_server.api import pages
from tests.support.servers import call

PLAIN = {"Accept-Encoding": "identity"}


@pytest.mark.parametrize(
    ("path", "content_type"),
    [
        ("/", "text/html"),
        ("/play/room", "text/html"),
        ("/owlbear/popover", "text/html"),
        ("/assets/play.js", "text/javascript"),
        ("/service-worker.js", "text/javascript"),
        ("/assets/play.css", "text/css"),
    ],
)
async def test_a_file_is_the_same_compressed_or_plain(client, path, content_type):
    compressed, plain = await client.get(path), await client.get(path, headers=PLAIN)
    assert [each.headers.get("Content-Encoding") for each in (compressed, plain)] == ["gzip", None]
    assert await compressed.read() == await plain.read()
    for response in (compressed, plain):
        assert response.headers["Content-Type"] == f"{content_type}; charset=utf-8"
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Vary"] == "Accept-Encoding"


async def test_a_browser_always_asks_again_but_downloads_only_what_has_changed(client):
    first = await client.get("/assets/play.js")
    assert first.headers["Cache-Control"] == "no-cache"
    same = await client.get("/assets/play.js", headers={"If-None-Match": first.headers["ETag"]})
    changed = await client.get("/assets/play.js", headers={"If-None-Match": '"an older build"'})
    assert (same.status, changed.status) == (304, 200)


@pytest.mark.parametrize(("path", "framed_by"), [("/gm/room", "'self'"), ("/owlbear/background", "*")])
async def test_pages_run_only_their_own_scripts_and_say_who_may_frame_them(client, path, framed_by):
    policy = (await client.get(path)).headers["Content-Security-Policy"]
    wanted = {"default-src 'none'", "script-src 'self'", f"frame-ancestors {framed_by}"}
    assert wanted <= set(policy.split("; "))
    assert "unsafe" not in policy


@pytest.mark.parametrize("name", ["nothing.js", "x" * 300], ids=["missing", "too long for a file name"])
async def test_an_unknown_asset_is_not_found(client, name):
    status, error = await call(client, "GET", f"/assets/{name}")
    assert (status, error["code"]) == (404, "not_found")


async def test_pages_that_are_not_built_say_how_to_build_them(client, monkeypatch, tmp_path):
    monkeypatch.setattr(pages, "STATIC", tmp_path)
    status, error = await call(client, "GET", "/")
    assert (status, "npm run build" in error["message"]) == (404, True)
