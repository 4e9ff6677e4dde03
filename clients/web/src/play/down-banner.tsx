/** Tells a player that their character is down, while the page is scrolled away from its HP. */
import type { HunterView } from "@hitpool/sdk";
import type { JSX, RefObject } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui";
import { useIsInSight } from "./in-sight";

interface DownBannerProps {
  hunter: HunterView;
  hpBox: RefObject<HTMLElement | null>;
  onShow: () => void;
}

/** A tap ends it, because a character may stay down for the rest of the evening. */
export function DownBanner({ hunter, hpBox, onShow }: DownBannerProps): JSX.Element | null {
  const isInSight = useIsInSight(hpBox);
  const [wasTapped, setTapped] = useState(false);
  if (isInSight || wasTapped) return null;
  const show = () => {
    setTapped(true);
    hpBox.current?.scrollIntoView({ block: "center" });
    onShow();
  };
  return (
    <Button big class="down-above" variant="damage" icon="up" onClick={show}>
      <span class="truncate">{hunter.name}:</span> {hunter.life_label ?? "Down"}
    </Button>
  );
}
