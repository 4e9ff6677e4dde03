/** Buttons. None submits a form unless it says `type="submit"`. */

import type { ComponentProps, JSX } from "preact";
import { classes } from "./classes";
import { Icon, type IconName } from "./icon";

type ButtonProps = Omit<ComponentProps<"button">, "icon" | "ref"> & {
  variant?: "primary" | "damage" | "heal" | "quiet" | "danger" | undefined;
  icon?: IconName | undefined;
  big?: boolean;
};

export function Button({ variant, icon, big, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      {...rest}
      class={classes("btn", variant && `btn-${variant}`, big && "btn-big", rest.class)}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }): JSX.Element {
  return (
    <Button
      variant="quiet"
      aria-label={label}
      title={label}
      {...rest}
      class={classes("btn-icon", rest.class)}
    />
  );
}
