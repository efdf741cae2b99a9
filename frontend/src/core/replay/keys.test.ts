import { expect, test, vi } from "vitest";

import { act } from "./keys";

function acts(tag: string, init: KeyboardEventInit) {
  const [action, element] = [vi.fn(), document.createElement(tag)];
  element.onkeydown = (event) => act({ s: action, enter: action, arrowleft: action }, event);
  element.dispatchEvent(new KeyboardEvent("keydown", init));
  return action.mock.calls.length > 0;
}

test.each([
  ["acts with Caps Lock on", "div", { key: "S" }, true],
  ["is left to someone typing", "textarea", { key: "s" }, false],
  ["is left to the browser's chords", "div", { key: "s", ctrlKey: true }, false],
  ["is left to a button that uses it", "button", { key: "Enter" }, false],
  ["does not repeat when held", "div", { key: "s", repeat: true }, false],
  ["repeats if it is an arrow", "div", { key: "ArrowLeft", repeat: true }, true],
])("a key %s", (_, tag, init, expected) => expect(acts(tag, init)).toBe(expected));
