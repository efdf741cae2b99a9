import { createContext, use, useEffect, useEffectEvent } from "react";

import { confirm } from "./confirm";

const KINDS = {
  repetitions: "your corrections to the repetitions",
  view: "your changes to the masks and scale",
  task: "your changes to the task",
  device: "your changes to the device",
  rating: "your rating",
  comment: "your comment",
  boxes: "your corrections to the boxes",
  roster: "the roster, which has not been imported",
  files: "the chosen files, which have not been uploaded",
  form: "what you entered",
  /** Not a question: the page stays until the transfer ends or is paused. */
  transfer: "the files that are being sent",
};
type Kind = keyof typeof KINDS;

interface Work {
  kind: Kind;
  dialog: object | null;
  isUnsaved: () => boolean;
}

const works = new Set<Work>();

/** Stands for the dialog that a component is in. */
export const InDialog = createContext<object | null>(null);

/**
 * Has the page ask before this work is lost. A function is called only at that moment, so it can
 * know of a save that has not been rendered yet.
 */
export function useUnsaved(kind: Kind, unsaved: boolean | (() => boolean)) {
  const dialog = use(InDialog);
  const isUnsaved = useEffectEvent(() => (typeof unsaved === "function" ? unsaved() : unsaved));
  useEffect(() => {
    const work = { kind, dialog, isUnsaved: () => isUnsaved() };
    works.add(work);
    return () => void works.delete(work);
  }, [kind, dialog]);
}

/** The kinds that an action would discard, or the dialog that it closes. Left out, it is all. */
type Reach = Kind[] | { dialog: object };

function within(reach?: Reach) {
  return [...works].filter(
    ({ kind, dialog }) =>
      !reach || ("dialog" in reach ? reach.dialog === dialog : reach.includes(kind)),
  );
}

export const unsavedKinds = (reach?: Reach) => [
  ...new Set(within(reach).flatMap(({ kind, isUnsaved }) => (isUnsaved() ? kind : []))),
];

/** For work that is on its way off the screen, and must not be asked about again. */
export function forgetUnsaved(reach?: Reach) {
  within(reach).forEach((work) => works.delete(work));
}

/** A fresh page, which leaves nothing of one person in memory for the next. */
export function reloadDiscarding() {
  forgetUnsaved();
  location.reload();
}

let closeQuestion: (() => void) | undefined;

/** Goes ahead at once if nothing would be lost, and otherwise asks. */
export function unlessUnsaved(goAhead: () => void, reach?: Reach) {
  const kinds = unsavedKinds(reach);
  closeQuestion?.();
  if (!kinds.length) return goAhead();
  // A form that holds work of a named kind need not be listed beside it.
  const named = kinds.filter((kind) => kind !== "form" || kinds.length === 1);
  closeQuestion = confirm(
    {
      title: reach ? "Discard unsaved work?" : "Leave without saving?",
      consequence: `You will lose ${new Intl.ListFormat("en").format(named.map((kind) => KINDS[kind]))}.`,
      action: reach ? "Discard" : "Leave anyway",
      refusal: "Stay",
      destructive: true,
    },
    goAhead,
  );
}
