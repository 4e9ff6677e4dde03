/** The design system. Importing it brings its styles along. */

import "./ui.css";

export { Button, IconButton } from "./button";
export { Chip, StatusChips } from "./chips";
export { classes, type Tone } from "./classes";
export { confirm, Dialog, Overlays } from "./dialog";
export { Check, Field, Form, NAME_LENGTH, Segmented, Select, TextArea } from "./fields";
export { FileButton } from "./file-button";
export { bandLabel, HpBar, HpText } from "./health";
export { Brand, Icon, type IconName } from "./icon";
export { LogLines, undoneIn } from "./log";
export { Name } from "./name";
export { NumberBox } from "./number-box";
export { CopyLink } from "./share";
export { Empty, Failure, Loading, Notice, Problem } from "./states";
export { applyTheme, Masthead, ThemeToggle } from "./theme";
export { toast, toastError } from "./toasts";
