import { expect, test } from "vitest";
import { lastPlayed, mostRecentFirst } from "../../../clients/web/src/start/last-played";

const NOW = new Date(2030, 5, 20, 0, 30).getTime();

test.each([
  [undefined, /^Not played yet$/],
  [new Date(2030, 5, 20, 0, 5), /today$/],
  [new Date(2030, 5, 21), /today$/],
  [new Date(2030, 5, 19, 23, 50), /yesterday$/],
  [new Date(2030, 5, 14, 20), /6 days ago$/],
  [new Date(2029, 5, 13), /2029/],
])("a room last played at %s reads %s", (at, words) => {
  expect(lastPlayed(at?.getTime(), NOW)).toMatch(words);
});

test("the most recent room comes first, and those never played last, by name", () => {
  const rooms = [
    { room: "1", name: "Zoo" },
    { room: "2", name: "Old", last_played: 1 },
    { room: "3", name: "Attic" },
    { room: "4", name: "Recent", last_played: 2 },
  ];
  expect(mostRecentFirst(rooms).map(({ name }) => name)).toEqual(["Recent", "Old", "Attic", "Zoo"]);
});
