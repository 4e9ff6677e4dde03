"""Linking a tabletop's tokens. A creature that is made of one is linked in that action, so never twice."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from hitpool_rules import limits
from hitpool_rules.commands import (
    AddHorrors,
    AddHunter,
    AddMonsters,
    AddTokens,
    AddTurnRow,
    CreateEncounter,
    LinkTokens,
    NewLink,
    Result,
    StartEncounter,
    TokenToAdd,
)
from hitpool_rules.decide import builder, encounters, party, tabletops, turn_rows
from hitpool_rules.decide.combat import require_not_a_row
from hitpool_rules.decide.roster import Roster
from hitpool_rules.decide.token_details import follow_identity, shown_name
from hitpool_rules.draft import Draft, names
from hitpool_rules.errors import Refusal
from hitpool_rules.numbering import numbered
from hitpool_rules.state import Creature, Horror, Hunter, Link, Mode, Monster, Vital

FIGHT_NAME = "The fight"
"""Players see an encounter's name, so it is not taken from the scene, whose name may be a secret."""


def link_tokens(draft: Draft, command: LinkTokens) -> None:
    tabletop = command.tabletop
    tabletops.make_way_for(draft, tabletop, {token.ref for token in command.tokens})
    for token in command.tokens:
        require_not_a_row(draft, creature := draft.creature(token.creature))
        link_to(draft, tabletop, token, creature.id, command.shared)
        # Hitpool's numbers stand, unless the token has a character sheet that works out its own.
        if token.fixed_max:
            tabletops.take_as_shown(draft, creature, token.shows)
    tabletops.tell(draft, tabletop, f"Linked {names(draft.creatures(t.creature for t in command.tokens))}")
    for token in command.tokens:
        if token.identity:
            follow_identity(draft, draft.creature(token.creature), None, token.identity)


def add_tokens(draft: Draft, command: AddTokens) -> Result:
    in_play = refs_in_play(draft, command.tabletop)
    tokens = [token for token in command.tokens if token.ref not in in_play]
    if draft.room.encounter is None and any(token.kind != "hunter" for token in tokens):
        is_collective = any(token.kind == "monster" for token in tokens)
        start_fight(draft, new_fight(draft, "collective" if is_collective else "budget"))
    ids = add(draft, command.tabletop, tokens, command.shared)
    tabletops.sign(draft, command.tabletop)
    return Result(creatures=ids, encounter=draft.room.encounter)


def refs_in_play(draft: Draft, tabletop: str) -> set[str]:
    """Those whose creature is of the party, or in an encounter that has not ended."""

    def is_in_play(creature: object) -> bool:
        if isinstance(creature, Horror | Monster):
            return draft.encounter(creature.encounter).status != "ended"
        return isinstance(creature, Hunter)

    return {link.ref for link in draft.links(tabletop) if is_in_play(draft.get(link.creature))}


def new_fight(draft: Draft, mode: Mode = "budget") -> str:
    made = encounters.create(draft, CreateEncounter(id=draft.action, name=FIGHT_NAME, mode=mode))
    return made.encounter or ""


def start_fight(draft: Draft, encounter: str) -> None:
    """Call it before anything else is told. The recap finds a fight by the kind of its first line."""
    draft.kind = "start_encounter"
    encounters.start(draft, StartEncounter(id=draft.action, encounter=encounter))


def add(draft: Draft, tabletop: str, tokens: Sequence[TokenToAdd], shared: bool = False) -> list[str]:
    """The new creatures' ids. The hidden come last, as a gap in the numbers would tell the table of one."""
    party.require_space(draft, len(tokens))
    tabletops.make_way_for(draft, tabletop, {token.ref for token in tokens})
    alike = Counter(_likeness(token) for token in tokens)
    has_enemies = any(token.kind != "hunter" for token in tokens)
    roster = Roster(draft, draft.running().id) if has_enemies else None
    ids = []
    told_gm, told_table = draft.gm_line.get("text"), (draft.table_line or {}).get("text")
    for token in sorted(tokens, key=lambda token: token.identity.hidden):
        name = shown_name(token.identity)
        if alike[_likeness(token)] > 1 and token.kind == "horror":
            name = numbered(name, 2, ())[0]  # each takes the next free number as it is added
        try:
            with draft.continuing():
                ids.append(_make(draft, token, name, roster))
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{token.identity.name}: {refusal.message}") from None
        link_to(draft, tabletop, token, ids[-1], shared)
    _tell_together(draft.gm_line, told_gm, draft.creatures(ids))
    _tell_together(draft.table_line, told_table, draft.seen(draft.creatures(ids)))
    return ids


def _tell_together(line: dict[str, Any] | None, text_before: str | None, added: Sequence[Creature]) -> None:
    """Each has added a sentence of its own to the line. Several read better as one."""
    if line and len(added) > 1:
        line["text"] = ". ".join(filter(None, (text_before, f"Added {names(added)}")))


def _likeness(token: TokenToAdd) -> tuple[str, str, bool]:
    return token.kind, shown_name(token.identity).casefold(), token.identity.hidden


def _make(draft: Draft, token: TokenToAdd, name: str, roster: Roster | None) -> str:
    id, hidden = draft.action, token.identity.hidden
    max_hp = token.shows.max_hp or token.points
    hp = min(token.shows.hp, max_hp) if max_hp and token.shows.hp is not None else None
    notes = token.identity.name[: limits.NOTES_CHARACTERS] if token.identity.concealed else ""
    if token.kind == "hunter" or roster is None:
        made = party.add_hunter(draft, AddHunter(id=id, name=name, max_hp=max_hp, hp=hp))
    elif token.kind == "row":
        row = AddTurnRow(id=id, encounter=draft.running().id, name=name, hidden=hidden, notes=notes)
        made = turn_rows.make_turn_row(draft, row, roster)
    elif token.kind == "monster":
        monsters = AddMonsters(
            id=id, encounter=draft.running().id, name=name, hidden=hidden, notes=notes, worth=token.points
        )
        made = builder.make_monsters(draft, monsters, roster)
    else:
        horrors = AddHorrors(
            id=id, encounter=draft.running().id, name=name, hidden=hidden, notes=notes, max_hp=max_hp, hp=hp
        )
        made = builder.make_horrors(draft, horrors, None, roster)
    creature = draft.creature(made.creature or (made.creatures or [""])[0])
    if token.shows.temp_hp and isinstance(creature, Vital) and creature.max_hp:
        draft.edit(creature, temp_hp=token.shows.temp_hp)
    return creature.id


def link_to(
    draft: Draft, tabletop: str, token: TokenToAdd | NewLink, creature: str, shared: bool = False
) -> None:
    link = Link(draft.chance.new_id(), tabletop, token.ref, creature, draft.action, token.shows, token.mark)
    draft.edit(link, shared=shared, form=token.form, identity=token.identity)
