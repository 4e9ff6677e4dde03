/** The player's own character: HP that reads at arm's length, the two buttons that change it, and the rest below. */
import type { HunterView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { capitalised, useGame } from "../live";
import { Counters } from "../live/counters";
import { hasGrowth } from "../live/mechanics";
import { Defenses, TileStats } from "../live/stats";
import type { WithId } from "../live/table";
import { Change, ConditionChips } from "../live/vitals";
import { Button, HpBar, HpText, shownHp } from "../ui";
import { DownBanner } from "./down-banner";
import type { KeypadAction } from "./keypad-entry";
import { Rerolls } from "./levelling";
import type { Topic } from "./sheet";

interface HeroProps {
  hunter: WithId<HunterView>;
  /** All that this player runs, `hunter` among them. */
  own: readonly WithId<HunterView>[];
  fighting: boolean;
  /** The player may roll or type its initiative. */
  offersPace: boolean;
  onChoose: (hunter: string) => void;
  onOpenKeypad: (action: KeypadAction) => void;
  onSheet: (topic: Topic) => void;
}

export function Hero({
  hunter,
  own,
  fighting,
  offersPace,
  onChoose,
  onOpenKeypad,
  onSheet,
}: HeroProps): JSX.Element {
  const game = useGame();
  const { words } = game;
  const targets = [hunter.id];
  const hp = shownHp(hunter);
  const hpBox = useRef<HTMLDivElement>(null);
  const down = own.find(({ life }) => life === "dying") ?? own.find(({ life }) => life !== "up");
  const counters = (whileDying: boolean) =>
    Object.fromEntries(
      Object.entries(hunter.counters ?? {}).filter(([, each]) => !!each.while_dying === whileDying),
    );
  return (
    <>
      {own.length > 1 && (
        <nav class="own" aria-label={`Your ${words.characters}`}>
          {own.map((each) => (
            <Button key={each.id} aria-pressed={each.id === hunter.id} onClick={() => onChoose(each.id)}>
              <span class="truncate">{each.name}</span>
              <HpText of={each} />
            </Button>
          ))}
        </nav>
      )}
      <section
        key={hunter.id}
        class={`hero card stack band-${hunter.band}`}
        aria-label={`Your ${words.character}`}
      >
        <div class="row">
          <h2 class="grow">{hunter.name}</h2>
          <Button
            icon="edit"
            aria-label={`Level ${hunter.level}: ${hasGrowth(game) ? "level up or edit" : "edit"}`}
            onClick={() => onSheet("level")}
          >
            Level {hunter.level}
          </Button>
        </div>
        <Change hp={(hunter.true_hp ?? hunter.hp) + hunter.temp_hp} />
        <div ref={hpBox} class="hero-hp" role="status" style={{ "--digits": hp.length }}>
          <b class="hero-number">{hp}</b>
          <span class="hero-aside">
            <span class="muted">/{hunter.max_hp}</span>
            {hunter.temp_hp > 0 && <span class="hero-temp">{` +${hunter.temp_hp} temp`}</span>}
          </span>
        </div>
        <HpBar of={hunter} />
        <ConditionChips of={hunter}>
          <TileStats of={hunter} />
          <Defenses of={hunter} />
        </ConditionChips>
        <div class="death-counters">
          <Counters counters={counters(true)} creature={hunter.id} />
        </div>
        <div class="row">
          <Button
            big
            class="grow"
            variant="damage"
            icon="minus"
            onClick={() => onOpenKeypad({ type: "damage", targets })}
          >
            Damage
          </Button>
          <Button
            big
            class="grow"
            variant="heal"
            icon="plus"
            onClick={() => onOpenKeypad({ type: "heal", targets })}
          >
            Heal
          </Button>
        </div>
        <Counters counters={counters(false)} creature={hunter.id} />
        <div class="extras">
          <Button
            variant="quiet"
            icon="shield"
            onClick={() => onOpenKeypad({ type: "set_temp_hp", targets })}
          >
            Temp {words.hp}
          </Button>
          <Button variant="quiet" icon="spark" onClick={() => onSheet("statuses")}>
            Status
          </Button>
          {offersPace && (
            <Button variant="quiet" icon="dice" onClick={() => onSheet("pace")}>
              {capitalised(words.initiative)}
            </Button>
          )}
        </div>
      </section>
      {fighting && down && (
        <DownBanner
          key={`${hunter.id} ${down.id} ${down.life}`}
          hunter={down}
          hpBox={hpBox}
          onShow={() => onChoose(down.id)}
        />
      )}
      {!fighting && hasGrowth(game) && <Rerolls hunter={hunter} onOpen={() => onSheet("level")} />}
    </>
  );
}
