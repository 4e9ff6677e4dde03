import doctest
from pathlib import Path


def test_the_librarys_example_in_the_manual_runs():
    outcome = doctest.testfile(str(Path(__file__).parents[2] / "docs" / "rules.md"), module_relative=False)
    assert outcome.attempted > 5
    assert not outcome.failed
