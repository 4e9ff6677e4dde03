/** The player's menu: adding a character, recaps, keeping the seat, other devices, signing out, and the game's notice. */
import type { View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { linkSecret, rememberedSeat, useGame, useLive, withArticle } from "../live";
import { Button, confirm, Dialog, Problem, ThemeToggle } from "../ui";
import { Devices } from "./devices";
import { ConsoleLink } from "./gm-notice";

const ROLES: Record<string, string> = { gm: "GM", monster_player: "Runs the monsters" };

export function Menu(props: {
  view: View;
  onOpen: (what: "add-hunter" | "recap") => void;
  onKeep: () => void;
  onClose: () => void;
}): JSX.Element {
  const { you, unsettled, signOut } = useLive();
  const game = useGame();
  const [isLinking, setLinking] = useState(false);
  const [isStillSignedIn, setStillSignedIn] = useState(false);
  const { member = "", role = "" } = you.value ?? {};

  const leave = async () => {
    const unsent = unsettled.value.length > 0 ? "What is still waiting to be sent will be lost. " : "";
    const sure = await confirm({
      title: "Sign out of this device?",
      text: `${unsent}Your seat and ${game.words.characters} stay, but a bookmark made here stops working. To come back, scan the GM’s QR code and pick your name.`,
      yes: "Sign out",
    });
    if (!sure) return;
    setStillSignedIn(false);
    setStillSignedIn(!(await signOut()));
  };

  if (isLinking) {
    return (
      <Dialog title="Use another device" onClose={props.onClose}>
        <Devices member={member} />
      </Dialog>
    );
  }
  return (
    <Dialog title={props.view.members[member]?.name ?? "Watching"} onClose={props.onClose}>
      <div class="row">
        <p class="muted grow">
          {ROLES[role] ?? "Player"} in {props.view.room.name}
        </p>
        <ThemeToggle />
      </div>
      {role === "gm" && <ConsoleLink token={rememberedSeat("play") ?? linkSecret("token")} />}
      <Button icon="plus" onClick={() => props.onOpen("add-hunter")}>
        Add {withArticle(game.words.character)}
      </Button>
      <Button icon="chart" onClick={() => props.onOpen("recap")}>
        Fight recaps
      </Button>
      <Button icon="download" onClick={props.onKeep}>
        Keep this seat
      </Button>
      <Button icon="qr" onClick={() => setLinking(true)}>
        Use another device
      </Button>
      <Button variant="quiet" onClick={leave}>
        Sign out of this device
      </Button>
      {isStillSignedIn && (
        <Problem>
          The server couldn’t be reached, so this device is still signed in. Try again, or ask the GM to sign
          it out.
        </Problem>
      )}
      <section class="game-notice stack tight muted small" aria-label="About the game">
        <p>
          This room plays <b>{game.name}</b>. Hitpool is unofficial, and is not affiliated with any game’s
          publisher.
        </p>
        {game.notice && <p>{game.notice}</p>}
      </section>
    </Dialog>
  );
}
