import { Checkbox, Group, Input, NativeSelect, SimpleGrid, Slider, TextInput } from "@mantine/core";
import { useDebouncedValue, useInputState, useSetState } from "@mantine/hooks";
import { useNavigate } from "react-router";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { DatasetOutput, DatasetSummary, GloveStyle } from "@/core/api/schema";
import { Form } from "@/core/ui/Form";
import { formatPercent } from "@/core/ui/format";
import { Notice } from "@/core/ui/Notice";
import { optionsOf } from "@/core/ui/options";
import { Section } from "@/core/ui/Section";

import { Samples } from "./Samples";

type Style = Required<GloveStyle>;

const COLOURS: Record<Style["colours"][number], string> = {
  white: "White",
  latex: "Latex",
  blue: "Blue",
  "dark-blue": "Dark blue",
  violet: "Violet",
  green: "Green",
  brown: "Brown",
  black: "Black",
};
const METHODS: Record<Style["method"], string> = {
  auto: "Painted, or 3D without an outline",
  mask: "Painted only",
  "3d": "3D only",
};
const FIRST_STYLE: Style = {
  colours: ["white", "latex", "blue"],
  opacity: 0.6,
  blood: 0.25,
  method: "auto",
};
const PREVIEW_PAUSE_MS = 200;

interface Props {
  dataset: DatasetOutput;
  summary: DatasetSummary;
}

export function GlovesSection({ dataset, summary }: Props) {
  return (
    <Section
      title="Artificial gloves"
      lead="Public datasets show bare hands. A gloved copy teaches a detector what surgeons’ hands look like."
    >
      {summary.boxes_with_outline + summary.boxes_with_landmarks > 0 ? (
        <GlovesForm dataset={dataset} summary={summary} />
      ) : (
        <Notice>
          Gloves need each hand’s outline or joints, and this dataset has neither. If it has boxes,
          import it again with a landmark model.
        </Notice>
      )}
    </Section>
  );
}

function GlovesForm({ dataset, summary }: Props) {
  const navigate = useNavigate();
  const [style, change] = useSetState(FIRST_STYLE);
  const [name, setName] = useInputState(`${dataset.name}, gloved`);
  const [shown] = useDebouncedValue(style, PREVIEW_PAUSE_MS);
  const query = new URLSearchParams(
    Object.entries(shown).flatMap(([key, value]) => [value].flat().map((one) => [key, `${one}`])),
  );
  const create = api.useMutation("post", "/api/v1/datasets", {
    ...IN_FORM,
    onSuccess: ({ id }) => void navigate(`/datasets/${id}`),
  });
  return (
    <Form
      submitLabel="Make a gloved copy"
      request={create}
      onSubmit={() =>
        create.mutate({ body: { name, origin: { kind: "gloves", dataset_id: dataset.id, style } } })
      }
    >
      <Checkbox.Group
        label="Colours"
        description="Each hand gets one of them at random."
        value={style.colours}
        onChange={(colours) => colours.length && change({ colours: colours as Style["colours"] })}
      >
        <Group mt="xs">
          {optionsOf(COLOURS).map((option) => (
            <Checkbox key={option.value} {...option} />
          ))}
        </Group>
      </Checkbox.Group>
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        <Share
          label="Opacity of paint"
          min={0.05}
          value={style.opacity}
          onChange={(opacity) => change({ opacity })}
        />
        <Share
          label="Hands with blood"
          min={0}
          value={style.blood}
          onChange={(blood) => change({ blood })}
        />
        {summary.boxes_with_outline > 0 && summary.boxes_with_landmarks > 0 && (
          <NativeSelect
            label="Kind of glove"
            data={optionsOf(METHODS)}
            value={style.method}
            onChange={({ target }) => change({ method: target.value as Style["method"] })}
          />
        )}
      </SimpleGrid>
      <Samples dataset={dataset} view={`/gloved?${query}`} showing="with artificial gloves" />
      <TextInput label="Name of the copy" required value={name} onChange={setName} />
    </Form>
  );
}

interface ShareProps {
  label: string;
  min: number;
  value: number;
  onChange: (value: number) => void;
}

function Share({ label, ...slider }: ShareProps) {
  return (
    <Input.Wrapper label={`${label}: ${formatPercent(slider.value)}`} labelElement="div">
      <Slider thumbLabel={label} label={null} max={1} step={0.05} mt="xs" {...slider} />
    </Input.Wrapper>
  );
}
