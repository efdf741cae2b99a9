import { Button, Group, NativeSelect, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { Link } from "react-router";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { CameraOutput } from "@/core/api/schema";
import { openDialog } from "@/core/ui/dialogs";
import { ErasureFlag } from "@/core/ui/ErasureFlag";
import { Form } from "@/core/ui/Form";
import { Loaded } from "@/core/ui/Loaded";
import { namedOptions } from "@/core/ui/options";
import { Section } from "@/core/ui/Section";
import { ReviewLink } from "@/training/refinements/ReviewLink";
import { useCameras } from "@/video/cameras/queries";
import { ReferenceNotice } from "@/video/cameras/ReferenceNotice";
import { chosenDetector, useActivation } from "@/video/detectors/activation";
import { useDetectors } from "@/video/detectors/queries";
import { RollBackButton } from "@/video/detectors/RollBackButton";
import { SwitchNotice } from "@/video/detectors/SwitchNotice";

import { DriftNotice } from "./DriftNotice";

export function CamerasSection() {
  return (
    <Section
      title="Camera set-ups"
      lead="Each place that you film in has its own masks, scale and detector."
      actions={
        <Button
          size="xs"
          variant="default"
          onClick={() =>
            openDialog("Add a camera set-up", (close) => <CameraForm onSaved={close} />)
          }
        >
          Add camera set-up
        </Button>
      }
    >
      <Loaded query={useCameras()}>
        {(cameras) => cameras.map((camera) => <CameraCard key={camera.id} camera={camera} />)}
      </Loaded>
    </Section>
  );
}

function CameraCard({ camera }: { camera: CameraOutput }) {
  const detectors = useDetectors();
  const [pickedId, pick] = useInputState("");
  const others = detectors.filter(
    ({ id, finds_hands }) => finds_hands && id !== chosenDetector(camera).id,
  );
  const picked = others.find(({ id }) => id === pickedId);
  const activate = useActivation(camera);
  return (
    <Paper withBorder p="sm" role="group" aria-label={camera.name}>
      <Stack gap="xs">
        <Group align="flex-end" gap="xs">
          <Stack gap={0} flex="1 1 18rem">
            <Title order={3}>{camera.name}</Title>
            <Text size="sm">Active detector: {camera.detector.name}</Text>
            <Text size="sm">
              {camera.masked ? "Its videos are masked" : "No masks: the whole picture is shown"}
            </Text>
          </Stack>
          {others.length > 0 && (
            <>
              <NativeSelect
                size="xs"
                label="Switch to"
                w={240}
                data={[{ value: "", label: "Choose a detector" }, ...namedOptions(others)]}
                value={picked?.id ?? ""}
                onChange={pick}
              />
              <Button
                size="xs"
                variant="default"
                disabled={!picked}
                onClick={() => picked && activate(picked)}
              >
                Switch
              </Button>
            </>
          )}
        </Group>
        <ErasureFlag of={detectors.find(({ id }) => id === camera.detector.id)} />
        <Group gap="xs">
          <Button component={Link} to={`/cameras/${camera.id}`} size="xs" variant="default">
            Masks and scale
          </Button>
          <ReviewLink cameraId={camera.id} size="xs" />
          <RollBackButton camera={camera} />
        </Group>
        <ReferenceNotice camera={camera} />
        <SwitchNotice camera={camera} />
        <DriftNotice camera={camera} />
      </Stack>
    </Paper>
  );
}

function CameraForm({ onSaved }: { onSaved: () => void }) {
  const [name, setName] = useInputState("");
  const save = api.useMutation("post", "/api/v1/cameras", { ...IN_FORM, onSuccess: onSaved });
  return (
    <Form
      submitLabel="Save camera set-up"
      request={save}
      onSubmit={() => save.mutate({ body: { name } })}
    >
      <TextInput
        label="Name"
        placeholder="Bench 2, overhead"
        required
        data-autofocus
        value={name}
        onChange={setName}
      />
    </Form>
  );
}
