import { type KeyboardEventHandler, type ReactNode, type SyntheticEvent, useRef } from "react";

import type { FullScreen } from "./fullScreen";
import classes from "./player.module.css";

interface Props {
  screen: FullScreen;
  onKeyDown?: KeyboardEventHandler;
  children: ReactNode;
}

/** What goes to full screen together, and holds the focus that its keys need. */
export function PlayerFrame({ screen: { setElement, isFull }, onKeyDown, children }: Props) {
  const byPointer = useRef(false);
  // A control that was clicked would keep the focus, and take Space and Enter for itself.
  function takeFocus({ target, currentTarget }: SyntheticEvent<HTMLElement>, from: string) {
    const taken = byPointer.current && (target as Element).closest(from);
    if (taken) currentTarget.focus({ preventScroll: true });
    return taken;
  }
  return (
    <div
      ref={setElement}
      className={classes.player}
      data-full={isFull || undefined}
      role="group"
      aria-label="Player"
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onKeyDownCapture={() => (byPointer.current = false)}
      onPointerDownCapture={() => (byPointer.current = true)}
      onMouseDown={(event) =>
        takeFocus(event, "button, [role=button], summary") && event.preventDefault()
      }
      onChange={(event) => takeFocus(event, "select, [type=checkbox]")}
    >
      {children}
    </div>
  );
}
