import { render } from "preact";
import { applyTheme } from "../ui";
import { JoinPage } from "./page";
import "./join.css";

applyTheme();
// A new invite differs only after `#`, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());
render(<JoinPage />, document.getElementById("app") as HTMLElement);
