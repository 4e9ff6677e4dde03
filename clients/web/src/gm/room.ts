/** The room as the console reads it: the GM's view, with entities that know their ids. */

import type { Command, GameReference, GmEncounterView, GmView } from "@hitpool/sdk";
import { type Live, useLive } from "../live";
import { creatures as creaturesIn, isTurnRow } from "../live/table";
import { undoButton } from "../live/undo";
import { toast } from "../ui";

export type Creature = GmView["creatures"][string] & { id: string };
export type Hunter = Extract<Creature, { kind: "hunter" }>;
export type Horror = Extract<Creature, { kind: "horror" }>;
export type Encounter = GmEncounterView & { id: string };

export interface Room {
  live: Live;
  view: GmView;
  game: GameReference;
  act: Live["act"];
  /** The running encounter. */
  fight: Encounter | undefined;
  /** The party, then the running encounter's enemies. */
  present: Creature[];
  /** The running encounter's rows that only take turns, such as a lair action. They are not `present`. */
  withoutHp: Creature[];
  /** Those of `ids` that still exist. */
  creatures(ids: readonly string[]): Creature[];
  encounter(id: string | undefined): Encounter | undefined;
  /**
   * Sends the command, then shows `done` in a toast with an Undo button. This takes the place of asking "are
   * you sure?".
   */
  actWithUndo(command: Command, done: string): Promise<boolean>;
}

const rooms = new WeakMap<GmView, Room>();

function read(live: Live, view: GmView, game: GameReference): Room {
  const creatures: Room["creatures"] = (ids) => creaturesIn(view, ids);
  const encounter: Room["encounter"] = (id) =>
    id && view.encounters[id] ? { ...view.encounters[id], id } : undefined;
  const fight = encounter(view.room.encounter);
  const inFight = creatures([...view.room.party, ...(fight?.creatures ?? [])]);
  return {
    live,
    view,
    game,
    act: live.act,
    fight,
    present: inFight.filter((creature) => !isTurnRow(creature)),
    withoutHp: inFight.filter(isTurnRow),
    creatures,
    encounter,
    async actWithUndo(command, done) {
      const answer = await live.act(command);
      if (answer) toast(done, { action: undoButton(live, answer.action) });
      return answer !== undefined;
    },
  };
}

/** A component that calls this is redrawn at every change to the room, so a row of a long list must not. */
export function useRoom(): Room {
  return roomOf(useLive());
}

/** The room as it is now. A row's event handlers use this in place of `useRoom`. */
export function roomOf(live: Live): Room {
  const view = live.view.value as GmView;
  const game = live.game.value as GameReference;
  const known = rooms.get(view);
  const room = known?.game === game ? known : read(live, view, game);
  rooms.set(view, room);
  return room;
}

/** Has `derive` run only once for each state of the room, however many components ask. */
export function oncePerRoom<Value>(derive: (room: Room) => Value): (room: Room) => Value {
  const known = new WeakMap<Room, Value>();
  return (room) => {
    if (!known.has(room)) known.set(room, derive(room));
    return known.get(room) as Value;
  };
}

/** It is not on its feet: down, dying, stable or dead. */
export function isDown(creature: Creature): boolean {
  return creature.life !== "up";
}

/** The id that it shares with the rest of its squad, if it is in one. */
export function squadOf(creature: Creature): string | undefined {
  return creature.kind === "horror" ? creature.squad : undefined;
}

export function isHidden(creature: Creature): boolean {
  return creature.kind !== "hunter" && creature.hidden;
}
