/** One creature at a glance, as the phone and the display show it. */
import type { Creature } from "@hitpool/sdk";
import type { ComponentChildren, JSX } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Chip, HpBar, HpText, Icon, Name, StatusChips } from "../ui";
import { LiveContext } from "./live";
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

/** "Winded", "Dying", "Down" and the like. Nothing for a creature that is simply up. */
export function LifeChip({ of: { life, life_label, statuses } }: { of: Creature }): JSX.Element | null {
  // A status such as "Dying 2" says the same, and more.
  if (statuses?.some(({ name }) => name === life_label)) return null;
  if (life === "up") return life_label ? <Chip tone="accent">{life_label}</Chip> : null;
  return (
    <Chip tone="damage" icon={life === "dying" || life === "stable" ? "heart" : "skull"}>
      {life_label ?? "Down"}
    </Chip>
  );
}

/** How it is, and its statuses. Any children are more chips for the same row. */
export function ConditionChips({
  of: creature,
  children,
}: {
  of: CreatureWithHp;
  children?: ComponentChildren;
}): JSX.Element {
  // Owlbear's popover draws these rows too, and has no live room around it.
  const view = useContext(LiveContext)?.view;
  return (
    <span class="chip-row">
      {/* Where HP is secret, `HpText` shows the word itself, so no chip is needed. */}
      {creature.hp !== undefined && <LifeChip of={creature} />}
      <StatusChips statuses={creature.statuses} nameOf={(id) => view?.value?.creatures[id]?.name} />
      {children}
    </span>
  );
}

interface VitalsProps {
  of: CreatureWithHp;
  turn: boolean;
  /** For a squad. It stands in for a band, which would be one member's. */
  squad?: { standing: number; size: number } | undefined;
  /** Chips to show after its statuses. */
  children?: ComponentChildren;
}

/**
 * It is built of spans alone, because it is also used inside a button, where HTML allows no block elements.
 */
export function Vitals({ of: creature, turn, squad, children }: VitalsProps): JSX.Element {
  const onlyCount = creature.hp === undefined && squad;
  return (
    <span class={creature.life === "up" || creature.life === "dying" ? "vitals" : "vitals down"}>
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
        {creature.hp !== undefined && (
          <Change hp={(creature.true_hp ?? creature.hp) + (creature.temp_hp ?? 0)} />
        )}
        {squad && (
          <span class="hp-text">
            <b>{squad.standing}</b> of {squad.size} standing
          </span>
        )}
        {!onlyCount && <HpText of={creature} />}
      </span>
      <HpBar of={onlyCount ? { hp: onlyCount.standing, max_hp: onlyCount.size } : creature} />
      <ConditionChips of={creature}>{children}</ConditionChips>
    </span>
  );
}
