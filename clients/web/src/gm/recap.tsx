import { RecapDialog } from "../live/recap";
import { closeDialog, openDialog } from "./navigation";

/** Of that encounter, or else of the latest fight. */
export function showRecap(encounter?: string): void {
  openDialog(<RecapDialog encounter={encounter} onClose={closeDialog} />);
}
