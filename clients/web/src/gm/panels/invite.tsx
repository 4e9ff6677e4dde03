/** The room's two shared links. The server makes them, as it knows the address that players can reach. */

import type { Invitation } from "@hitpool/sdk";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Chip, CopyLink, confirm, Dialog, Failure, Loading, Notice } from "../../ui";
import { closeDialog } from "../navigation";
import { useRoom } from "../room";
import { SeatRequests } from "./seat-requests";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Draws its children once the server has given the links. */
export function WithLinks({ children }: { children: (links: Invitation) => JSX.Element }): JSX.Element {
  const { live, view } = useRoom();
  const [links, setLinks] = useState<Invitation | Error>();
  useEffect(() => {
    live.api.request<Invitation>("GET", `rooms/${live.room}/links`).then(setLinks, setLinks);
  }, [live, live.status.value, view.room.invite, view.room.watch_token]);
  if (!links) return <Loading>Fetching the link…</Loading>;
  if (links instanceof Error) return <Failure title="The link didn’t load">{links.message}</Failure>;
  return children(links);
}

function SharedLink(props: {
  link: "join" | "watch";
  title: string;
  label: string;
  rotate: "rotate_invite" | "rotate_watch_token";
  /** What replacing the link does. */
  consequence: string;
  children: ComponentChildren;
}): JSX.Element {
  const { act } = useRoom();
  const replace = async () =>
    (await confirm({
      title: "Replace this link?",
      text: props.consequence,
      yes: "Replace it",
      danger: true,
    })) && act({ type: props.rotate });
  return (
    <Dialog title={props.title} onClose={closeDialog}>
      <WithLinks>
        {(links) => (
          <>
            <CopyLink label={props.label} link={links[props.link]} qr={links[`${props.link}_qr`]} />
            {props.link === "watch" && (
              <>
                <p class="muted">For OBS, add this one as a browser source. Its background is transparent.</p>
                <CopyLink label="Overlay link" link={links.watch.replace("#", "?overlay#")} />
              </>
            )}
            {LOOPBACK.test(new URL(links.join).hostname) && (
              <Notice tone="accent">
                This address works only on this computer. Connect it to the players’ network, or start Hitpool
                with <code>--public-url</code>.
              </Notice>
            )}
          </>
        )}
      </WithLinks>
      {props.children}
      <Button variant="quiet" onClick={replace}>
        Replace this link…
      </Button>
    </Dialog>
  );
}

export function InviteDialog(): JSX.Element {
  const { view, live } = useRoom();
  const here = live.online.value.filter((id) => id !== live.you.value?.member);
  return (
    <SharedLink
      link="join"
      title="Invite players"
      label="Invite link"
      rotate="rotate_invite"
      consequence="The old link and QR code stop working. Those who have joined keep their seats."
    >
      <SeatRequests />
      <p class="row wrap tight" aria-live="polite">
        <span class="muted">
          {here.length ? "Here now:" : "Players scan the code or open the link. They need no app or account."}
        </span>
        {here.map((id) => (
          <Chip key={id} tone="heal" icon="check">
            {view.members[id]?.name}
          </Chip>
        ))}
      </p>
    </SharedLink>
  );
}

export function DisplayDialog(): JSX.Element {
  return (
    <SharedLink
      link="watch"
      title="TV and stream display"
      label="Display link"
      rotate="rotate_watch_token"
      consequence="Every display that uses the old link goes dark until you give it the new one."
    >
      <p class="muted">It shows what the table sees, and can change nothing.</p>
    </SharedLink>
  );
}
