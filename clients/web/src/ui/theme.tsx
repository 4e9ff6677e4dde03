/** Dark unless this browser has chosen light. The choice is shared by every Hitpool page. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "./button";
import { Brand } from "./icon";

const STORAGE_KEY = "hitpool.theme";
const light = signal(false);

function show(wantsLight: boolean): void {
  light.value = wantsLight;
  document.documentElement.setAttribute("data-theme", wantsLight ? "light" : "dark");
}

/** Call before the first render. */
export function applyTheme(): void {
  try {
    show(localStorage.getItem(STORAGE_KEY) === "light");
  } catch {
    show(false);
  }
}

function toggle(): void {
  show(!light.value);
  try {
    localStorage.setItem(STORAGE_KEY, light.value ? "light" : "dark");
  } catch {
    // With storage blocked, the choice lasts until the page is closed.
  }
}

/** The top of a page that has no room open yet. */
export function Masthead(): JSX.Element {
  return (
    <header class="row">
      <span class="grow">
        <Brand />
      </span>
      <ThemeToggle />
    </header>
  );
}

export function ThemeToggle(): JSX.Element {
  return light.value ? (
    <IconButton icon="moon" label="Switch to the dark theme" onClick={toggle} />
  ) : (
    <IconButton icon="sun" label="Switch to the light theme" onClick={toggle} />
  );
}
