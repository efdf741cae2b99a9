import type { KeyboardEventHandler, ReactNode } from "react";

import type { FullScreen } from "./fullScreen";
import classes from "./player.module.css";

interface Props {
  screen: FullScreen;
  onKeyDown?: KeyboardEventHandler;
  children: ReactNode;
}

/** What goes to full screen together, and holds the focus that its keys need. */
export function PlayerFrame({ screen: { setElement, isFull }, onKeyDown, children }: Props) {
  return (
    <div
      ref={setElement}
      className={classes.player}
      data-full={isFull || undefined}
      role="group"
      aria-label="Player"
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onMouseDown={(event) => {
        // A clicked button would keep the focus, and take Space and Enter for itself.
        if (!(event.target as Element).closest("button, [role=button], summary")) return;
        event.preventDefault();
        event.currentTarget.focus({ preventScroll: true });
      }}
    >
      {children}
    </div>
  );
}
