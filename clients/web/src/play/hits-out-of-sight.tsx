/** Tells the monster player that hits are waiting, while the page is scrolled away from them. */
import type { JSX, RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui";

/** The edges of the screen don't count as in sight, because notices and buttons stick there. */
const EDGES = "-80px 0px";

export function HitsOutOfSight(props: {
  list: RefObject<HTMLElement | null>;
  count: number;
}): JSX.Element | null {
  const { list, count } = props;
  const [isInSight, setInSight] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInSight(!!entries.at(-1)?.isIntersecting), {
      rootMargin: EDGES,
    });
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, [list]);
  if (isInSight) return null;
  return (
    <Button
      variant="primary"
      icon="sword"
      onClick={() => list.current?.firstElementChild?.scrollIntoView({ block: "center" })}
    >
      {count === 1 ? "A hit is waiting. Show it" : `${count} hits are waiting. Show them`}
    </Button>
  );
}
