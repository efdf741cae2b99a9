import { useForm } from "@mantine/form";
import { useRef } from "react";

import { ProblemError } from "@/core/api/problems";

export const same = (first: unknown, second: unknown) =>
  JSON.stringify(first) === JSON.stringify(second);

interface Source<Row, Values> {
  /** Nothing, for a form that creates. */
  opened: Row | undefined;
  valuesOf: (row: Row | undefined) => Values;
  /** Changes that the form opens with. They are not the user's work, so losing them is no loss. */
  propose?: (values: Values) => Values;
  readAgain: (opened: Row) => Promise<Row | undefined>;
}

/** A form whose save, if someone else saved first, takes in their changes and keeps what was typed. */
export function useEditor<Row extends { revision: number }, Values extends object>({
  opened,
  valuesOf,
  propose = (values) => values,
  readAgain,
}: Source<Row, Values>) {
  const form = useForm<Values>({ initialValues: propose(valuesOf(opened)) });
  const seen = useRef(opened);
  const saved = useRef(form.values);

  function takeIn(latest: Row) {
    const [before, theirs, own] = [valuesOf(seen.current), valuesOf(latest), form.getValues()];
    const fields = Object.keys(own) as (keyof Values)[];
    const typed = fields.filter((field) => !same(own[field], before[field]));
    const contested = typed.some(
      (field) => !same(theirs[field], before[field]) && !same(theirs[field], own[field]),
    );
    form.setValues({ ...theirs, ...Object.fromEntries(typed.map((field) => [field, own[field]])) });
    seen.current = latest;
    saved.current = theirs;
    return new ProblemError(
      409,
      contested
        ? "Someone else changed the same thing while you were editing, so nothing was saved. What you typed is still here, and saving again replaces their version of it."
        : "Someone else saved a change while you were editing, so nothing was saved. The form now holds their change as well as yours. Check it and save again.",
    );
  }

  async function save(put: (row: Row) => Promise<{ data?: Row }>) {
    const [row, sent] = [seen.current!, form.getValues()];
    try {
      seen.current = (await put(row)).data;
      saved.current = sent;
    } catch (error) {
      const conflict = error instanceof ProblemError && error.status === 409;
      const latest = conflict ? await readAgain(row) : undefined;
      throw latest && latest.revision !== row.revision ? takeIn(latest) : error;
    }
  }
  const isChanged = () => !same(form.getValues(), saved.current);
  /** For a form that saved in some other way, as by creating. */
  const markSaved = () => void (saved.current = form.getValues());
  return { form, save, isChanged, markSaved };
}
