import { use, useEffect, useRef } from "react";

import { InDialog, useUnsaved } from "./unsaved";

function entriesOf(form: HTMLFormElement | null) {
  const fields = form?.querySelectorAll<HTMLInputElement>("input, select, textarea") ?? [];
  return new Map([...fields].map((field) => [field, `${field.checked} ${field.value}`]));
}

/** Has a form in a dialog ask before what was entered in it is lost. Returns props for the form. */
export function useDirtyForm({ wanted, failed }: { wanted: boolean; failed: boolean }) {
  const inDialog = use(InDialog) !== null;
  const ref = useRef<HTMLFormElement>(null);
  const before = useRef(entriesOf(null));
  const stage = useRef<"untouched" | "touched" | "submitted">("untouched");

  // Until someone touches the form, whatever appears in it is a default that was still loading.
  function noteDefaults() {
    if (stage.current === "untouched") before.current = entriesOf(ref.current);
  }
  useEffect(noteDefaults);
  function touch() {
    noteDefaults();
    stage.current = "touched";
  }
  useUnsaved("form", () => {
    const atRisk = stage.current === "touched" || (stage.current === "submitted" && failed);
    const changed = ([field, entry]: [HTMLInputElement, string]) =>
      entry !== (before.current.get(field) ?? entry);
    return wanted && inDialog && atRisk && [...entriesOf(ref.current)].some(changed);
  });
  return {
    ref,
    onPointerDownCapture: touch,
    onKeyDownCapture: touch,
    onInputCapture: () => (stage.current = "touched"),
    onSubmitCapture: () => (stage.current = "submitted"),
  };
}
