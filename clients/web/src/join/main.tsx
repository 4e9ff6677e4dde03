import { render } from "preact";
import { applyTheme } from "../ui";
import { JoinPage } from "./page";
import "./join.css";

applyTheme();
// A new invite's address differs only after `#`, and a browser does not reload the page for such a change.
addEventListener("hashchange", () => location.reload());
render(<JoinPage />, document.getElementById("app") as HTMLElement);
