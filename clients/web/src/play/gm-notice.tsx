/** A player who is made a GM keeps this page, which from then on shows the GM's secrets. */
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useLive } from "../live";
import { roomId } from "../live/seat";
import { Notice, toast } from "../ui";

export function GmNotice({ token }: { token: string }): JSX.Element | null {
  const role = useLive().you.value?.role;
  const lastRole = useRef(role);
  // The notice is at the top of a page that may be scrolled far down.
  useEffect(() => {
    if (role === "gm" && lastRole.current && lastRole.current !== "gm")
      toast("You are a GM now. The console is in the menu.");
    lastRole.current = role;
  }, [role]);
  if (role !== "gm") return null;
  return (
    <Notice action={<ConsoleLink token={token} />}>
      <b>You are a GM.</b> This page shows hidden enemies and other secrets.
    </Notice>
  );
}

export function ConsoleLink({ token }: { token: string | undefined }): JSX.Element {
  return (
    <a class="btn btn-primary" href={`../gm/${roomId()}#token=${token}`}>
      Open the GM console
    </a>
  );
}
