"""Switches off each safeguard in turn, in a copy of the source, and checks that its test then fails.

.venv/bin/python -m tests.faults.safeguards [WORDS OF A NAME]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = {"hitpool_rules": ROOT / "rules", "hitpool_server": ROOT / "server"}
"""The folder that holds each."""
TEST_FOLDERS = ["tests/faults", "tests/server", "tests/compatibility"]
LUA, LIVE = "hitpool_server/stores/lua/commit.lua", "hitpool_server/rooms/live.py"
SQLITE_COMMITS = "hitpool_server/stores/sqlite_commits.py"
JOURNAL = "hitpool_server/stores/sqlite_journal.py"
SQLITE, SOCKET = "hitpool_server/stores/sqlite.py", "hitpool_server/api/socket.py"
CONNECTION = "hitpool_server/api/connection.py"

# name: (file, the safeguard, what replaces it, pytest's -k for the test that must fail)
SAFEGUARDS = {
    "Redis checks the head": (LUA, "head ~= parent or", "false or", "exactly_one_wins"),
    "Redis checks receipts": (LUA, "if receipt then", "if false then", "a_lost_reply"),
    "losers queue": (LUA, "and first_in_queue and first_in_queue ~= process", "and false", "not_starved"),
    "history is trimmed": (LIVE, "self.trimmer.count(entry)", "pass", "trimmed_to_its_own_limit"),
    "SQLite checks the head": (SQLITE_COMMITS, "!= commit.parent:", "is None:", "exactly_one_wins"),
    "SQLite checks receipts": (SQLITE_COMMITS, "in commit.receipt_keys", "in ()", "after_a_kill"),
    "the journal has receipts": (JOURNAL, "if entry.receipt:", "if False:", "as_redis_answers"),
    "the journal is read at the start": (JOURNAL, "ORDER BY place", "LIMIT 0", "after_a_kill"),
    "a full disk can be read": (JOURNAL, "suppress(sqlite3.OperationalError)", "suppress()", "a_full_disk"),
    "a full disk is named": (SQLITE, "sqlite3.SQLITE_IOERR_WRITE", "None", "a_full_disk"),
    "one process to a folder": (
        "hitpool_server/stores/sqlite_database.py",
        "locking_mode = EXCLUSIVE",
        "locking_mode = NORMAL",
        "cannot_start and folder",
    ),
    "refusals check the store": (
        LIVE,
        "await self._store.commit(self.id, commit)",
        "await self._store.commit(self.id, commit) if commit.entries else None",
        "a_stale_process",
    ),
    "a reused id is a conflict": (
        LIVE,
        "receipt.fingerprint != write.fingerprint",
        "False",
        "hits_of_5_and_7",
    ),
    "lost actions are reported": (LIVE, "self.connections.lost = True", "pass", "older_data"),
    "heads are checked on a timer": (
        "hitpool_server/rooms/registry.py",
        "if head != room.head:",
        "if False:",
        "pub_sub_never_brings",
    ),
    "idle rooms leave": (
        "hitpool_server/rooms/registry.py",
        "            self._drop_idle()\n",
        "",
        "an_idle_room",
    ),
    "a newer format is refused": (
        "hitpool_server/rooms/codec.py",
        "saved.format > FORMAT",
        "False",
        "a_room_of_a_newer_format",
    ),
    "revocation closes sockets": (
        "hitpool_server/rooms/connections.py",
        "client.close(STOP)",
        "pass",
        "revoking_removing",
    ),
    "an unknown outcome is no error": (
        SOCKET,
        "except Unavailable:\n",
        "except Unavailable:\n        connection.send(wire.pack(Error('limit', '')))\n",
        "a_lost_reply",
    ),
    "the server pings": (SOCKET, "heartbeat=HEARTBEAT_SECONDS", "heartbeat=None", "vanishes"),
    "silent sockets are bounded": (
        SOCKET,
        "len(awaiting_hello) > MOST_AWAITING_HELLO",
        "False",
        "silent_sockets",
    ),
    "backlogs are bounded": (CONNECTION, "> self._backlog_limit", "< 0", "stops_reading"),
    "SIGTERM answers first": (CONNECTION, "if not self.working:", "if True:", "between_commit_and_reply"),
    "rooms have a size": (
        "hitpool_server/rooms/space.py",
        "if self._used[kind] + added >",
        "if 0 >",
        "a_full_room",
    ),
    "each sender keeps receipts": (
        "hitpool_server/rooms/trimming.py",
        "del may_go[key]",
        "pass",
        "a_flood_leaves_others_receipts",
    ),
    "players share the history": (
        "hitpool_server/rooms/deciding.py",
        "if shares and write.sender:",
        "if False:",
        "the_gms_undos",
    ),
    "guesses are limited": (
        "hitpool_server/api/guesses.py",
        "if not right and",
        "if False and",
        "wrong_guesses",
    ),
    "requests stay out of logs": (
        "hitpool_server/cli/process.py",
        ".addFilter(_without_request_bytes)",
        "",
        "no_secret_or_users_text",
    ),
    "hidden creatures stay hidden": (
        "hitpool_rules/draft.py",
        "(self.by_gm or on_table(found, self.room))",
        "True",
        "differ_only_in_secrets",
    ),
}


def switched_off(file, safeguard, replacement):
    """The file's source without the safeguard."""
    source = (PACKAGES[file.partition("/")[0]] / file).read_text("utf-8")
    assert safeguard in source, f"{file} no longer has {safeguard!r}"
    return source.replace(safeguard, replacement)


def fails_without(file, safeguard, replacement, test):
    with tempfile.TemporaryDirectory() as copy:
        for package, folder in PACKAGES.items():
            shutil.copytree(folder / package, Path(copy, package))
        Path(copy, file).write_text(switched_off(file, safeguard, replacement), "utf-8")
        command = [sys.executable, "-m", "pytest", "-x", "--timeout=15", "-k", test, *TEST_FOLDERS]
        run = subprocess.run(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": copy}, capture_output=True)
        return run.returncode == 1 and b"\nFAILED " in run.stdout


if __name__ == "__main__":
    unnoticed = 0
    for name, switch in SAFEGUARDS.items():
        if " ".join(sys.argv[1:]) in name:
            noticed = fails_without(*switch)
            unnoticed += not noticed
            print("a test fails" if noticed else "UNNOTICED   ", "without:", name, flush=True)
    sys.exit(bool(unnoticed))
