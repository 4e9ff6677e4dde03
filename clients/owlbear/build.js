/** Builds the Owlbear Rodeo extension's two pages and its icon. The server writes the manifest. */
import { readFile } from "node:fs/promises";
import path from "node:path";
import { page, replace, STATIC } from "../scripts/bundle.js";

export default async function build() {
  await Promise.all([
    page("owlbear-background", "../", "owlbear/src/background.ts"),
    page("owlbear-popover", "../", "owlbear/src/popover/main.tsx"),
    replace(path.join(STATIC, "assets/owlbear.svg"), await readFile(new URL("icon.svg", import.meta.url))),
  ]);
}
