/** One creature at a glance, as the phone and the display show it. */
import type { Creature } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Chip, HpBar, HpText, Icon, Name, StatusChips } from "../ui";
import "./vitals.css";

const CHANGE_SHOWN_MS = 2_500;

type CreatureWithHp = Exclude<Creature, { kind: "monster" }>;

/**
 * Shows a change such as "−7" for a moment after `hp` has moved, so that somebody who looks up late still
 * sees it.
 */
export function Change({ hp }: { hp: number }): JSX.Element | null {
  const previous = useRef(hp);
  const [change, setChange] = useState(0);
  useLayoutEffect(() => {
    setChange(hp - previous.current);
    previous.current = hp;
    const timer = setTimeout(() => setChange(0), CHANGE_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [hp]);
  if (!change) return null;
  return (
    <span key={hp} class={`change tone-${change < 0 ? "damage" : "heal"}`} aria-hidden="true">
      {change < 0 ? `−${-change}` : `+${change}`}
    </span>
  );
}

export function ConditionChips({ of: creature }: { of: CreatureWithHp }): JSX.Element {
  return (
    <span class="chip-row">
      {/* Where HP is secret, `HpText` shows the word "Down" itself, so no chip is needed. */}
      {creature.band === "down" && creature.hp !== undefined && (
        <Chip tone="damage" icon="skull">
          Down
        </Chip>
      )}
      <StatusChips statuses={creature.statuses} />
    </span>
  );
}

/**
 * It is built of spans alone, because it is also used inside a button, where HTML allows no block elements.
 */
export function Vitals({ of: creature, turn }: { of: CreatureWithHp; turn: boolean }): JSX.Element {
  return (
    <span class={creature.band === "down" ? "vitals down" : "vitals"}>
      <span class="row">
        {turn && (
          <span class="acting">
            <Icon name="play" />
            <span class="sr-only">Turn: </span>
          </span>
        )}
        <span class="who grow">
          <Name>{creature.name}</Name>
        </span>
        {creature.hp !== undefined && <Change hp={creature.hp + (creature.temp_hp ?? 0)} />}
        <HpText of={creature} />
      </span>
      <HpBar of={creature} />
      <ConditionChips of={creature} />
    </span>
  );
}
