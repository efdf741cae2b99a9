import { Checkbox, NativeSelect, Stack, TextInput } from "@mantine/core";
import { useInputState, useSetState } from "@mantine/hooks";

import { IN_FORM } from "@/api/cache";
import { api } from "@/api/client";
import type { ReadingPreview } from "@/api/schema";
import { Form } from "@/ui/Form";
import { Notice } from "@/ui/Notice";
import { optionsOf } from "@/ui/options";

import { ColumnEditor } from "./ColumnEditor";

type Reading = ReadingPreview["device"];

const TIME_UNITS = optionsOf({
  "": "Work it out from each file",
  s: "Seconds",
  ms: "Milliseconds",
  us: "Microseconds",
  ns: "Nanoseconds",
  samples: "It counts samples",
});

interface Props {
  preview: ReadingPreview;
  /** The reading needed neither an answer nor a correction. */
  onAccepted: () => void;
  onSaved: (deviceId: string) => void;
}

export function DeviceForm({ preview, onAccepted, onSaved }: Props) {
  const [reading, change] = useSetState(preview.device);
  const [rate, setRate] = useInputState(String(preview.device.rate_hz ?? ""));
  const [name, setName] = useInputState("");
  const save = api.useMutation("post", "/api/v1/devices", {
    ...IN_FORM,
    onSuccess: ({ id }) => onSaved(id),
  });

  const hasTime = reading.columns.some(({ role }) => role === "time");
  const asked = new Set(preview.questions.map(({ topic }) => topic));
  const unitInDoubt =
    asked.has("time_unit") ||
    preview.device.time_unit !== null ||
    reading.columns !== preview.device.columns;
  const needsRate =
    !hasTime ||
    reading.time_unit === "samples" ||
    (asked.has("rate") && reading.columns === preview.device.columns);
  const answers: Reading = { ...reading, rate_hz: rate ? Number(rate) : null };
  const isNew = asked.size > 0 || JSON.stringify(answers) !== JSON.stringify(preview.device);

  return (
    <Form
      submitLabel={isNew ? "Save device and use it" : "Use this reading"}
      request={save}
      onSubmit={() => (isNew ? save.mutate({ body: { name, reading: answers } }) : onAccepted())}
    >
      {preview.questions.map(({ message }) => (
        <Notice key={message} tone="warning">
          {message}
        </Notice>
      ))}
      {hasTime && unitInDoubt && (
        <NativeSelect
          label="Unit of the time column"
          data={TIME_UNITS}
          required={asked.has("time_unit") && !rate}
          value={reading.time_unit ?? ""}
          onChange={(event) =>
            change({ time_unit: (event.target.value || null) as Reading["time_unit"] })
          }
        />
      )}
      {(needsRate || asked.has("time_unit")) && (
        <TextInput
          label="Sampling rate"
          description="Rows a second (Hz), from the glove's manual or settings"
          type="number"
          step="any"
          min={0}
          required={needsRate}
          value={rate}
          onChange={setRate}
        />
      )}
      {preview.warnings.map((warning) => (
        <Notice key={warning}>{warning}</Notice>
      ))}
      <details open={asked.size === 0}>
        <summary>Check or correct the {preview.header.length} columns</summary>
        <Stack mt="xs">
          <ColumnEditor
            columns={reading.columns}
            firstRows={preview.first_rows}
            onChange={(columns) => change({ columns })}
          />
          <Checkbox
            label="Each file holds exactly one repetition"
            checked={reading.one_repetition_per_file}
            onChange={(event) => change({ one_repetition_per_file: event.target.checked })}
          />
        </Stack>
      </details>
      {isNew && (
        <TextInput
          label="Device name"
          description="Your answers are saved under this name, and offered for files with the same columns."
          required
          value={name}
          onChange={setName}
        />
      )}
    </Form>
  );
}
