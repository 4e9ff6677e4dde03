from tests.support.rooms import Room
from tests.support.servers import Server, capped


async def test_a_full_disk_gives_a_clear_error_and_loses_nothing_acknowledged(tmp_path):
    async with Server(tmp_path, program=capped(RLIMIT_FSIZE=600_000)) as server:
        gm = await Room.create(server)
        mara = await gm.hunter(max_hp=1000)
        answers = [await gm.attempt("damage", targets=[mara], amount=1) for _ in range(60)]
        stored = sum(answer["type"] == "ack" for answer in answers)
        assert stored > 0
        assert (answers[-1]["code"], "disk is full" in answers[-1]["message"]) == ("limit", True)
        assert await gm.hp(mara) == 1000 - stored
    async with Server(tmp_path) as roomy:
        await gm.on(roomy).send("damage", targets=[mara], amount=1)
        assert await gm.on(roomy).hp(mara) == 999 - stored
