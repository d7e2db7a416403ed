import { type RefObject, useLayoutEffect, useState, useSyncExternalStore } from "react";

function onResize(listener: () => void): () => void {
  addEventListener("resize", listener);
  return () => removeEventListener("resize", listener);
}

/** How many groups can be open before the list overflows. It is measured, so it holds for any number of views. */
export function useRoom(list: RefObject<HTMLElement | null>, least: number, most: number): number {
  const height = useSyncExternalStore(onResize, () => innerHeight);
  const [fit, setFit] = useState({ height, count: most });
  const count = fit.height === height ? fit.count : most;
  useLayoutEffect(() => {
    const overflows = list.current !== null && list.current.scrollHeight > list.current.clientHeight;
    setFit({ height, count: overflows ? Math.max(least, count - 1) : count });
  }, [list, height, count, least]);
  return count;
}
