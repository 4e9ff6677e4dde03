"""Room + member + command -> a change, or a refusal. Nothing here touches the state it is given."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from hitpool_rules import batches, permissions
from hitpool_rules import commands as c
from hitpool_rules.bestiary.draft import BestiaryDraft
from hitpool_rules.bestiary.entries import Entries
from hitpool_rules.change import Action, Chance, Change
from hitpool_rules.decide import (
    aftermath,
    answers,
    builder,
    combat,
    combats,
    counters,
    creatures,
    damage,
    encounters,
    entries,
    games,
    hits,
    imports,
    new_tokens,
    pace_rolls,
    paces,
    party,
    places,
    rests,
    rolls,
    rounds,
    seats,
    squads,
    statuses,
    tabletops,
    token_details,
    turn_rows,
    undo,
)
from hitpool_rules.draft import Draft
from hitpool_rules.errors import Refusal
from hitpool_rules.finishing import finish
from hitpool_rules.game.definition import Game
from hitpool_rules.state import Actor, State


class Handling(NamedTuple):
    decider: Callable[[Draft, Any], c.Result | None]
    players: permissions.Guard = permissions.gm_only
    batchable: bool = True
    """False for what can't share one undo with other commands, or needs a log line of its own."""
    uses_bestiary: bool = False
    """When a GM sends it, the bestiary must be loaded first."""


# Every command's shape, what decides it, and which players may send it. A batch is judged by its parts.
COMMANDS: dict[type[c.Command], Handling] = {
    c.AddHunter: Handling(party.add_hunter, players=permissions.for_oneself),
    c.Claim: Handling(party.claim, players=permissions.anyone),
    c.LevelUp: Handling(party.level_up, players=permissions.owner),
    c.Reroll: Handling(party.reroll, players=permissions.owner),
    c.SetDurability: Handling(party.set_durability, players=permissions.owner),
    c.CreateEncounter: Handling(encounters.create),
    c.EditEncounter: Handling(encounters.edit),
    c.CopyEncounter: Handling(encounters.copy),
    c.DeleteEncounter: Handling(encounters.delete),
    c.StartEncounter: Handling(encounters.start),
    c.EndEncounter: Handling(encounters.end),
    c.AddHorrors: Handling(builder.add_horrors, uses_bestiary=True),
    c.AddMonsters: Handling(builder.add_monsters, uses_bestiary=True),
    c.RollBudget: Handling(builder.roll_budget),
    c.Allocate: Handling(builder.allocate),
    c.Import: Handling(imports.import_rows, uses_bestiary=True),
    c.SaveEntry: Handling(entries.save_entry, batchable=False, uses_bestiary=True),
    c.DeleteEntries: Handling(entries.delete_entries, batchable=False, uses_bestiary=True),
    c.Damage: Handling(damage.damage, players=permissions.own_hunters_and_enemies),
    c.Heal: Handling(combat.heal, players=permissions.any_hunter),
    c.ApproveHit: Handling(damage.approve_hit),
    c.SetHp: Handling(combat.set_hp),
    c.SetTempHp: Handling(combat.set_temp_hp, players=permissions.owner),
    c.SetLife: Handling(combat.set_life, players=permissions.stabilising),
    c.SwapFallen: Handling(squads.swap_fallen),
    c.AnswerPrompt: Handling(answers.answer_prompt, players=permissions.own_prompt),
    c.AdjustCounter: Handling(counters.adjust_counter, players=permissions.own_counter),
    c.SpendCounter: Handling(counters.spend_counter, players=permissions.own_counter),
    c.Rest: Handling(rests.rest),
    c.ResolveHit: Handling(hits.resolve_hit, players=permissions.monster_player),
    c.DismissHit: Handling(hits.dismiss_hit),
    c.AdjustPool: Handling(hits.adjust_pool, players=permissions.monster_player),
    c.EditCreature: Handling(creatures.edit_creature, players=permissions.owners_fields, uses_bestiary=True),
    c.RemoveCreatures: Handling(creatures.remove_creatures),
    c.AddStatus: Handling(statuses.add_status, players=permissions.open_status),
    c.RemoveStatus: Handling(statuses.remove_status, players=permissions.owner_of_targets),
    c.RollPace: Handling(pace_rolls.roll_pace, players=permissions.owner_of_targets),
    c.SetPace: Handling(paces.set_pace, players=permissions.owner),
    c.MoveInOrder: Handling(places.move_in_order),
    c.ShareTurn: Handling(places.share_turn),
    c.SplitTurn: Handling(places.split_turn),
    c.AddTurnRow: Handling(turn_rows.add_turn_row),
    c.NextTurn: Handling(rounds.next_turn, players=permissions.own_turn),
    c.PreviousTurn: Handling(rounds.previous_turn),
    c.DelayTurn: Handling(rounds.delay_turn),
    c.GiveTurn: Handling(rounds.give_turn),
    c.StatusDamage: Handling(rounds.status_damage),
    c.TakeTabletop: Handling(tabletops.take_tabletop, batchable=False),
    c.LinkTokens: Handling(new_tokens.link_tokens, batchable=False),
    c.UnlinkTokens: Handling(tabletops.unlink_tokens, batchable=False),
    c.ForgetTabletop: Handling(tabletops.forget_tabletop, batchable=False),
    c.SyncHp: Handling(tabletops.sync_hp, batchable=False),
    c.AddTokens: Handling(new_tokens.add_tokens, batchable=False),
    c.MoveLink: Handling(tabletops.move_link, batchable=False),
    c.SyncTokens: Handling(token_details.sync_tokens, batchable=False),
    c.SyncCombat: Handling(combats.sync_combat, batchable=False),
    c.FollowCombat: Handling(combats.follow_combat, batchable=False),
    c.SettleLink: Handling(tabletops.settle_link, batchable=False),
    c.Undo: Handling(undo.undo, players=permissions.anyone, batchable=False),
    c.RollDice: Handling(rolls.roll_dice, players=permissions.anyone, batchable=False),
    c.Announce: Handling(seats.announce, batchable=False),
    c.RenameRoom: Handling(seats.rename_room),
    c.SetSettings: Handling(seats.set_settings),
    c.SetGame: Handling(games.set_game),
    c.SetRole: Handling(seats.set_role, batchable=False),
    c.RemoveMember: Handling(seats.remove_member, batchable=False),
    c.RotateInvite: Handling(seats.rotate_invite, batchable=False),
    c.RotateWatchToken: Handling(seats.rotate_watch_token, batchable=False),
    c.RevokeToken: Handling(seats.revoke_token, players=permissions.own_token, batchable=False),
    c.ApproveSeat: Handling(seats.approve_seat, batchable=False),
    c.ApproveSeats: Handling(seats.approve_seats, batchable=False),
}


_USING_BESTIARY = [shape.__struct_config__.tag for shape, each in COMMANDS.items() if each.uses_bestiary]


def uses_bestiary(actor: Actor, command: c.Command) -> bool:
    if actor.role != "gm":
        return False
    if isinstance(command, c.Batch):
        return any(part.get("type") in _USING_BESTIARY for part in command.commands)
    return COMMANDS[type(command)].uses_bestiary


def decide(
    state: State,
    actor: Actor,
    command: c.Command,
    chance: Chance,
    past: Sequence[Action] = (),
    shipped: Mapping[str, Game] = {},
    bestiary: BestiaryDraft | None = None,
) -> Change:
    """Decide one command. For `undo`, `past` is the newest actions, as far back as it needs.

    `shipped` are the games that `set_game` can name by their id. With no `bestiary`, it is an empty one.
    """
    if bestiary is None and uses_bestiary(actor, command):
        bestiary = BestiaryDraft(Entries(), Entries())
    if isinstance(command, c.Batch):
        change = _decide_batch(state, actor, command, chance, shipped, bestiary)
    else:
        draft = Draft(state, actor, command.command_type, chance, past, None, shipped, bestiary)
        change = _decide_alone(draft, command)
    return replace(change, bestiary=bestiary.puts) if bestiary and bestiary.puts else change


def _decide_batch(
    state: State,
    actor: Actor,
    command: c.Batch,
    chance: Chance,
    shipped: Mapping[str, Game],
    bestiary: BestiaryDraft | None,
) -> Change:
    permissions.require_seat(actor)
    action = chance.new_id()

    def decide_part(so_far: State, part: c.Command) -> Change:
        if isinstance(part, c.Batch) or not COMMANDS[type(part)].batchable:
            raise Refusal(
                "invalid", "That can't be done together with other changes. Send it by itself.", "type"
            )
        draft = Draft(so_far, actor, part.command_type, chance, (), action, shipped, bestiary)
        return _decide_alone(draft, part)

    return batches.decide_parts(state, actor, command, decide_part)


def _decide_alone(draft: Draft, command: c.Command) -> Change:
    handling = COMMANDS[type(command)]
    permissions.check(draft, command, handling.players)
    result = handling.decider(draft, command)
    if not isinstance(command, c.Undo):  # it ties up its own loose ends
        aftermath.follow(draft)
    return finish(draft, result)
