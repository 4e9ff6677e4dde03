import { render } from "preact";
import { LiveFrame, NoSeat, openLive, seatToken } from "../live";
import { applyTheme } from "../ui";
import { Display } from "./display";
import { keepAwake } from "./screen";
import "./watch.css";

const WAY_BACK = "Copy the display link from the GM console again, all of it, and open it here.";

const overlay = new URLSearchParams(location.search).has("overlay");
document.documentElement.className = overlay ? "overlay" : "tv";
applyTheme();
if (!overlay) keepAwake();
const token = seatToken("watch");
render(
  token ? (
    <LiveFrame live={openLive(token)} deadLink={WAY_BACK}>
      {(view) => <Display view={view} overlay={overlay} />}
    </LiveFrame>
  ) : (
    <NoSeat>{WAY_BACK}</NoSeat>
  ),
  document.getElementById("app") as HTMLElement,
);
