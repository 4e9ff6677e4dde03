/** The player's own Hunter: HP that reads at arm's length, and the two buttons that change it. */
import type { HunterView } from "@hitpool/sdk";
import type { JSX } from "preact";
import type { WithId } from "../live/table";
import { Change, ConditionChips } from "../live/vitals";
import { Button, HpBar, HpText } from "../ui";
import type { KeypadAction } from "./keypad";
import { Rerolls } from "./levelling";
import type { Topic } from "./sheet";

interface HeroProps {
  hunter: WithId<HunterView>;
  /** All that this player runs, `hunter` among them. */
  own: readonly WithId<HunterView>[];
  fighting: boolean;
  onChoose: (hunter: string) => void;
  onOpenKeypad: (action: KeypadAction) => void;
  onSheet: (topic: Topic) => void;
}

export function Hero({ hunter, own, fighting, onChoose, onOpenKeypad, onSheet }: HeroProps): JSX.Element {
  const targets = [hunter.id];
  return (
    <>
      {own.length > 1 && (
        <nav class="own" aria-label="Your Hunters">
          {own.map((each) => (
            <Button key={each.id} aria-pressed={each.id === hunter.id} onClick={() => onChoose(each.id)}>
              <span class="truncate">{each.name}</span>
              <HpText of={each} />
            </Button>
          ))}
        </nav>
      )}
      <section key={hunter.id} class={`hero card stack band-${hunter.band}`} aria-label="Your Hunter">
        <div class="row">
          <h2 class="grow">{hunter.name}</h2>
          <Button
            icon="edit"
            aria-label={`Level ${hunter.level}: level up or edit`}
            onClick={() => onSheet("level")}
          >
            Level {hunter.level}
          </Button>
        </div>
        <Change hp={hunter.hp + hunter.temp_hp} />
        <div class="hero-hp" role="status" style={{ "--digits": String(hunter.hp).length }}>
          <b class="hero-number">{hunter.hp}</b>
          <span class="hero-aside">
            <span class="muted">/{hunter.max_hp}</span>
            {hunter.temp_hp > 0 && <span class="hero-temp">{` +${hunter.temp_hp} temp`}</span>}
          </span>
        </div>
        <HpBar of={hunter} />
        <ConditionChips of={hunter} />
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
        <div class="extras">
          <Button
            variant="quiet"
            icon="shield"
            onClick={() => onOpenKeypad({ type: "set_temp_hp", targets })}
          >
            Temp HP
          </Button>
          <Button variant="quiet" icon="spark" onClick={() => onSheet("statuses")}>
            Status
          </Button>
          {fighting && (
            <Button variant="quiet" icon="dice" onClick={() => onSheet("pace")}>
              Pace
            </Button>
          )}
        </div>
      </section>
      {!fighting && <Rerolls hunter={hunter} onOpen={() => onSheet("level")} />}
    </>
  );
}
