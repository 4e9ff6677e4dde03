import { RecapDialog } from "../live/recap";
import { closeDialog, openDialog } from "./navigation";

/** Opens the recap of that encounter's fight, or without `encounter` of the latest fight. */
export function showRecap(encounter?: string): void {
  openDialog(<RecapDialog encounter={encounter} onClose={closeDialog} />);
}
