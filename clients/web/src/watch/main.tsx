import { type JSX, render } from "preact";
import { LiveFrame, NoSeat, openLive, seatToken } from "../live";
import { applyTheme } from "../ui";
import { settleAddress } from "./address";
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
if (live && token) settleAddress(live, token);

function Page(): JSX.Element {
  if (!live) return <NoSeat>{LINK_ADVICE}</NoSeat>;
  return (
    <LiveFrame live={live} deadLink={LINK_ADVICE}>
      {(view) => <Display view={view} overlay={overlay} />}
    </LiveFrame>
  );
}

render(<Page />, document.getElementById("app") as HTMLElement);
