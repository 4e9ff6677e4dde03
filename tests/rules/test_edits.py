import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from hitpool_rules import edits


class Tag(Struct, frozen=True, omit_defaults=True):
    word: str
    size: int = 0


class Thing(Struct, frozen=True, omit_defaults=True):
    ids: tuple[str, ...] = ()
    tags: tuple[Tag, ...] = ()
    faces: tuple[int, ...] = ()
    scores: dict[str, int] = msgspec.field(default_factory=dict)
    main: Tag | None = None


words, numbers = st.sampled_from([*"abcd", "a#2"]), st.integers(0, 2)
tags = st.builds(Tag, words, numbers)
things = st.builds(
    Thing,
    st.lists(words).map(tuple),
    st.lists(tags).map(tuple),
    st.lists(numbers).map(tuple),
    st.dictionaries(words, numbers),
    st.none() | tags,
)


@given(things, things)
def test_taking_the_edits_back_gives_exactly_what_there_was(before, after):
    stored = msgspec.json.decode(msgspec.json.encode(edits.between(before, after)), type=list[edits.Edit])
    assert edits.apply(after, edits.opposite(stored)) == before


def test_edits_to_any_keyed_collection_leave_its_other_items_alone():
    before = Thing(("a", "b"), (Tag("x"), Tag("y")), scores={"a": 1}, main=Tag("m"))
    after = Thing(("b", "c"), (Tag("y", 2),), scores={"a": 1, "b": 2}, main=Tag("m", 1))
    other = Thing(("z", "a"), (Tag("x"), Tag("y"), Tag("z")), scores={"z": 9})
    merged = Thing(("z", "c"), (Tag("y", 2), Tag("z")), scores={"z": 9, "b": 2})
    assert edits.apply(other, edits.between(before, after)) == merged


def test_an_item_that_moves_or_has_a_twin_is_the_only_one_recorded():
    moved = edits.between(Thing(tuple("abcde")), Thing(tuple("acdeb")))
    assert [edit.path for edit in moved] == [("ids", "b")]
    assert edits.apply(Thing(tuple("abcdez")), moved) == Thing(tuple("acdebz"))
    assert edits.apply(Thing(tuple("ac")), moved) == Thing(tuple("ac"))
    twins = Thing(tags=(Tag("x", 1), Tag("y"), Tag("x", 2)))
    (edit,) = edits.between(twins, Thing(tags=(Tag("x", 1), Tag("y"), Tag("x", 3))))
    assert (edit.old, edit.new) == (2, 3)


@pytest.mark.parametrize("path", [("size",), ("ids",)])
def test_an_edit_that_does_not_fit_the_entity_is_an_error(path):
    with pytest.raises(msgspec.ValidationError):
        edits.apply(Thing(), [edits.Edit(path, None, 3)])
