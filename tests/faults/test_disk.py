from tests.support.rooms import Room
from tests.support.servers import Server, capped

MOST_HITS = 200


async def test_a_full_disk_gives_a_clear_error_and_loses_nothing_acknowledged(tmp_path):
    async with Server(tmp_path, program=capped(RLIMIT_FSIZE=600_000)) as server:
        gm = await Room.create(server)
        hit = {"targets": [mara := await gm.hunter(max_hp=1000)], "amount": 1}
        answers = [await gm.attempt("damage", id=f"hit{n}", **hit) for n in range(MOST_HITS)]
        acks = [answer for answer in answers if answer["type"] == "ack"]
        assert (answers[-1]["code"], "disk is full" in answers[-1]["message"]) == ("limit", True)
        assert await gm.hp(mara) == 1000 - len(acks)

        # The newest hits are still in the journal, which there is no space to empty.
        assert await gm.attempt("damage", id=acks[-1]["id"], **hit) == acks[-1]
        status, backup = await gm.call("GET", "/export")
        assert (status, acks[-1]["action"] in str(backup)) == (200, True)
    async with Server(tmp_path) as roomy:
        await gm.on(roomy).send("damage", **hit)
        assert await gm.on(roomy).hp(mara) == 999 - len(acks)
