/** Empty, loading and failure states, and notices. Each should tell the user what to do next. */

import type { ComponentChildren, JSX } from "preact";
import { classes, type Tone } from "./classes";
import { Icon, type IconName } from "./icon";

interface StateProps {
  title: string;
  children?: ComponentChildren;
  action?: ComponentChildren;
}

export function Empty({ icon, title, children, action }: StateProps & { icon: IconName }): JSX.Element {
  return (
    <div class="state stack">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children && <p class="muted">{children}</p>}
      {action}
    </div>
  );
}

export function Failure(props: StateProps): JSX.Element {
  return (
    <div role="alert">
      <Empty icon="warning" {...props} />
    </div>
  );
}

export function Loading({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="state stack spin" role="status">
      <Icon name="dice" />
      <p class="muted">{children}</p>
    </div>
  );
}

const TONE_ICONS: Record<Tone, IconName> = {
  neutral: "info",
  info: "info",
  accent: "warning",
  damage: "warning",
  heal: "check",
};

export function Notice(props: {
  tone?: Tone;
  icon?: IconName | undefined;
  children: ComponentChildren;
  action?: ComponentChildren;
}): JSX.Element {
  const { tone = "info", icon = TONE_ICONS[tone] } = props;
  return (
    <div class={classes("notice row wrap", `tone-${tone}`)}>
      <Icon name={icon} />
      <div class="grow">{props.children}</div>
      {props.action}
    </div>
  );
}

/** Why something was refused. Unlike a toast, it stays for as long as it is true. */
export function Problem({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div role="alert">
      <Notice tone="damage">{children}</Notice>
    </div>
  );
}
