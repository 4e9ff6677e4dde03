/** The player's page: what is asked of them and their own character first, then the fight, the party and the log. */
import type { View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useGame, useLive, withArticle } from "../live";
import { RecapDialog, RecapOffer } from "../live/recap";
import type { Roll } from "../live/roll";
import { aimedAtStanding } from "../live/squads";
import { fight, party } from "../live/table";
import { awaitingPace, isLed } from "../live/turns";
import { Button, Dialog, IconButton, useKept } from "../ui";
import { Asked, promptsFor } from "./asked";
import { ChooseHunter } from "./choose-hunter";
import { Enemies } from "./enemies";
import { GmNotice } from "./gm-notice";
import { Hero } from "./hero";
import { KeepOffer, KeepSeat, NewAddressHint, useKeepOffer } from "./keep-seat";
import { Keypad } from "./keypad";
import type { KeypadAction } from "./keypad-entry";
import { LastAction } from "./last-action";
import { Log } from "./log";
import { Menu } from "./menu";
import { PaceRequest } from "./pace";
import { Party } from "./party";
import { RollDialog, SecretRolls } from "./roll";
import { Sheet, type Topic } from "./sheet";
import { Turns } from "./turns";

const SECRET_ROLLS_KEPT = 3;

type Open =
  | { what: "add-hunter" | "recap" | "roll" }
  | { what: "sheet"; hunter: string; topic: Topic }
  | { what: "keypad"; action: KeypadAction };

export function Phone({ view, token }: { view: View; token: string }): JSX.Element {
  const { member, role } = useLive().you.value ?? {};
  const { words, turn_order } = useGame();
  const [open, setOpen] = useKept<Open | undefined>("open", undefined);
  const [isMenuOpen, setMenuOpen] = useState(false);
  // Unlike `open`, this does not outlast a reload, which must never put the token back in the address bar.
  const [isKeeping, setKeeping] = useState(false);
  const keepOffer = useKeepOffer();
  const [chosen, choose] = useKept<string | undefined>("hunter", undefined);
  const [tapped, setTapped] = useKept<readonly string[]>("targets", []);
  const [secretRolls, setSecretRolls] = useKept<readonly Roll[]>(`secret-rolls:${member}`, []);
  const encounter = fight(view);
  const current = encounter?.turns?.current;
  const hunters = party(view);
  const own = hunters.filter(({ owner }) => member !== undefined && owner === member);
  const hero = own.find(({ id }) => id === chosen) ?? own[0];
  const onTurn = own.find(({ id }) => id === current)?.id;
  const [paceDeclinedIn, declinePace] = useKept<string | undefined>("pace-declined", undefined);
  const isRanked = turn_order === "ranked";
  const asksForPace = isRanked && encounter?.id !== paceDeclinedIn;
  const unplaced = asksForPace ? awaitingPace(view).find(({ owner }) => owner === member) : undefined;
  const isNext = isRanked && own.some(({ id }) => id === encounter?.turns?.coming?.[0]);
  const calls = [
    promptsFor(view, own).length > 0 && "You are asked",
    onTurn && "Your turn",
    unplaced && `Your ${words.initiative}?`,
    isNext && "You’re next",
  ];
  // A bookmark takes the page's title as its name.
  const call = !isKeeping && calls.find(Boolean);
  const runsMonsters = role === "monster_player" || role === "gm";
  const close = () => setOpen(undefined);
  const recap = () => setOpen({ what: "recap" });
  const openKeypad = (action: KeypadAction) => setOpen({ what: "keypad", action });
  const untap = (hit: readonly string[]) => {
    const struck = aimedAtStanding(view, hit);
    setTapped(aimedAtStanding(view, tapped).filter((id) => !struck.includes(id)));
  };
  const sheet = open?.what === "sheet" && own.find(({ id }) => id === open.hunter);

  // A refusal arrives long after the render that sent the command, so it reads this through a ref.
  const isAnythingOpen = useRef(false);
  isAnythingOpen.current = isMenuOpen || isKeeping || (open?.what === "sheet" ? !!sheet : !!open);
  const reopenKeypad = (action: KeypadAction) => {
    if (isAnythingOpen.current) return false;
    openKeypad(action);
    return true;
  };
  const openFromMenu = (what: "add-hunter" | "recap") => {
    setMenuOpen(false);
    setOpen({ what });
  };
  const keepSeat = () => {
    setMenuOpen(false);
    keepOffer.end();
    setKeeping(true);
  };

  useEffect(() => {
    if (onTurn) choose(onTurn);
  }, [onTurn]);
  useEffect(() => {
    document.title = `${call ? `${call} · ` : ""}${view.room.name} · Hitpool`;
  }, [call, view.room.name]);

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
        <IconButton icon="menu" label="Menu" onClick={() => setMenuOpen(true)} />
      </header>
      <main class="stack">
        <NewAddressHint />
        <GmNotice token={token} />
        {encounter && <Turns view={view} encounter={encounter} own={own} />}
        {unplaced && (
          <PaceRequest key={unplaced.id} hunter={unplaced} onDecline={() => declinePace(encounter?.id)} />
        )}
        <Asked view={view} own={own} />
        {hero ? (
          <Hero
            hunter={hero}
            own={own}
            onChoose={choose}
            onOpenKeypad={openKeypad}
            fighting={!!encounter}
            offersPace={!!encounter && isRanked && !isLed(view, hero.id)}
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
        {keepOffer.isDue && (hero || runsMonsters) && !encounter && (
          <KeepOffer onAccept={keepSeat} onDecline={keepOffer.end} />
        )}
        <LastAction />
        <Enemies
          view={view}
          source={hero?.id}
          runsMonsters={runsMonsters}
          tapped={tapped}
          onTapped={setTapped}
          onOpenKeypad={openKeypad}
        />
        <Party
          hunters={hunters.filter((hunter) => !own.includes(hunter))}
          current={current}
          onOpenKeypad={openKeypad}
        />
        <SecretRolls rolls={secretRolls} onClear={() => setSecretRolls([])} />
        <Log />
      </main>
      {open?.what === "keypad" && (
        <Keypad
          view={view}
          action={open.action}
          onSent={() => untap(open.action.targets)}
          onClose={close}
          onReopen={reopenKeypad}
        />
      )}
      {open?.what === "roll" && (
        <RollDialog
          onSecretRoll={(roll) => setSecretRolls((earlier) => [roll, ...earlier].slice(0, SECRET_ROLLS_KEPT))}
          onClose={close}
        />
      )}
      {isMenuOpen && (
        <Menu view={view} onOpen={openFromMenu} onKeep={keepSeat} onClose={() => setMenuOpen(false)} />
      )}
      {isKeeping && <KeepSeat token={token} roomName={view.room.name} onClose={() => setKeeping(false)} />}
      {open?.what === "add-hunter" && (
        <Dialog title={`Add ${withArticle(words.character)}`} onClose={close}>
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
