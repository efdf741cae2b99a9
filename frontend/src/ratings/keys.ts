import { useWindowEvent } from "@mantine/hooks";

/** By the keyboard's rows: steps along the top, and errors along the bottom. */
export const CHECKLIST_KEYS = "qwertyuiop";
export const ERROR_KEYS = "zxcvbn";

const TYPING = "textarea, select, input:not([type=checkbox])";
/** What these keys do on a focused control is the browser's to handle. */
const TAKEN: Record<string, string> = {
  enter: "a, button, summary",
  " ": "button, input, video",
  arrowleft: "video",
  arrowright: "video",
};

/** Single keys, named as `event.key` in lower case, that act unless someone is typing. */
export function useKeys(actions: Record<string, () => void>) {
  useWindowEvent("keydown", (event) => {
    const key = event.key.toLowerCase();
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey || !actions[key]) return;
    if (target.matches(TYPING) || (TAKEN[key] && target.matches(TAKEN[key]))) return;
    event.preventDefault();
    // A key held down must not score a whole rubric, or run through the queue.
    if (!event.repeat || key.startsWith("arrow")) actions[key]();
  });
}
