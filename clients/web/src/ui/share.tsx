/** A link to pass on. Copying works on plain http, where there is no clipboard API. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./button";
import { toast } from "./toasts";

/** `qr` is the address of an image of the link's QR code. */
export function CopyLink(props: { label: string; link: string; qr?: string | undefined }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const copy = (): void => {
    input.current?.select();
    if (document.execCommand("copy")) toast("Link copied.", { tone: "heal" });
    else toast("This browser would not copy the link. It is selected, so copy it yourself.");
  };
  return (
    <div class="stack">
      {props.qr && <img class="qr" src={props.qr} alt={`QR code: ${props.label}`} />}
      <div class="row">
        <input
          ref={input}
          class="input"
          readOnly
          aria-label={props.label}
          value={props.link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button icon="copy" aria-label={`Copy: ${props.label}`} onClick={copy}>
          Copy
        </Button>
      </div>
    </div>
  );
}
