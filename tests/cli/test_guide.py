"""The examples of docs/integrations.md, run as they are written."""

import asyncio
import os
import re
import sys
import sysconfig
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs/integrations.md").read_text("utf-8")


def examples(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE))


async def run(table, *command, **variables):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    env = os.environ | {"PATH": path, "HITPOOL_LINK": table.links["gm"], "no_proxy": "*"} | variables
    child = await asyncio.create_subprocess_exec(*command, env=env)
    assert await child.wait() == 0


async def test_the_shell_examples_do_what_the_guide_says(server, table):
    parts = {"SERVER": server.url, "ROOM": table.made["room"], "TOKEN": table.made["token"]}
    await run(table, "sh", "-ec", examples("sh"), VESPER=table.vesper, **parts)
    await table.do("set_settings")
    creatures = table.gm.view["creatures"]
    assert creatures[table.vesper]["hp"] == 20 - 8 // 2 + 1 - 2
    assert [status["rounds"] for status in creatures[table.vesper]["statuses"]] == [2]
    assert {creatures[ghoul]["hp"] for ghoul in table.ghouls} == {30 - table.lines("damage")[0]["amount"]}


async def test_the_python_example_announces_the_victory(table):
    await table.do("damage", targets=table.ghouls, amount=30)
    await run(table, sys.executable, "-c", examples("python"))
    await table.do("set_settings")
    assert "The last of them falls." in table.lines("announce")[0]["text"]
