/** The player's page: their own Hunter first, then the fight, the party and the log. */
import type { View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { describe, useLive } from "../live";
import { RecapDialog, RecapOffer } from "../live/recap";
import { fight, party } from "../live/table";
import { Button, Dialog, IconButton } from "../ui";
import { ChooseHunter } from "./choose-hunter";
import { Enemies } from "./enemies";
import { Hero } from "./hero";
import { Keypad, type KeypadAction } from "./keypad";
import { Log } from "./log";
import { Menu } from "./menu";
import { Party } from "./party";
import { RollDialog } from "./roll";
import { Sheet, type Topic } from "./sheet";
import { Turns } from "./turns";

/**
 * "Sending" appears only after this long, because showing it for every quick answer would make the page jump.
 */
const SLOW_ANSWER_MS = 500;

type Open =
  | { what: "menu" | "add-hunter" | "recap" | "roll" }
  | { what: "sheet"; hunter: string; topic: Topic }
  | { what: "keypad"; action: KeypadAction };

export function Phone({ view }: { view: View }): JSX.Element {
  const { member, role } = useLive().you.value ?? {};
  const [open, setOpen] = useState<Open>();
  const [chosen, choose] = useState<string>();
  const encounter = fight(view);
  const current = encounter?.turns?.current;
  const hunters = party(view);
  const own = hunters.filter(({ owner }) => member !== undefined && owner === member);
  const hero = own.find(({ id }) => id === chosen) ?? own[0];
  const onTurn = own.find(({ id }) => id === current)?.id;
  const runsMonsters = role === "monster_player" || role === "gm";
  const close = () => setOpen(undefined);
  const recap = () => setOpen({ what: "recap" });
  const openKeypad = (action: KeypadAction) => setOpen({ what: "keypad", action });
  const reopenKeypad = (action: KeypadAction) => setOpen((other) => other ?? { what: "keypad", action });

  useEffect(() => {
    if (onTurn) choose(onTurn);
  }, [onTurn]);
  useEffect(() => {
    document.title = `${onTurn ? "Your turn · " : ""}${view.room.name} · Hitpool`;
  }, [onTurn, view.room.name]);

  const sheet = open?.what === "sheet" && own.find(({ id }) => id === open.hunter);
  return (
    <div class="phone">
      <header class="row">
        <h1 class="grow truncate">{view.room.name}</h1>
        <ConnectionStatus />
        {member && (
          <Button class="roll-entry" variant="quiet" icon="dice" onClick={() => setOpen({ what: "roll" })}>
            Roll dice
          </Button>
        )}
        <IconButton icon="menu" label="Menu" onClick={() => setOpen({ what: "menu" })} />
      </header>
      <main class="stack">
        {encounter && <Turns view={view} encounter={encounter} own={own} />}
        {hero ? (
          <Hero
            hunter={hero}
            own={own}
            onChoose={choose}
            onOpenKeypad={openKeypad}
            fighting={!!encounter}
            onSheet={(topic) => setOpen({ what: "sheet", hunter: hero.id, topic })}
          />
        ) : (
          !runsMonsters && (
            <section class="card stack">
              <h2>Who are you playing?</h2>
              <ChooseHunter view={view} onDone={choose} />
            </section>
          )
        )}
        {!encounter && <RecapOffer onOpen={recap} />}
        <Sending view={view} />
        <Enemies
          key={encounter?.id}
          view={view}
          source={hero?.id}
          runsMonsters={runsMonsters}
          onOpenKeypad={openKeypad}
        />
        <Party
          hunters={hunters.filter((hunter) => !own.includes(hunter))}
          current={current}
          onOpenKeypad={openKeypad}
        />
        <Log />
      </main>
      {open?.what === "keypad" && (
        <Keypad view={view} action={open.action} onClose={close} onReopen={reopenKeypad} />
      )}
      {open?.what === "roll" && <RollDialog onClose={close} />}
      {open?.what === "menu" && (
        <Menu
          view={view}
          onAddHunter={() => setOpen({ what: "add-hunter" })}
          onRecap={recap}
          onClose={close}
        />
      )}
      {open?.what === "add-hunter" && (
        <Dialog title="Add a Hunter" onClose={close}>
          <ChooseHunter
            view={view}
            onDone={(hunter) => {
              choose(hunter);
              close();
            }}
          />
        </Dialog>
      )}
      {open?.what === "recap" && <RecapDialog onClose={close} />}
      {sheet && <Sheet hunter={sheet} topic={open.topic} onClose={close} />}
    </div>
  );
}

function ConnectionStatus(): JSX.Element {
  const live = useLive().status.value === "live";
  return <span class={`signal small tone-${live ? "heal" : "damage"}`}>{live ? "Live" : "Offline"}</span>;
}

/** What has been entered and isn't in the numbers yet, so that nobody enters it again. */
function Sending({ view }: { view: View }): JSX.Element | null {
  const { unanswered, status } = useLive();
  const [slow, setSlow] = useState(false);
  const oldest = unanswered.value[0]?.id;
  useEffect(() => {
    const timer = oldest ? setTimeout(() => setSlow(true), SLOW_ANSWER_MS) : undefined;
    if (!oldest) setSlow(false);
    return () => clearTimeout(timer);
  }, [oldest]);
  if (!oldest || (!slow && status.value === "live")) return null;
  return (
    <ul class="sending small muted" aria-label="Waiting to be sent">
      {unanswered.value.map(({ id, command }) => (
        <li key={id}>Sending: {describe(command, view)}</li>
      ))}
    </ul>
  );
}
