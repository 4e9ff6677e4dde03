/** The table's view for a TV or a stream. It offers no control over the room, and never shows the invite. */
import type { Creature, EncounterView, View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useLive } from "../live";
import { creatures, fight, horrors, party, type WithId } from "../live/table";
import { Vitals } from "../live/vitals";
import { Empty, IconButton, ThemeToggle, undoneIn } from "../ui";
import { Monsters } from "./monsters";
import { fitToScreen } from "./screen";

const RECENT_LINES = 2;
/**
 * Lines of these kinds are left out of the recent ones, because the header already shows whose turn it is.
 */
const OMITTED_LINE_KINDS = ["next_turn", "previous_turn"];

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
  const order = creatures(view, turns.order);
  const now = order.findIndex(({ id }) => id === turns.current);
  return (
    <p class="turn">
      <span class="muted">Round {turns.round}</span>
      {now >= 0 && <b class="truncate">Turn: {order[now]?.name}</b>}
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
  const order = creatures(view, turns?.order ?? []);
  const now = order.findIndex(({ id }) => id === turns?.current);
  const coming = [...order.slice(now + 1), ...order.slice(0, Math.max(now, 0))].filter(
    (each) => each.kind === "hunter" || !(each.kind === "monster" ? each.sacrificed : each.band === "down"),
  );
  if (coming.length === 0) return null;
  return (
    <p class="upcoming truncate">
      {now < 0 ? "Turn order" : "Then"}: {coming.map(({ name }) => name).join(" › ")}
    </p>
  );
}

function Recent(): JSX.Element {
  const log = useLive().log.value;
  const undone = undoneIn(log);
  const lines = log.filter(({ id, kind }) => !undone.has(id) && !OMITTED_LINE_KINDS.includes(kind));
  return (
    <ol class="recent" aria-label="Latest">
      {lines.slice(-RECENT_LINES).map(({ id, text }) => (
        <li key={id} class="truncate">
          {text}
        </li>
      ))}
    </ol>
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
