import re

from hitpool_client import connect


async def test_a_room_is_exported_and_restored(hitpool, table, server, tmp_path):
    file = str(tmp_path / "tuesday.json")
    assert (await hitpool("export", "-o", file)).exit_code == 0
    restored = await hitpool("restore", file, f"{server.url}/#key={server.host_key}")
    async with connect(re.search(r"GM console: (\S+)", restored.stdout)[1]) as gm:
        assert gm.view["creatures"] == table.gm.view["creatures"]


async def test_a_refusal_is_one_line_and_leaves_an_older_file_alone(hitpool, table, server, tmp_path):
    (file := tmp_path / "old.json").write_text("{}")
    export = await hitpool("export", "-o", str(file), link=table.links["watch"])
    restore = await hitpool("restore", str(file), f"{server.url}/#key={server.host_key}")
    assert (export.exit_code, export.stderr, file.read_text()) == (1, "Only the GM can do that.\n", "{}")
    assert (restore.exit_code, "not a Hitpool backup" in restore.stderr) == (1, True)
