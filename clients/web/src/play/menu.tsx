/** The player's menu: adding a Hunter, reading recaps, using another device and signing out. */
import type { TokenMade, View } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { linkSecret, rememberedSeat, useLive } from "../live";
import { forgetSeat } from "../live/seat";
import { Button, CopyLink, confirm, Dialog, ThemeToggle, toastError } from "../ui";

const ROLES: Record<string, string> = { gm: "GM", monster_player: "Runs the monsters" };

export function Menu(props: {
  view: View;
  onAddHunter: () => void;
  onRecap: () => void;
  onClose: () => void;
}): JSX.Element {
  const { api, room, you } = useLive();
  const [moved, setMoved] = useState<TokenMade>();
  const { member = "", role = "" } = you.value ?? {};

  const move = () => api.createToken(room, { label: "Another device" }).then(setMoved, toastError);
  const leave = async () => {
    const sure = await confirm({
      title: "Sign out of this device?",
      text: "Your seat and Hunters stay. To come back, scan the GM’s QR code and pick your name.",
      yes: "Sign out",
    });
    if (!sure) return;
    forgetSeat("play", room, rememberedSeat("play") ?? "");
    location.replace(location.pathname);
  };

  if (moved) {
    return (
      <Dialog title="Use another device" onClose={props.onClose}>
        <p>Scan this with the other device, or send it the link. Whoever has it plays as you.</p>
        <CopyLink label="Link to your seat" link={moved.link} qr={moved.qr} />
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
      {role === "gm" && (
        <a
          class="btn btn-primary"
          href={`../gm/${room}#token=${rememberedSeat("play") ?? linkSecret("token")}`}
        >
          Open the GM console
        </a>
      )}
      <Button icon="plus" onClick={props.onAddHunter}>
        Add a Hunter
      </Button>
      <Button icon="chart" onClick={props.onRecap}>
        Fight recaps
      </Button>
      <Button icon="qr" onClick={move}>
        Use another device
      </Button>
      <Button variant="quiet" onClick={leave}>
        Sign out of this device
      </Button>
    </Dialog>
  );
}
