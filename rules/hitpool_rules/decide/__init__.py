"""Room + member + command -> a change, or a refusal. Nothing here touches the state it is given."""

from collections.abc import Callable
from typing import Any

from hitpool_rules import commands as c
from hitpool_rules import permissions
from hitpool_rules.change import Action, Chance, Change
from hitpool_rules.decide import (
    builder,
    combat,
    creatures,
    encounters,
    hits,
    imports,
    party,
    rounds,
    seats,
    tabletops,
    undo,
)
from hitpool_rules.draft import Draft
from hitpool_rules.state import Actor, State

_DECIDERS: dict[type[c.Command], Callable[[Draft, Any], c.Result | None]] = {
    c.AddHunter: party.add_hunter,
    c.Claim: party.claim,
    c.LevelUp: party.level_up,
    c.Reroll: party.reroll,
    c.SetDurability: party.set_durability,
    c.CreateEncounter: encounters.create,
    c.EditEncounter: encounters.edit,
    c.CopyEncounter: encounters.copy,
    c.DeleteEncounter: encounters.delete,
    c.StartEncounter: encounters.start,
    c.EndEncounter: encounters.end,
    c.AddHorrors: builder.add_horrors,
    c.AddMonsters: builder.add_monsters,
    c.RollBudget: builder.roll_budget,
    c.Allocate: builder.allocate,
    c.Import: imports.import_rows,
    c.Damage: combat.damage,
    c.Heal: combat.heal,
    c.ApproveHit: combat.approve_hit,
    c.SetHp: combat.set_hp,
    c.SetTempHp: combat.set_temp_hp,
    c.Rest: combat.rest,
    c.ResolveHit: hits.resolve_hit,
    c.DismissHit: hits.dismiss_hit,
    c.AdjustPool: hits.adjust_pool,
    c.EditCreature: creatures.edit_creature,
    c.RemoveCreatures: creatures.remove_creatures,
    c.AddStatus: creatures.add_status,
    c.RemoveStatus: creatures.remove_status,
    c.RollPace: rounds.roll_pace,
    c.SetPace: rounds.set_pace,
    c.NextTurn: rounds.next_turn,
    c.PreviousTurn: rounds.previous_turn,
    c.StatusDamage: rounds.status_damage,
    c.TakeTabletop: tabletops.take_tabletop,
    c.LinkTokens: tabletops.link_tokens,
    c.UnlinkTokens: tabletops.unlink_tokens,
    c.SyncHp: tabletops.sync_hp,
    c.SettleLink: tabletops.settle_link,
    c.Announce: seats.announce,
    c.SetSettings: seats.set_settings,
    c.SetRole: seats.set_role,
    c.RemoveMember: seats.remove_member,
    c.RotateInvite: seats.rotate_invite,
    c.RotateWatchToken: seats.rotate_watch_token,
    c.RevokeToken: seats.revoke_token,
    c.ApproveSeat: seats.approve_seat,
}


def decide(
    state: State, actor: Actor, command: c.Command, chance: Chance, past: Action | None = None
) -> Change:
    """Decide one command. For `undo`, `past` is the action that it names, if the history has it."""
    draft = Draft(state, actor, command.kind, chance)
    permissions.check(draft, command)
    if isinstance(command, c.Undo):
        undo.undo(draft, past)
        return draft.finish()
    return draft.finish(_DECIDERS[type(command)](draft, command))
