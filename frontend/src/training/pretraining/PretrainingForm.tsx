import {
  Checkbox,
  Fieldset,
  Group,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { useInputState, useSetState } from "@mantine/hooks";
import { useState } from "react";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { namedOptions } from "@/core/ui/options";
import { useReadyDatasets } from "@/training/datasets/queries";
import { useDetectors } from "@/video/detectors/queries";

const NOTHING = "nothing";
const SIZES = ["128", "192", "256", "320", "416", "512", "640"];

export function openPretrainingForm() {
  openDialog("Pre-train a detector", (close) => <PretrainingForm onSaved={close} />, {
    size: "lg",
  });
}

function PretrainingForm({ onSaved }: { onSaved: () => void }) {
  const available = useReadyDatasets();
  const detectors = useDetectors().toReversed();
  const [name, setName] = useInputState("");
  const [weights, setWeights] = useSetState<Record<string, string | number | undefined>>({});
  const [picked, pick] = useInputState("");
  const [pictures, setPictures] = useState<string | number>("");
  const [size, setSize] = useInputState("");
  const [varied, setVaried] = useInputState(true);
  const [imitating, setImitating] = useInputState(false);
  const start = api.useMutation("post", "/api/v1/pretrainings", { ...IN_FORM, onSuccess: onSaved });

  const base = picked || (detectors[0]?.id ?? "");
  const datasets = available
    .filter(({ id }) => weights[id] !== undefined)
    .map(({ id }) => ({ id, weight: Number(weights[id]) }));
  const plan = {
    pictures: Number(pictures) || null,
    input_size: Number(size) || null,
    augmentation: varied ? ("full" as const) : ("plain" as const),
    imitate_teacher: imitating,
  };
  const body = { name, datasets, base_detector_id: base === NOTHING ? null : base, plan };
  return (
    <Form
      submitLabel="Start"
      request={start}
      disabled={!datasets.length || !base}
      onSubmit={() => start.mutate({ body })}
    >
      <TextInput
        label="Name of the new detector"
        required
        data-autofocus
        value={name}
        onChange={setName}
      />
      <Fieldset legend="Learn from">
        <Stack gap="xs">
          <Text size="sm" c="dimmed">
            {available.length
              ? "A dataset of weight 2 is shown twice as often as one of weight 1, whatever their sizes."
              : "No dataset is ready. Add one on the Datasets page."}
          </Text>
          {available.map(({ id, name }) => (
            <Group key={id} justify="space-between" wrap="nowrap" mih={30}>
              <Checkbox
                label={name}
                checked={weights[id] !== undefined}
                onChange={({ target }) => setWeights({ [id]: target.checked ? 1 : undefined })}
              />
              {weights[id] !== undefined && (
                <NumberInput
                  aria-label={`Weight of ${name}`}
                  size="xs"
                  w={70}
                  flex="none"
                  required
                  hideControls
                  min={0.01}
                  value={weights[id]}
                  onChange={(weight) => setWeights({ [id]: weight })}
                />
              )}
            </Group>
          ))}
        </Stack>
      </Fieldset>
      <NativeSelect
        label="Start from"
        data={[
          ...namedOptions(detectors),
          { value: NOTHING, label: "Nothing (needs far more pictures)" },
        ]}
        value={base}
        onChange={pick}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <NumberInput
          label="Pictures to show"
          placeholder="Each about 20 times"
          hideControls
          min={16}
          allowDecimal={false}
          value={pictures}
          onChange={setPictures}
        />
        <NativeSelect
          label="Picture size in pixels"
          data={[{ value: "", label: "As the starting detector" }, ...SIZES]}
          value={size}
          onChange={setSize}
        />
      </SimpleGrid>
      <Checkbox
        label="Add gloves, drapes, synthetic hands and instruments"
        checked={varied}
        onChange={setVaried}
      />
      <Checkbox
        label="Also learn from the teacher model, which is slower"
        checked={imitating}
        onChange={setImitating}
      />
    </Form>
  );
}
