/** The rows of the console's turn list: those in the order, and after them all who have no place in it yet. */

import type { Command, SingleCommand } from "@hitpool/sdk";
import { rowTitle, type TurnRow, turnRows } from "../../../live/turns";
import { stemOf } from "../../../live/words";
import { type Creature, isDown, isHidden, oncePerRoom, type Room, squadOf } from "../../room";
import { turnHolders, turnName, withSquadsFolded } from "../squads";

export interface Row extends TurnRow<Creature> {
  isPlaced: boolean;
  /** Several enemies share it, which can be parted. A squad alone is no group. */
  isGroup: boolean;
}

type Move = Extract<Command, { type: "move_in_order" }>;

export function rowsIn(room: Room): Row[] {
  return [...withMovesMade(placedRows(room), room.live.unsettled.value), ...unplacedRows(room)];
}

const placedRows = oncePerRoom(({ view, game, fight }): Row[] =>
  turnRows(view, game.turn_order === "free").map((row) => {
    const isGroup = !!fight?.turns?.groups?.[row.id];
    const name = isGroup ? rowTitle(row) : turnName(row.members[0] as Creature);
    return { ...row, name, isPlaced: true, isGroup };
  }),
);

const unplacedRows = oncePerRoom((room): Row[] => {
  const placed = new Set(placedRows(room).flatMap(({ members }) => members.map(({ id }) => id)));
  const others = [...room.present, ...room.withoutHp].filter(({ id }) => !placed.has(id));
  return withSquadsFolded(others).map((each) => unplacedRow(Array.isArray(each) ? each : [each]));
});

function unplacedRow(members: [Creature, ...Creature[]]): Row {
  const [holder] = members;
  const standing = members.filter((member) => !isDown(member)).length;
  return {
    id: holder.id,
    name: turnName(holder),
    members,
    standing,
    pace: undefined,
    isCurrent: false,
    isNext: false,
    hasActed: false,
    isDelaying: false,
    isFallen: holder.kind !== "hunter" && standing === 0,
    hasNoHp: holder.kind === "horror" && !!holder.no_hp,
    isPlaced: false,
    isGroup: false,
  };
}

/** The rows as the list shows them, where like enemies that have no place yet are one. */
export function listedRows(room: Room): Row[] {
  const alike = new Map<string, [Row, ...Row[]]>();
  for (const row of rowsIn(room)) {
    const mayJoin = !row.isPlaced && !row.isFallen && isOfEnemies(row) && !row.members.some(squadOf);
    const key = mayJoin ? `${isHiddenRow(row)} ${kindOf(row)}` : row.id;
    alike.set(key, [...(alike.get(key) ?? []), row] as [Row, ...Row[]]);
  }
  return [...alike.values()].map((rows) => {
    const [first] = rows;
    if (rows.length === 1) return first;
    const members = rows.flatMap((row) => row.members);
    return { ...first, name: `${kindOf(first)} ×${members.length}`, members, standing: members.length };
  });
}

/** Those who get the row's initiative. Once it has a place, the first stands for them all. */
export function paceTakers({ id, isPlaced, members }: Row): string[] {
  return isPlaced ? [id] : turnHolders(members).map((holder) => holder.id);
}

/** Gives a row its initiative, or with none takes it out of the order. Like enemies then share one turn. */
export function commandsToSetPace(row: Row, pace: number | undefined): SingleCommand[] {
  const set: SingleCommand = { type: "set_pace", creature: row.id, pace: pace ?? null };
  const creatures = paceTakers(row);
  return creatures.length > 1 && pace !== undefined ? [set, { type: "share_turn", creatures }] : [set];
}

/**
 * The other rows that could share a turn with this one. One of the two must have a place to share. The hidden
 * keep a turn of their own until they are revealed, so they are offered only to each other.
 */
export function partnersOf(row: Row, rows: readonly Row[]): Row[] {
  if (!isOfEnemies(row)) return [];
  return rows
    .filter((other) => other.id !== row.id && isOfEnemies(other) && !other.isFallen)
    .filter((other) => (other.isPlaced || row.isPlaced) && isHiddenRow(other) === isHiddenRow(row));
}

/** A row shows at its new place at once, so that a second press moves it on from there even on a slow network. */
export function withMovesMade<Each extends { id: string }>(
  rows: Each[],
  waiting: readonly Command[],
): Each[] {
  let moved = rows;
  for (const { creature, before } of waiting.filter((command) => command.type === "move_in_order")) {
    const others = moved.filter(({ id }) => id !== creature);
    const at = before ? others.findIndex(({ id }) => id === before) : others.length;
    if (at < 0) continue;
    moved = [...others.slice(0, at), ...moved.filter(({ id }) => id === creature), ...others.slice(at)];
  }
  return moved;
}

/** The command that takes a row past its neighbour, if it has one that way. The fallen are stepped over. */
export function moveByOne(rows: readonly Row[], id: string, step: -1 | 1): Move | undefined {
  const order = rows.filter((row) => row.isPlaced && (!row.isFallen || row.id === id));
  const at = order.findIndex((row) => row.id === id);
  if (at < 0 || !order[at + step]) return undefined;
  return { type: "move_in_order", creature: id, before: order[step < 0 ? at - 1 : at + 2]?.id };
}

/** What its members are called without their numbers, which is the same for enemies of one kind. */
export function kindOf({ members: [holder] }: Row): string {
  return stemOf(holder?.name ?? "");
}

export function isOfEnemies({ members, hasNoHp }: Row): boolean {
  return !hasNoHp && members.every(({ kind }) => kind !== "hunter");
}

function isHiddenRow({ members }: Row): boolean {
  return members.every(isHidden);
}
