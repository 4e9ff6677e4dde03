/** The table's view for a TV or a stream. It offers no control over the room, and never shows the invite. */
import type { Creature, EncounterView, View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { creatures, fight, horrors, party, type WithId } from "../live/table";
import { Vitals } from "../live/vitals";
import { Empty, IconButton, ThemeToggle } from "../ui";
import { Monsters } from "./monsters";
import { Recent } from "./recent";
import { fitToScreen } from "./screen";

export function Display({ view, overlay }: { view: View; overlay: boolean }): JSX.Element {
  const board = useRef<HTMLElement>(null);
  const encounter = fight(view);
  const hunters = party(view);
  const current = encounter?.turns?.current;

  useLayoutEffect(() => {
    document.title = `${view.room.name} · Hitpool display`;
    const refit = () => board.current && fitToScreen(board.current, overlay ? "overlay" : "tv");
    refit();
    addEventListener("resize", refit);
    return () => removeEventListener("resize", refit);
  }, [view, overlay]);

  return (
    <main ref={board} class="board">
      <header>
        <h1>{encounter?.name ?? view.room.name}</h1>
        {!overlay && <Tools />}
        {encounter && <Turn view={view} encounter={encounter} />}
      </header>
      {!overlay && encounter && <Upcoming view={view} encounter={encounter} />}
      {!encounter && hunters.length === 0 && !overlay && (
        <Empty icon="people" title="Waiting for the party">
          Hunters appear here as the players join.
        </Empty>
      )}
      <div class="sides" data-crowd={crowd(encounter)}>
        {hunters.length > 0 && (
          <section class="allies" aria-label="Party">
            <h2>Party</h2>
            <Tiles list={hunters} current={current} />
          </section>
        )}
        {encounter && (
          <section class="foes" aria-label="Enemies">
            <h2>{encounter.creatures.length ? "Enemies" : "Nothing in sight yet"}</h2>
            {encounter.mode === "collective" && <Monsters view={view} encounter={encounter} />}
            <Tiles list={horrors(view)} current={current} />
          </section>
        )}
      </div>
      {!overlay && <Recent />}
    </main>
  );
}

/** How much of the width the enemies need, against the party's one column. */
function crowd(encounter: EncounterView | undefined): string {
  const count = encounter?.creatures.length ?? 0;
  return count > 18 ? "horde" : count > 6 ? "many" : "few";
}

function Tiles(props: {
  list: readonly WithId<Exclude<Creature, { kind: "monster" }>>[];
  current: string | undefined;
}): JSX.Element | null {
  if (props.list.length === 0) return null;
  return (
    <ul class="tiles">
      {props.list.map((creature) => (
        <li key={creature.id} class="tile" aria-current={creature.id === props.current}>
          <Vitals of={creature} turn={creature.id === props.current} />
        </li>
      ))}
    </ul>
  );
}

function Turn({ view, encounter: { turns } }: { view: View; encounter: EncounterView }): JSX.Element | null {
  if (!turns?.round) return null;
  const current = turns.current && view.creatures[turns.current];
  return (
    <p class="turn">
      <span class="muted">Round {turns.round}</span>
      {current && <b class="truncate">Turn: {current.name}</b>}
    </p>
  );
}

/** The turn order from here on, so that the next player can get ready. */
function Upcoming({
  view,
  encounter: { turns },
}: {
  view: View;
  encounter: EncounterView;
}): JSX.Element | null {
  const coming = creatures(view, turns?.coming ?? []);
  if (coming.length === 0) return null;
  return (
    <p class="upcoming truncate">
      {turns?.round ? "Then" : "Turn order"}: {coming.map(({ name }) => name).join(" › ")}
    </p>
  );
}

/**
 * The theme and full-screen buttons. They stay invisible until the pointer or the keyboard's focus reaches
 * them.
 */
function Tools(): JSX.Element {
  const toggle = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return (
    <div class="tools row">
      <ThemeToggle />
      {document.fullscreenEnabled && <IconButton icon="screen" label="Full screen" onClick={toggle} />}
    </div>
  );
}
