import { act } from "@testing-library/react";
import { expect, test } from "vitest";

import { ProblemError } from "@/core/api/problems";
import { mount } from "@/core/testing/hooks";

import { useEditor } from "./editing";

const OPENED = { revision: 1, name: "Ada", cohort: "A" };

/** An editor in which "Ada Quill" has been typed, on a row that is now `stored`. */
function editing(stored: typeof OPENED) {
  const { result } = mount(() =>
    useEditor({
      opened: OPENED,
      valuesOf: (row) => ({ name: row!.name, cohort: row!.cohort }),
      readAgain: () => Promise.resolve(stored),
    }),
  );
  act(() => result.current.form.setFieldValue("name", "Ada Quill"));
  function put({ revision }: typeof OPENED) {
    if (revision !== stored.revision) throw new ProblemError(409, "Changed meanwhile.");
    stored = { ...result.current.form.getValues(), revision: revision + 1 };
    return Promise.resolve({ data: stored });
  }
  const save = (send = put) =>
    act(() => result.current.save(send).catch(({ detail }: ProblemError) => detail));
  return { editor: result, save, stored: () => stored };
}

test("saving twice sends the revision that the first save made", async () => {
  const { editor, save, stored } = editing(OPENED);
  expect(editor.current.isChanged()).toBe(true);
  await save();
  expect(editor.current.isChanged()).toBe(false);
  await save();
  expect(stored().revision).toBe(3);
});

test("someone else's change to another field is taken in beside what was typed", async () => {
  const { editor, save, stored } = editing({ revision: 2, name: "Ada", cohort: "B" });
  expect(await save()).toContain("their change as well as yours");
  expect(editor.current.isChanged()).toBe(true);
  await save();
  expect(stored()).toEqual({ revision: 3, name: "Ada Quill", cohort: "B" });
});

test("a change to the same field is pointed out, and what was typed stays", async () => {
  const { editor, save } = editing({ revision: 2, name: "Ada Byron", cohort: "A" });
  expect(await save()).toContain("changed the same thing");
  expect(editor.current.form.getValues().name).toBe("Ada Quill");
});

test("a conflict that is not of revisions keeps the server's words", async () => {
  const taken = () => Promise.reject(new ProblemError(409, "That name is taken."));
  expect(await editing(OPENED).save(taken)).toBe("That name is taken.");
});
