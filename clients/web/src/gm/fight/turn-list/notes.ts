/** The small line under a row's name, such as "Now" or "Asking Amy…". */

import type { Room } from "../../room";
import { leaderOf } from "../../tabletops/following";
import { inNextRound } from "../turns";
import { absenceNote } from "./led";
import { playerAskedFor } from "./rolling";
import type { Row } from "./rows";

/** Works out once what the rows share, and gives a function that words each row's note. */
export function notesIn(room: Room): (row: Row) => string | undefined {
  const leader = leaderOf(room);
  const turns = room.fight?.turns;
  const isRanked = room.game.turn_order === "ranked";
  const nextRound = new Set(turns && isRanked ? inNextRound(turns) : []);
  return (row) => {
    const absence = absenceNote(leader, row);
    if (absence) return row.isCurrent ? `Now · ${absence}` : absence;
    if (row.isCurrent) return "Now";
    if (row.isFallen) return "Fallen";
    if (row.isDelaying) return row.isNext ? "Delaying, next" : "Delaying";
    if (row.isNext) return turns?.round ? "Next" : "First";
    if (row.hasActed) return "Acted";
    if (nextRound.has(row.id)) return "Next round";
    return isRanked && !row.isPlaced ? askingNote(room, row) : undefined;
  };
}

function askingNote(room: Room, row: Row): string | undefined {
  const player = playerAskedFor(room, row);
  if (!player) return undefined;
  const name = room.view.members[player]?.name;
  return room.live.online.value.includes(player) ? `Asking ${name}…` : `${name} is offline`;
}
