/** The counters of a creature or an encounter. Changes go as differences, so two devices' taps both count. */
import type { Command, CounterView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { Button, Chip, IconButton, useSelected } from "../ui";
import { useGame, useLive } from "./live";
import { partsOf } from "./prompts";
import "./counters.css";

/** More than this are easier to read as a number. */
const MOST_PIPS = 6;

type CountersByKey = Record<string, CounterView> | undefined;

/**
 * In the game's order, and then any others by key. A view's keys arrive sorted, and so say nothing of order.
 */
function useOrdered(counters: CountersByKey): [key: string, counter: CounterView][] {
  const keys = useGame().counter_order;
  const place = (key: string) => (keys.includes(key) ? keys.indexOf(key) : keys.length);
  return Object.entries(counters ?? {}).sort(
    ([one], [other]) => place(one) - place(other) || one.localeCompare(other),
  );
}

/** For reading only: "Malice 7", "Failures ●○○". They are spans, for the parent to lay out. */
export function CounterChips({ counters }: { counters: CountersByKey }): JSX.Element {
  const entries = useOrdered(counters);
  return (
    <>
      {entries.map(([key, counter]) => (
        <Chip key={key}>
          {counter.name} <CounterValue of={counter} />
        </Chip>
      ))}
    </>
  );
}

/** Each with − and +. Without `creature` they are the running encounter's own. */
export function Counters(props: { counters: CountersByKey; creature?: string }): JSX.Element | null {
  const entries = useOrdered(props.counters);
  if (entries.length === 0) return null;
  return (
    <ul class="counters" aria-label="Counters">
      {entries.map(([key, counter]) => (
        <CounterRow key={key} id={key} counter={counter} creature={props.creature} />
      ))}
    </ul>
  );
}

function CounterRow(props: { id: string; counter: CounterView; creature: string | undefined }): JSX.Element {
  const { id, counter, creature } = props;
  const { name, max, heals } = counter;
  const { act, unsettled } = useLive();
  const coming =
    counter.value + useSelected(() => changeAmong(unsettled.value, id, creature), [id, creature]);
  const adjust = (by: number) => void act({ type: "adjust_counter", counter: id, by, creature });
  return (
    <li class="counter">
      <span class="counter-name">{name}</span>
      {heals && creature && (
        <Button
          class="counter-spend"
          disabled={coming < 1}
          onClick={() => void act({ type: "spend_counter", counter: id, creature })}
        >
          <span>
            Spend<span class="sr-only"> 1 of {name},</span>
          </span>{" "}
          <small>to heal {heals}</small>
        </Button>
      )}
      <span class="counter-steps">
        <IconButton
          repeatable
          icon="minus"
          label={`${name}: 1 less`}
          disabled={coming < 1}
          onClick={() => adjust(-1)}
        />
        <CounterValue of={counter} />
        <IconButton
          repeatable
          icon="plus"
          label={`${name}: 1 more`}
          disabled={max !== undefined && coming >= max}
          onClick={() => adjust(1)}
        />
      </span>
    </li>
  );
}

/** What the commands that are still waiting will add to that counter. */
function changeAmong(commands: readonly Command[], counter: string, creature: string | undefined): number {
  let change = 0;
  for (const part of commands.flatMap(partsOf)) {
    if (!("counter" in part) || part.counter !== counter || part.creature !== creature) continue;
    change += part.type === "adjust_counter" ? part.by : -1;
  }
  return change;
}

function CounterValue({ of: { value, max, while_dying } }: { of: CounterView }): JSX.Element {
  if (while_dying && max !== undefined && max <= MOST_PIPS) {
    return (
      <span class="pips" role="img" aria-label={`${value} of ${max}`}>
        {Array.from({ length: max }, (_, place) => (
          <span key={place} class={place < value ? "pip filled" : "pip"} />
        ))}
      </span>
    );
  }
  return (
    <span class="counter-value">
      <b>{value}</b>
      {max !== undefined && `/${max}`}
    </span>
  );
}
