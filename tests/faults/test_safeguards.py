"""The run in `safeguards.py` is slow and manual, so this checks that its switches still fit the code."""

import subprocess
import sys

import pytest

from tests.faults.safeguards import ROOT, SAFEGUARDS, TEST_FOLDERS, switched_off


@pytest.mark.parametrize("name", SAFEGUARDS)
async def test_a_switch_finds_its_text_and_leaves_source_that_compiles(name, redis):
    """Broken source would fail any test, and so seem to show that the safeguard is tested."""
    file, safeguard, replacement, _ = SAFEGUARDS[name]
    source = switched_off(file, safeguard, replacement)
    if file.endswith(".lua"):
        await redis.do("SCRIPT", "LOAD", source)
    else:
        compile(source, file, "exec")
        find_undefined_names = [sys.executable, "-m", "ruff", "check", "--select=F821", "-"]
        subprocess.run(find_undefined_names, input=source.encode(), check=True)


def test_each_switch_selects_a_test():
    # Collecting once for each -k would take a minute. So collect once, and match like -k's "A and B".
    collect = [sys.executable, "-m", "pytest", "--collect-only", "-q", f"--ignore={__file__}", *TEST_FOLDERS]
    output = subprocess.run(collect, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    tests = [line.lower() for line in output.splitlines() if "::" in line]

    def selects_a_test(expression):
        words = expression.lower().split(" and ")
        return any(all(word in test for word in words) for test in tests)

    assert [name for name, (*_, expression) in SAFEGUARDS.items() if not selects_a_test(expression)] == []
