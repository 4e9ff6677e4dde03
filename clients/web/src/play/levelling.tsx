/** Gaining a level, with every die in sight. The server says which of them may be rerolled. */
import type { Command, HunterView } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useLive } from "../live";
import type { WithId } from "../live/table";
import { Button, Check, classes, useKept } from "../ui";

const FACES = [1, 2, 3, 4, 5, 6, 7, 8];

type Roll = Extract<Command, { type: "level_up" | "reroll" }>;

export function Levelling({ hunter }: { hunter: WithId<HunterView> }): JSX.Element {
  const live = useLive();
  const [ownDice, setOwnDice] = useKept("own-dice", false);
  /** The roll that waits for a real die's face. */
  const [asking, setAsking] = useState<Roll>();
  // Read from what is unsent and not kept here, so that closing and opening the sheet doesn't allow a repeat.
  const busy = live.unsettled.value.some(
    (command) => (command.type === "level_up" || command.type === "reroll") && command.creature === hunter.id,
  );
  /**
   * The level at which the buttons to level up are shown. They take one more tap to reach after a level has
   * been gained, and while a reroll is open, because the next level forfeits it.
   */
  const [offeredAt, setOfferedAt] = useState(rerolls(hunter) > 0 ? undefined : hunter.level);
  const next = { type: "level_up", creature: hunter.id, to_level: hunter.level + 1 } as const;

  const send = (command: Roll) => {
    setAsking(undefined);
    void live.act(command);
  };
  const roll = ownDice ? setAsking : send;

  if (asking) {
    return (
      <section class="stack">
        <h3>What did your d8 show?</h3>
        <div class="keys">
          {FACES.map((face) => (
            <Button key={face} big onClick={() => send({ ...asking, roll: face })}>
              {face}
            </Button>
          ))}
        </div>
        <Button variant="quiet" onClick={() => setAsking(undefined)}>
          Cancel
        </Button>
      </section>
    );
  }
  return (
    <section class="stack">
      {hunter.dice.length > 0 && (
        <ul class="row wrap" aria-label="Hit dice">
          {hunter.dice.map(({ level, value, can_reroll }, die) => (
            <li key={die} class={classes("die", can_reroll && "low")}>
              <b>{value}</b>
              <small>Level {level}</small>
            </li>
          ))}
        </ul>
      )}
      {hunter.dice.map(
        ({ level, value, can_reroll }, die) =>
          can_reroll && (
            <Button
              key={die}
              variant="primary"
              icon="dice"
              disabled={busy}
              onClick={() => roll({ type: "reroll", creature: hunter.id, die })}
            >
              Reroll the {value} from level {level}
            </Button>
          ),
      )}
      {rerolls(hunter) > 0 && (
        <p class="muted small">
          The new roll stands, even if it is lower. The offer ends at your next level.
        </p>
      )}
      {hunter.level === offeredAt ? (
        <>
          <h3>Go to level {next.to_level}</h3>
          <div class="pair">
            <Button icon="dice" disabled={busy} onClick={() => roll({ ...next, method: "rolled" })}>
              Roll a d8
            </Button>
            <Button disabled={busy} onClick={() => send({ ...next, method: "average" })}>
              Take average
            </Button>
          </div>
        </>
      ) : (
        <Button icon="up" onClick={() => setOfferedAt(hunter.level)}>
          {rerolls(hunter) > 0 ? "Level up without rerolling" : "Gain another level"}
        </Button>
      )}
      <Check label="I roll my own dice" value={ownDice} onValue={setOwnDice} />
    </section>
  );
}

function rerolls(hunter: HunterView): number {
  return hunter.dice.filter((die) => die.can_reroll).length;
}

/**
 * Points out rerolls on the main page, because a new Hunter's dice are rolled without the level dialog ever
 * being opened.
 */
export function Rerolls({ hunter, onOpen }: { hunter: HunterView; onOpen: () => void }): JSX.Element | null {
  const count = rerolls(hunter);
  if (count === 0) return null;
  return (
    <Button icon="dice" onClick={onOpen}>
      You may reroll {count === 1 ? "a low die" : `${count} low dice`}
    </Button>
  );
}
