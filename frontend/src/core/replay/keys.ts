import { useWindowEvent } from "@mantine/hooks";

import { isCovered } from "@/core/ui/covered";

/** By `event.key`, in lower case. */
export type Keys = Record<string, () => void>;

const TYPING = "textarea, select, input:not([type=checkbox], [type=range])";
/** What these keys do on a focused control is the browser's to handle. */
const TAKEN: Record<string, string> = {
  enter: "a, button, summary",
  " ": "button, input, summary",
  arrowleft: "input[type=range]",
  arrowright: "input[type=range]",
};
/** Any other key held down would score a whole rubric, or mark stitch after stitch. */
const REPEATS = /^(arrow.*|[,.])$/;

/** Single keys, which act unless someone is typing. */
export function act(actions: Keys, event: KeyboardEvent) {
  const key = event.key.toLowerCase();
  const target = event.target as Element;
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if ((chord && !event.getModifierState("AltGraph")) || !actions[key]) return;
  if (target.matches(TYPING) || (TAKEN[key] && target.matches(TAKEN[key]))) return;
  event.preventDefault();
  if (!event.repeat || REPEATS.test(key)) actions[key]();
}

/** For keys that act wherever the focus is. */
export function useKeys(actions: Keys) {
  useWindowEvent("keydown", (event) => isCovered() || act(actions, event));
}

/** Hands the focus from a field to the player or desk around it, whose keys then act again. */
export function releaseKeys(field: HTMLElement) {
  field.closest<HTMLElement>("[tabindex='-1']")?.focus({ preventScroll: true });
}
