import { Checkbox, Fieldset, NativeSelect, Stack, Text } from "@mantine/core";
import { useSetState } from "@mantine/hooks";
import { useState } from "react";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { useReadyDatasets } from "@/training/datasets/queries";
import { useDetectors } from "@/video/detectors/queries";

export function openComparisonForm() {
  openDialog("Compare detectors", (close) => <ComparisonForm onSaved={close} />);
}

function ComparisonForm({ onSaved }: { onSaved: () => void }) {
  const detectors = useDetectors();
  const labelled = useReadyDatasets().filter(({ summary }) => summary?.boxes);
  const [detector_ids, setDetectorIds] = useState<string[]>([]);
  const [parts, setParts] = useSetState<Record<string, string>>({});
  const start = api.useMutation("post", "/api/v1/comparisons", { ...IN_FORM, onSuccess: onSaved });
  const datasets = labelled
    .filter(({ id }) => parts[id])
    .map(({ id }) => ({ id, held_out_only: parts[id] === "held-out" }));
  return (
    <Form
      submitLabel="Compare"
      request={start}
      disabled={!detector_ids.length || !datasets.length}
      onSubmit={() => start.mutate({ body: { detector_ids, datasets } })}
    >
      <Checkbox.Group label="Detectors" value={detector_ids} onChange={setDetectorIds}>
        <Stack gap="xs" mt="xs">
          {detectors.map(({ id, name }) => (
            <Checkbox key={id} value={id} label={name} />
          ))}
        </Stack>
      </Checkbox.Group>
      <Fieldset legend="Score them on">
        <Stack gap="xs">
          {labelled.length === 0 && (
            <Text size="sm">No labelled dataset is ready. Add one on the Datasets page.</Text>
          )}
          {labelled.map(({ id, name, summary }) => (
            <NativeSelect
              key={id}
              label={name}
              data={[
                { value: "", label: "Leave out" },
                {
                  value: "held-out",
                  label: "Its held-out scenes",
                  disabled: !summary?.pictures_held_out,
                },
                { value: "all", label: "All its pictures" },
              ]}
              value={parts[id] ?? ""}
              onChange={({ target }) => setParts({ [id]: target.value })}
            />
          ))}
        </Stack>
      </Fieldset>
    </Form>
  );
}
