from tests.faults.storm import FAULTS, Storm


async def test_every_fault_once_loses_and_doubles_nothing(tmp_path):
    storm = Storm(tmp_path, seed=1)
    await storm.run(commands=200 * len(FAULTS), faults=len(FAULTS))
    assert len(storm.seconds) == len(FAULTS)
    assert storm.answered >= 200 * len(FAULTS)
