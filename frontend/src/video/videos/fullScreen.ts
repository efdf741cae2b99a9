import { useEffect, useState } from "react";

export type FullScreen = ReturnType<typeof useFullScreen>;

/** An iPhone gives its screen only to a bare video, so there the player fills the window. */
export function useFullScreen() {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const [isFull, setFull] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    element?.addEventListener(
      "fullscreenchange",
      () => setFull(!!document.fullscreenElement),
      stop,
    );
    return () => stop.abort();
  }, [element]);

  function toggle() {
    if (!document.fullscreenEnabled) setFull(!isFull);
    else void (isFull ? document.exitFullscreen() : element?.requestFullscreen());
  }
  return { setElement, isFull, toggle };
}
