import { Checkbox, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import { useState } from "react";

import type { DeviceColumnOutput as Column, ReadingPreview } from "@/core/api/schema";
import { same } from "@/core/ui/editing";
import { optionsOf } from "@/core/ui/options";

import { ColumnEditor } from "./ColumnEditor";
import type { DeviceValues } from "./editor";
import { withUnit } from "./sensors";
import { SensorTable } from "./SensorTable";

const TIME_UNITS = optionsOf({
  "": "Work it out from each file",
  s: "Seconds",
  ms: "Milliseconds",
  us: "Microseconds",
  ns: "Nanoseconds",
  samples: "It counts samples",
});
const LENGTH_UNITS = { m: "Metres", cm: "Centimetres", mm: "Millimetres", in: "Inches" };

const clockOf = (columns: Column[]) =>
  columns.filter(({ role }) => role === "time").map(({ name }) => name);

interface Props {
  form: UseFormReturnType<DeviceValues>;
  /** The file that is being asked about, if any. */
  preview?: ReadingPreview;
}

/** The short answers first, and each column for those who need it. */
export function DeviceFields({ form, preview }: Props) {
  const { columns, time_unit, rate } = form.values;
  const [first] = useState(form.values);
  const [detailed, setDetailed] = useState(
    !preview?.questions.length && !columns.some(({ channel }) => channel?.sensor),
  );
  const setColumns = (changed: Column[]) => form.setFieldValue("columns", changed);

  const asked = new Set(preview?.questions.map(({ topic }) => topic));
  const hasTime = clockOf(columns).length > 0;
  const sameClock = same(clockOf(columns), clockOf(first.columns));
  const needsRate = time_unit === "samples" || (sameClock ? asked.has("rate") : !hasTime);
  const unitInDoubt = !preview || !sameClock || asked.has("time_unit") || first.time_unit !== "";
  const positions = columns.filter(
    ({ role, channel }) => role === "channel" && channel?.kind === "position",
  );
  const units = [...new Set(positions.map(({ channel }) => channel!.unit ?? ""))];
  const unit = units.join(", ");

  return (
    <>
      {hasTime && unitInDoubt && (
        <NativeSelect
          label="Unit of the time column"
          data={TIME_UNITS}
          required={asked.has("time_unit") && !rate}
          {...form.getInputProps("time_unit")}
        />
      )}
      {(needsRate || !hasTime || asked.has("time_unit") || first.rate !== "") && (
        <TextInput
          label="Sampling rate"
          description="Rows a second (Hz), from the device's manual or settings"
          type="number"
          step="any"
          min={0}
          required={needsRate}
          {...form.getInputProps("rate")}
        />
      )}
      {positions.length > 0 && (
        <NativeSelect
          label="Unit of positions"
          description={asked.has("unit") && "Proposed from how far the sensors move. Check it."}
          data={optionsOf({ [unit]: unit, "": "Not stated", ...LENGTH_UNITS })}
          value={unit}
          onChange={({ target }) => setColumns(withUnit(columns, target.value || null))}
        />
      )}
      {asked.has("hands") && (
        <Text size="sm">
          The hands below are a guess, since the file cannot tell left from right. Check them
          against how the sensors were worn.
        </Text>
      )}
      <SensorTable columns={columns} handsAsked={asked.has("hands")} onChange={setColumns} />
      <details open={detailed} onToggle={({ currentTarget }) => setDetailed(currentTarget.open)}>
        <summary>Check or correct the {columns.length} columns</summary>
        {detailed && (
          <Stack mt="xs">
            <ColumnEditor columns={columns} preview={preview} onChange={setColumns} />
            <Checkbox
              label="Each file holds exactly one repetition"
              {...form.getInputProps("one_repetition_per_file", { type: "checkbox" })}
            />
          </Stack>
        )}
      </details>
    </>
  );
}
