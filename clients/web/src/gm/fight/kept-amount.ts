/** Carries a half-typed amount over a reload. */

import { useLayoutEffect, useState } from "preact/hooks";
import { useKept } from "../../ui";
import { amount } from "./targeting";

/** Gives the amount that was brought back, if any. */
export function useKeptAmount(): string {
  const [kept, keep] = useKept("fight.amount", "");
  const [restored] = useState(kept);
  useLayoutEffect(() => {
    if (!amount.peek()) amount.value = restored;
    return amount.subscribe((typed) => keep(typed));
  }, []);
  return restored;
}
