import { render } from "preact";
import { LiveFrame, NoSeat, openLive, seatToken } from "../live";
import { applyTheme } from "../ui";
import { Phone } from "./phone";
import "./play.css";

const LINK_ADVICE =
  "Scan the GM’s QR code. If you have played here before, pick your name to get your seat back.";

applyTheme();
const token = seatToken("play");
render(
  token ? (
    <LiveFrame live={openLive(token)} deadLink={LINK_ADVICE}>
      {(view) => <Phone view={view} />}
    </LiveFrame>
  ) : (
    <NoSeat title="This device has no seat">{LINK_ADVICE}</NoSeat>
  ),
  document.getElementById("app") as HTMLElement,
);
