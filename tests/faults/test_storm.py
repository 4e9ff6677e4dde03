from tests.faults.storm import FAULTS, Storm
from tests.faults.storm_mix import KINDS

COMMANDS = 80 * len(FAULTS)


async def test_every_fault_once_loses_and_doubles_nothing(tmp_path):
    storm = Storm(tmp_path, seed=1)
    await storm.run(commands=COMMANDS, faults=len(FAULTS))
    assert len(storm.seconds) == len(FAULTS)
    assert storm.answered >= COMMANDS
    assert {kind for kind, _ in storm.acknowledged} == set(KINDS)
    assert {kind for kind, by_gm in storm.acknowledged if not by_gm} >= {"save", "answer", "batch", "undo"}
