import { render } from "preact";
import { LiveFrame, NoSeat, openLive, seatToken } from "../live";
import { applyTheme } from "../ui";
import { Phone } from "./phone";
import "./play.css";

const WAY_BACK =
  "Scan the GM’s QR code. If you have played here before, pick your name to get your seat back.";

applyTheme();
const token = seatToken("play");
render(
  token ? (
    <LiveFrame live={openLive(token)} deadLink={WAY_BACK}>
      {(view) => <Phone view={view} />}
    </LiveFrame>
  ) : (
    <NoSeat title="This device has no seat">{WAY_BACK}</NoSeat>
  ),
  document.getElementById("app") as HTMLElement,
);
