/** Buttons. None submits a form unless it says `type="submit"`. */

import type { ComponentProps, JSX } from "preact";
import { useContext } from "preact/hooks";
import { classes } from "./classes";
import { Icon, type IconName } from "./icon";
import { FormWaiting, useWaiting } from "./waiting";

type ButtonProps = Omit<ComponentProps<"button">, "icon" | "ref"> & {
  variant?: "primary" | "damage" | "heal" | "quiet" | "danger" | undefined;
  icon?: IconName | undefined;
  big?: boolean;
  /** Quick repeats are meant, as on a keypad: each press counts, and none waits for the last one's answer. */
  repeatable?: boolean | undefined;
  /** Makes it wait for an answer that something else asked for. */
  busy?: boolean | undefined;
};

/** If `onClick` returns a promise, the button looks busy and ignores presses until it settles. */
export function Button(props: ButtonProps): JSX.Element {
  const { variant, icon, big, repeatable, busy: told, onClick, children, ...rest } = props;
  const [waiting, run] = useWaiting();
  const formWaiting = useContext(FormWaiting);
  const busy = !repeatable && (told || waiting || (formWaiting && rest.type === "submit"));
  const press: ButtonProps["onClick"] = (event) => {
    if (repeatable) onClick?.(event);
    else if (!busy) run(() => onClick?.(event));
  };
  return (
    <button
      type="button"
      // It is not `disabled`, which would take the focus away from it.
      aria-disabled={busy || undefined}
      aria-busy={busy || undefined}
      data-repeatable={repeatable || undefined}
      {...rest}
      class={classes("btn", variant && `btn-${variant}`, big && "btn-big", rest.class)}
      onClick={press}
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
