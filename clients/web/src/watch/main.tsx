import { type JSX, render } from "preact";
import { LiveFrame, NoSeat, openLive, seatToken } from "../live";
import { applyTheme } from "../ui";
import { Display } from "./display";
import { keepAwake } from "./screen";
import "./watch.css";

const LINK_ADVICE = "Copy the display link from the GM console again, all of it, and open it here.";

const overlay = new URLSearchParams(location.search).has("overlay");
document.documentElement.className = overlay ? "overlay" : "tv";
applyTheme();
if (!overlay) keepAwake();
const token = seatToken("watch");
const live = token ? openLive(token) : undefined;

function Page(): JSX.Element {
  if (!live) return <NoSeat>{LINK_ADVICE}</NoSeat>;
  // A GM's view holds every secret, and a display is there for all to see.
  if (live.you.value?.role === "gm") return <NoSeat title="This is the GM’s link">{LINK_ADVICE}</NoSeat>;
  return (
    <LiveFrame live={live} deadLink={LINK_ADVICE}>
      {(view) => <Display view={view} overlay={overlay} />}
    </LiveFrame>
  );
}

render(<Page />, document.getElementById("app") as HTMLElement);
