import { NumberInput, Radio, Stack } from "@mantine/core";

import type { TaskOutput } from "@/core/api/schema";

type Attempt = Pick<TaskOutput, "attempt" | "stitches">;

const FORMS = [
  {
    value: "one_go",
    label: "In one go",
    description: "Worked through without rests, and measured whole",
  },
  {
    value: "repetitions",
    label: "Separate repetitions",
    description: "With the hands at rest between them. A glove's figures are for one repetition",
  },
  {
    value: "either",
    label: "Let each recording decide",
    description: "Measured whole, unless the hands clearly rest",
  },
] as const;

export function AttemptFields({
  value: { attempt, stitches },
  onChange,
}: {
  value: Attempt;
  onChange: (value: Attempt) => void;
}) {
  return (
    <>
      <Radio.Group
        label="What is one attempt?"
        value={attempt ?? "either"}
        onChange={(chosen) =>
          onChange({
            attempt: chosen === "one_go" || chosen === "repetitions" ? chosen : null,
            stitches: null,
          })
        }
      >
        <Stack gap="xs" mt="xs">
          {FORMS.map((form) => (
            <Radio key={form.value} {...form} />
          ))}
        </Stack>
      </Radio.Group>
      {attempt === "one_go" && (
        <NumberInput
          label="Stitches in one attempt"
          description="Leave it empty if their number is not fixed"
          min={1}
          max={200}
          allowDecimal={false}
          hideControls
          maw={320}
          value={stitches ?? ""}
          onChange={(count) => onChange({ attempt, stitches: Number(count) || null })}
        />
      )}
    </>
  );
}
