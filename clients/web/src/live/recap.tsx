/**
 * How a fight went, for the console and the phone. Each HP curve has a chart of its own, so nobody has to
 * tell curves apart by colour.
 */

import type { Recap } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Dialog, Empty, Loading, Name, Notice, Select, undoneIn } from "../ui";
import { useGame, useLive } from "./live";
import { capitalised } from "./words";
import "./recap.css";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const CHART_WIDTH = 200;
const CHART_HEIGHT = 60;

/** Shown while the end of the last fight is among the log's recent lines. */
export function RecapOffer({ onOpen }: { onOpen: () => void }): JSX.Element | null {
  const lines = useLive().log.value;
  const undone = undoneIn(lines);
  const last = lines.filter((line) => line.encounter && !undone.has(line.id)).at(-1);
  if (last?.kind !== "end_encounter") return null;
  return (
    <Notice tone="neutral" icon="chart" action={<Button onClick={() => onOpen()}>See the recap</Button>}>
      The fight is over.
    </Notice>
  );
}

export function RecapDialog(props: { encounter?: string | undefined; onClose: () => void }): JSX.Element {
  const { api, room, status } = useLive();
  const { words } = useGame();
  const [encounter, choose] = useState(props.encounter);
  const [recap, setRecap] = useState<Recap | Error>();
  // It is fetched again whenever the connection's status changes, so a recap that failed during a drop
  // arrives by itself.
  useEffect(() => {
    let wanted = true;
    const show = (answer: Recap | Error) => wanted && setRecap(answer);
    api.recap(room, encounter).then(show, show);
    return () => {
      wanted = false;
    };
  }, [encounter, status.value]);
  return (
    <Dialog title="Recap" wide onClose={props.onClose}>
      {!recap ? (
        <Loading>Reading the log…</Loading>
      ) : recap instanceof Error ? (
        <Empty icon="chart" title="No recap">
          {recap.message}
        </Empty>
      ) : (
        <>
          <Select
            label="Fight"
            options={[...recap.fights]
              .reverse()
              .map((fight) => [fight.encounter, `${fight.name} · ${WHEN.format(fight.at)}`])}
            value={encounter ?? recap.fight.encounter}
            onValue={choose}
          />
          {recap.hunters.length > 0 && <Tallies hunters={recap.hunters} />}
          <h3>{capitalised(words.hp)}, hit by hit</h3>
          <div class="hp-charts">
            {recap.hunters.map(({ creature, name, hp, max_hp, joined }) => (
              <HpChart key={creature} name={name} hp={hp} most={max_hp} joined={joined} />
            ))}
            {recap.enemy_hp && (
              <HpChart name={`All ${words.enemies}`} hp={recap.enemy_hp} most={1} tone="damage" />
            )}
          </div>
        </>
      )}
    </Dialog>
  );
}

function Tallies({ hunters }: Pick<Recap, "hunters">): JSX.Element {
  const { character } = useGame().words;
  return (
    <div class="stack tight">
      <table class="tallies">
        <thead>
          <tr class="eyebrow">
            {[capitalised(character), "Dealt", "Taken", "Healed"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {hunters.map(({ creature, name, dealt, taken, healed }) => (
            <tr key={creature}>
              <th scope="row">
                <Name>{name}</Name>
              </th>
              <td>{dealt}</td>
              <td>{taken}</td>
              <td>{healed}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">
        Dealt is the hits entered as coming from that {character}, before saves and defences.
      </p>
    </div>
  );
}

/**
 * Steps are spaced evenly and not by time, so that a long pause doesn't squash the rest of the fight. The
 * dashed line is at half of the chart's top value. A late Hunter's curve starts at step `joined`, so that it
 * lines up with the others.
 */
function HpChart(props: {
  name: string;
  hp: number[];
  most: number;
  joined?: number | undefined;
  tone?: "damage";
}): JSX.Element {
  const { name, joined = 0 } = props;
  const hp = props.hp.slice(joined);
  const top = Math.max(props.most, ...hp);
  const x = (step: number): number => (CHART_WIDTH * (joined + step)) / props.hp.length;
  const y = (value: number): number => CHART_HEIGHT * (1 - value / top);
  const steps = hp.map((value, step) => `V${y(value)}H${x(step + 1)}`).join("");
  const line = `M${x(0)} ${y(hp[0] ?? 0)}${steps}`;
  return (
    <figure class={`hp-chart stack tight tone-${props.tone ?? "heal"}`} aria-label={name}>
      <Name>{name}</Name>
      <svg viewBox={`0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="area" d={`${line}V${CHART_HEIGHT}H${x(0)}z`} />
        <path class="half" d={`M0 ${CHART_HEIGHT / 2}H${CHART_WIDTH}`} />
        <path class="line" d={line} />
      </svg>
      <figcaption class="muted small">
        {joined > 0 && "Joined late: "}
        {hp[0]} to {hp.at(-1)}, lowest {Math.min(...hp)}
      </figcaption>
    </figure>
  );
}
