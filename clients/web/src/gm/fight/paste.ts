/** After a click on a target the focus is on its tile, so an amount pasted then must be taken to its field. */

import { useLayoutEffect } from "preact/hooks";
import type { Room } from "../room";
import { startAmount } from "./actions";
import { amount } from "./targeting";

export function usePastedAmount(room: Room): void {
  useLayoutEffect(() => {
    const paste = (event: ClipboardEvent): void => {
      const typing = event.target instanceof Element && event.target.matches("input, textarea");
      if (typing || document.querySelector("dialog[open]")) return;
      const text = event.clipboardData?.getData("text/plain").trim();
      // Text with tabs or several lines is a spreadsheet's cells, which the import takes.
      if (!text || /[\t\n]/.test(text)) return;
      event.preventDefault();
      amount.value = text;
      startAmount(room);
    };
    addEventListener("paste", paste);
    return () => removeEventListener("paste", paste);
  }, [room]);
}
