/** The design system. Importing it brings along its styles, the guard against double taps, and Back. */

import { followHistory } from "./back";
import { guardPage } from "./guard";
import "./ui.css";

// Tests of a page's logic import this where there is no page.
if (typeof document !== "undefined") {
  guardPage();
  followHistory();
}

export { useBack } from "./back";
export { Button, IconButton } from "./button";
export { Chip, StatusChips } from "./chips";
export { classes, type Tone } from "./classes";
export { confirm, Dialog, Overlays } from "./dialog";
export { type Draft, useDraft } from "./draft";
export { Check, ConfirmedChoice, Field, NAME_LENGTH, Segmented, Select, TextArea } from "./fields";
export { FileButton } from "./file-button";
export { FieldError, Form, type ShowError } from "./form";
export { bandLabel, HpBar, HpText, shownHp } from "./health";
export { Brand, Icon, type IconName } from "./icon";
export { useKept } from "./kept";
export { LogLines, undoneIn } from "./log";
export { computedByContent, memo, useHandler, useSelected } from "./memo";
export { Name } from "./name";
export { NumberBox } from "./number-box";
export { CopyLink } from "./share";
export { Empty, Failure, Loading, Notice, Problem } from "./states";
export { statusEnding, statusTitle } from "./status-text";
export { applyTheme, Masthead, ThemeToggle } from "./theme";
export { toast, toastError } from "./toasts";
