import {
  Checkbox,
  Group,
  NativeSelect,
  ScrollArea,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { useForm } from "@mantine/form";
import { useNavigate } from "react-router";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { CameraOutput, RefinementOutput, VideoRow } from "@/core/api/schema";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { formatDay } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { namedOptions, optionsOf } from "@/core/ui/options";
import { subjectLabel } from "@/people/subjects/labels";
import { Poster } from "@/video/cameras/Poster";
import { useCameras } from "@/video/cameras/queries";
import { useDetectors } from "@/video/detectors/queries";

import { FILTERS, RECIPES } from "./labels";

const RECIPE_NOTES = {
  default: "A slower, more careful detector, the teacher, labels a sample of frames. Recommended.",
  paper: "The detector learns from its own filtered labels, as published. It takes much longer.",
};

interface Props {
  suggestion: { camera_id?: string; video_ids?: string[] };
  onStarted: () => void;
}

export function openRefinementForm(suggestion: Props["suggestion"] = {}) {
  openDialog(
    "Start a refinement",
    (close) => <WithCameras suggestion={suggestion} onStarted={close} />,
    { size: "lg" },
  );
}

function WithCameras(props: Props) {
  return (
    <Loaded query={useCameras()}>
      {(cameras) => <RefinementForm cameras={cameras} {...props} />}
    </Loaded>
  );
}

function RefinementForm({ cameras, suggestion, onStarted }: Props & { cameras: CameraOutput[] }) {
  const navigate = useNavigate();
  const form = useForm({
    initialValues: {
      camera_id: cameras[0]?.id,
      video_ids: [] as string[],
      recipe: "default" as RefinementOutput["recipe"],
      filters: "both" as RefinementOutput["filters"],
      detector_id: "",
      cycles: "",
      ...suggestion,
    },
  });
  const { camera_id, video_ids, recipe, filters, detector_id, cycles } = form.values;
  const detectors = useDetectors();
  const videos = api.useQuery("get", "/api/v1/videos", {
    params: { query: { camera_id, limit: 200 } },
  });
  const start = api.useMutation("post", "/api/v1/refinements", {
    ...IN_FORM,
    onSuccess({ id }) {
      onStarted();
      void navigate(`/refinements/${id}`);
    },
  });
  return (
    <Form
      submitLabel="Start"
      request={start}
      disabled={!video_ids.length}
      onSubmit={() =>
        start.mutate({
          body: {
            video_ids,
            recipe,
            filters,
            detector_id: detector_id || null,
            cycles: cycles ? Number(cycles) : null,
          },
        })
      }
    >
      <NativeSelect
        label="Camera set-up"
        data={namedOptions(cameras)}
        value={camera_id}
        onChange={(event) => form.setValues({ camera_id: event.target.value, video_ids: [] })}
      />
      <Loaded query={videos}>
        {({ items }) => (
          <Checkbox.Group
            label="Videos to learn from"
            description="A few typical ones are enough."
            {...form.getInputProps("video_ids")}
          >
            <ScrollArea.Autosize mah={260} mt="xs" type="auto">
              <Stack gap="xs" p={4}>
                {items.map((video) => (
                  <VideoChoice key={video.id} video={video} />
                ))}
                {!items.length && (
                  <Text size="sm">
                    This camera set-up has no videos yet. Upload a session with one first.
                  </Text>
                )}
              </Stack>
            </ScrollArea.Autosize>
          </Checkbox.Group>
        )}
      </Loaded>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <NativeSelect
          label="Recipe"
          description={RECIPE_NOTES[recipe]}
          inputWrapperOrder={["label", "input", "description"]}
          data={optionsOf(RECIPES)}
          {...form.getInputProps("recipe")}
        />
        <TextInput
          label="Cycles"
          type="number"
          min={1}
          max={50}
          placeholder="Until it no longer improves"
          {...form.getInputProps("cycles")}
        />
        <NativeSelect
          label="Start from"
          data={[{ value: "", label: "The camera's detector" }, ...namedOptions(detectors)]}
          {...form.getInputProps("detector_id")}
        />
        {recipe === "paper" && (
          <NativeSelect
            label="Filters"
            data={optionsOf(FILTERS)}
            {...form.getInputProps("filters")}
          />
        )}
      </SimpleGrid>
    </Form>
  );
}

function VideoChoice({ video }: { video: Omit<VideoRow, "tracking"> }) {
  const { id, name, session, may_train } = video;
  const whose = `${subjectLabel(session.subject)}, ${formatDay(session.performed_on)}`;
  return (
    <Group wrap="nowrap" justify="space-between">
      <Checkbox
        value={id}
        label={name}
        disabled={!may_train}
        description={may_train ? whose : `${whose}: no consent to model training`}
      />
      <Poster video={video} />
    </Group>
  );
}
