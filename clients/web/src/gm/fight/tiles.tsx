/** The creatures of one side, as tiles or as Collective HP's class cards, with the fallen folded away. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasTurn } from "../../live/turns";
import { Button } from "../../ui";
import { ClassCards, type Monster, PoolCounters } from "../../ui/collective";
import { type Creature, type Encounter, squadOf, useRoom } from "../room";
import { findByName } from "./find";
import { SquadCard } from "./squad-card";
import { withSquadsFolded } from "./squads";
import { search, targetScales } from "./targeting";
import { Tile } from "./tile";

/** The creatures that what is typed in Find matches. */
function useFound(): Creature[] {
  return findByName(search.value, useRoom().present).creatures;
}

export function Tiles(props: { creatures: readonly Creature[]; folded?: ReadonlySet<string> }): JSX.Element {
  const { creatures, folded } = props;
  return (
    <div class="tiles">
      <EachTile creatures={creatures.filter(({ id }) => !folded?.has(id))} />
      <Fallen creatures={creatures.filter(({ id }) => folded?.has(id))} />
    </div>
  );
}

function tileOf(creature: Creature, found: readonly Creature[], fight: Encounter | undefined): JSX.Element {
  return (
    <Tile
      key={creature.id}
      creature={creature}
      found={found.includes(creature)}
      hasTurn={hasTurn(fight?.turns, creature.id)}
      isFighting={!!fight}
    />
  );
}

function EachTile({ creatures }: { creatures: readonly Creature[] }): JSX.Element {
  const { fight } = useRoom();
  const found = useFound();
  return (
    <>
      {withSquadsFolded(creatures).map((each) =>
        Array.isArray(each) ? (
          <SquadCard
            key={each[0].squad}
            squad={each}
            found={found.filter((one) => squadOf(one) === each[0].squad)}
            hasTurn={hasTurn(fight?.turns, each[0].id)}
          />
        ) : (
          tileOf(each, found, fight)
        ),
      )}
    </>
  );
}

/** They come after the standing, so that opening them moves nobody. Finding one by name opens them too. */
function Fallen({ creatures }: { creatures: readonly Creature[] }): JSX.Element | null {
  const [wasOpened, setOpened] = useState(false);
  const found = useFound();
  if (creatures.length === 0) return null;
  const isWanted = ({ id }: Creature): boolean =>
    targetScales.value.has(id) || found.some((each) => each.id === id);
  const isOpen = wasOpened || creatures.some(isWanted);
  return (
    <>
      <Button
        class="fallen-toggle"
        variant="quiet"
        icon="skull"
        aria-expanded={isOpen}
        onClick={() => setOpened(!isOpen)}
      >
        {creatures.length} fallen
      </Button>
      {isOpen && <EachTile creatures={creatures} />}
    </>
  );
}

export function Monsters({ fight, folded }: { fight: Encounter; folded: ReadonlySet<string> }): JSX.Element {
  const { view, act, live, present, creatures } = useRoom();
  const found = useFound();
  const tile = (id: string): JSX.Element => tileOf(creatures([id])[0] as Creature, found, fight);
  const addOne = (monsters: [Monster, ...Monster[]]): void => {
    const { class: name, worth, boss, pace_bonus } = monsters[0];
    // A class that the table has not met stays a secret.
    const hidden = monsters.every((monster) => monster.hidden);
    void act({ type: "add_monsters", encounter: fight.id, name, worth, boss, pace_bonus, hidden });
  };
  return (
    <div class="stack">
      <PoolCounters view={view} encounter={fight.id} act={act} unsettled={live.unsettled.value} />
      <ClassCards view={view} encounter={fight.id} token={tile} leftOut={folded} onAddOne={addOne} />
      {folded.size > 0 && <Tiles creatures={present.filter(({ id }) => folded.has(id))} folded={folded} />}
    </div>
  );
}
