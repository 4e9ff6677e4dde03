/** The GM console. */

import { render } from "preact";
import { LiveFrame, NoSeat, openLive, seatToken, serverUrl } from "../live";
import { applyTheme } from "../ui";
import { BackSteps } from "./back-steps";
import { startNavigation } from "./navigation";
import { Shell } from "./shell";

const token = seatToken("gm");
const linkAdvice = (
  <>
    Open the room again from the <a href={serverUrl().href}>start page</a>, on the computer that runs Hitpool.
  </>
);

applyTheme();
startNavigation();
const live = token ? openLive(token) : undefined;
render(
  live ? (
    <>
      <BackSteps live={live} />
      <LiveFrame live={live} deadLink={linkAdvice}>
        {() =>
          live.you.value?.role === "gm" ? (
            <Shell />
          ) : (
            <NoSeat title="This seat is not a GM’s">
              <a href={`../play/${live.room}#token=${token}`}>Go to the player’s page</a>, or ask a GM to
              change your role.
            </NoSeat>
          )
        }
      </LiveFrame>
    </>
  ) : (
    <NoSeat>{linkAdvice}</NoSeat>
  ),
  document.getElementById("app") as HTMLElement,
);
