/** A link for another device, and the devices that hold this seat. */
import type { Device, TokenMade } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { storage, useLive } from "../live";
import { unusedLink } from "../live/device-link";
import { isUsed, whenSeen } from "../live/device-words";
import { Button, CopyLink, confirm, Failure, Loading, Notice } from "../ui";

/** The server sends a player no word of a device that connects, so the list is fetched again. */
const REFRESH_MS = 3_000;

export function Devices({ member }: { member: string }): JSX.Element {
  const { api, room, act } = useLive();
  const [link, setLink] = useState<TokenMade | Error>();
  const [devices, setDevices] = useState<readonly Device[]>();

  const refresh = () =>
    api.devices(room).then(
      (all) => setDevices(all.devices.filter((device) => device.member === member)),
      // The list stays as it was until a later try gets through.
      () => {},
    );
  const getLink = async () => {
    const wanted = { purpose: member, label: "Another device" };
    const made = await unusedLink({ api, room }, storage(), wanted).catch((error: Error) => error);
    // A list from before the link was made would make it look revoked.
    setDevices(undefined);
    setLink(made);
    await refresh();
  };
  useEffect(() => {
    void getLink();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  const signOut = async (device: Device) => {
    const title = `Sign out ${nameOf(device)}?`;
    if (!(await confirm({ title, text: "Its link stops working.", yes: "Sign out" }))) return;
    if (await act({ type: "revoke_token", token_id: device.token_id })) await refresh();
  };

  return (
    <>
      <SeatLink link={link} devices={devices} onGetLink={getLink} />
      {devices && (
        <section class="stack tight">
          <h3>Your devices</h3>
          <ul aria-label="Your devices">
            {devices.map((device) => (
              <li key={device.token_id} class="device row">
                <div class="grow">
                  {nameOf(device)}
                  <p class="muted small">{whenSeen(device, Date.now())}</p>
                </div>
                {!device.current && (
                  <Button aria-label={`Sign out ${nameOf(device)}`} onClick={() => signOut(device)}>
                    Sign out
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function SeatLink(props: {
  link: TokenMade | Error | undefined;
  devices: readonly Device[] | undefined;
  onGetLink: () => Promise<void>;
}): JSX.Element {
  const { link, devices, onGetLink } = props;
  if (!link) return <Loading>Getting your link…</Loading>;
  if (link instanceof Error) {
    return (
      <Failure title="No link yet" action={<Button onClick={onGetLink}>Try again</Button>}>
        {link.message}
      </Failure>
    );
  }
  const holder = devices?.find((device) => device.token_id === link.token_id);
  if (devices && (!holder || isUsed(holder))) {
    return (
      <Notice tone={holder ? "heal" : "info"} action={<Button onClick={onGetLink}>New link</Button>}>
        {holder ? "The other device is signed in." : "That link no longer works."}
      </Notice>
    );
  }
  return (
    <>
      <p>Scan this with the other device, or send it the link. Whoever has it plays as you.</p>
      <CopyLink label="Link to your seat" link={link.link} qr={link.qr} />
    </>
  );
}

function nameOf(device: Device): string {
  return device.kind ?? device.label;
}
