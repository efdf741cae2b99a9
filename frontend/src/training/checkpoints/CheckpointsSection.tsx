import { Button, FileInput, Group, Stack, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useState } from "react";

import { api, http, WHOLE_LIST } from "@/core/api/client";
import { JobStatus } from "@/core/jobs/JobStatus";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { Loaded } from "@/core/ui/Loaded";
import { RowButton } from "@/core/ui/RowButton";
import { Section } from "@/core/ui/Section";
import { useUploadMutation } from "@/core/uploads/uploadMutation";
import { UploadProgress } from "@/core/uploads/UploadProgress";

function openCheckpointForm() {
  openDialog("Import a detector", (close) => <CheckpointForm onSaved={close} />, {
    closeOnClickOutside: false,
  });
}

export function CheckpointsSection() {
  const dismiss = api.useMutation("delete", "/api/v1/checkpoints/{checkpoint_id}");
  return (
    <Section
      title="Detectors from elsewhere"
      lead="Bring in a YOLO detector, such as RoHan’s or another lab’s. Nothing changes until you switch a camera set-up to it."
      actions={
        <Button size="xs" variant="default" onClick={openCheckpointForm}>
          Import a detector
        </Button>
      }
    >
      <Loaded query={api.useQuery("get", "/api/v1/checkpoints", WHOLE_LIST)}>
        {({ items }) =>
          items.map(({ id, name, detector, job }) => (
            <Stack key={id} gap={4} role="group" aria-label={name}>
              <Group justify="space-between" wrap="nowrap">
                <Text size="sm">
                  <b>{name}</b>
                  {detector && " is ready to use."}
                </Text>
                <RowButton
                  of={name}
                  flex="none"
                  onClick={() => dismiss.mutate({ params: { path: { checkpoint_id: id } } })}
                >
                  Dismiss
                </RowButton>
              </Group>
              <JobStatus job={job} />
            </Stack>
          ))
        }
      </Loaded>
    </Section>
  );
}

function CheckpointForm({ onSaved }: { onSaved: () => void }) {
  const [file, setFile] = useState<File | null>(null);
  const [name, setName] = useInputState("");
  const sending = useUploadMutation(
    ([uploadId]) => http.POST("/api/v1/checkpoints", { body: { name, upload_id: uploadId! } }),
    onSaved,
  );
  return (
    <Form
      submitLabel="Import"
      request={sending.request}
      disabled={!file}
      onSubmit={() => file && sending.request.mutate([file])}
    >
      <FileInput
        label="Weights"
        description="An ultralytics .pt file, or a detector downloaded from Surehand. A file that would run code is refused."
        placeholder="Choose a file"
        required
        value={file}
        onChange={setFile}
      />
      <TextInput label="Name" required value={name} onChange={setName} />
      <UploadProgress {...sending} />
    </Form>
  );
}
