"""How an action is told when it is one of many alike in a batch, such as the saves of a whole squad."""

from collections.abc import Iterable, Sequence

from hitpool_rules import limits

MOST_NAMES = 6  # in one list of a log line

Summary = dict[str, list[str]]
"""By heading, such as "Dead", the names under it. A heading with none is a sentence by itself."""


def listing(names: Sequence[str]) -> str:
    listed = ", ".join(names[:MOST_NAMES])
    return f"{listed} and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else listed


def shortened(text: str) -> str:
    """A line begins with what was done and ends with what was passed over, so it loses its middle."""
    if len(text) <= limits.LINE_CHARACTERS:
        return text
    kept = (limits.LINE_CHARACTERS - len(" … ")) // 2
    return f"{text[:kept]} … {text[-kept:]}"


def joined(summaries: Iterable[Summary]) -> str:
    """Each heading once. Those that come earlier in their own summary, as outcomes do, come first."""
    merged: Summary = {}
    for _, heading, names in sorted(
        ((place, *entry) for summary in summaries for place, entry in enumerate(summary.items())),
        key=lambda entry: entry[0],
    ):
        merged.setdefault(heading, []).extend(names)
    return ". ".join(
        f"{heading}: {listing(names)}" if names else heading for heading, names in merged.items()
    )
