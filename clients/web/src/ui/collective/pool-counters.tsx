/** The monster side's three counters. Changes go as differences, so two devices' taps both count. */

import type { Command } from "@hitpool/sdk";
import type { JSX } from "preact";
import { Icon, IconButton, NumberBox, toast } from "..";
import type { SideProps } from "./side";

const COUNTERS = [
  ["hp", "Hit points", "heart"],
  ["boss", "Boss points", "crown"],
  ["spell", "Spell points", "spark"],
] as const;

/** `unsettled` holds the commands of this device that the view doesn't show yet. */
export function PoolCounters({
  view,
  encounter,
  act,
  unsettled = [],
}: SideProps & { unsettled?: readonly Command[] }): JSX.Element {
  const pool = view.encounters[encounter]?.pool;
  return (
    <ul class="pool" aria-label="Pool">
      {COUNTERS.map(([counter, label, icon]) => {
        const points = pool?.[counter] ?? 0;
        const shift = (by: number) => act?.({ type: "adjust_pool", encounter, [counter]: by });
        const coming = unsettled.some(
          (command) => command.type === "adjust_pool" && command.encounter === encounter && command[counter],
        );
        // A typed total is sent as its difference from the number shown. That would give the wrong total
        // while an earlier change is still on its way, so the user is asked to wait.
        const setTo = (typed: number) =>
          coming
            ? toast(`${label}: your last change is still on its way. Wait for it to show.`)
            : shift(typed - points);
        return (
          <li key={counter} class={`pool-counter pool-${counter}`}>
            <span class="eyebrow">
              <Icon name={icon} /> {label}
            </span>
            {act ? (
              <div class="row tight">
                <IconButton
                  repeatable
                  icon="minus"
                  label={`${label}: spend 1`}
                  disabled={!points}
                  onClick={() => shift(-1)}
                />
                <NumberBox
                  class="pool-points"
                  label={label}
                  value={points}
                  onCommit={(typed) => typed !== undefined && setTo(typed)}
                />
                <IconButton repeatable icon="plus" label={`${label}: add 1`} onClick={() => shift(1)} />
              </div>
            ) : (
              <b class="pool-points">{points}</b>
            )}
          </li>
        );
      })}
    </ul>
  );
}
