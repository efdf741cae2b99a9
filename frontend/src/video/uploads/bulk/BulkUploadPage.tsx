import {
  Button,
  Group,
  NativeSelect,
  Paper,
  SimpleGrid,
  Stack,
  Switch,
  Text,
  TextInput,
} from "@mantine/core";
import { useForm, type UseFormReturnType } from "@mantine/form";
import { useInputState } from "@mantine/hooks";
import { extent, rollup } from "d3-array";
import { useState } from "react";

import { api } from "@/core/api/client";
import { formatCount } from "@/core/ui/format";
import { namedOptions } from "@/core/ui/options";
import { Page } from "@/core/ui/Page";
import { STEADY } from "@/core/ui/paging";
import { Section } from "@/core/ui/Section";
import { useDevices } from "@/glove/devices/previews";
import { FileDrop } from "@/sessions/files/FileDrop";
import { today } from "@/sessions/sessions/creation";
import { KIND_OPTIONS } from "@/sessions/sessions/SessionFields";
import { TaskSelect } from "@/sessions/tasks/TaskSelect";
import { cameraOptions } from "@/video/cameras/options";
import { useCameras } from "@/video/cameras/queries";
import { UploadModes } from "@/video/uploads/UploadModes";

import { type BatchFile, type BatchSettings, isSendable, sessionKey, useBatch } from "./batch";
import { BatchRow } from "./BatchRow";
import classes from "./bulk.module.css";

export default function BulkUploadPage() {
  const [round, setRound] = useState(0);
  return (
    <Page
      title="Upload many files"
      lead="A whole class at once. A file or folder named with a subject's ID or name finds its owner by itself."
      actions={<UploadModes />}
    >
      <Batch key={round} onFinished={() => setRound(round + 1)} />
    </Page>
  );
}

/** One request tells how every session's analysis stands, however many files there are. */
function useAnalyses(task_id: string, uploaded: BatchFile[]) {
  const [since, until] = extent(uploaded, ({ day }) => day);
  const { data } = api.useQuery(
    "get",
    "/api/v1/sessions",
    { params: { query: { task_id, since, until, limit: 500 } } },
    { ...STEADY, enabled: uploaded.length > 0 },
  );
  const statuses = new Map(data?.items.map(({ id, status }) => [id, status]));
  return ({ attachment }: BatchFile) => attachment && statuses.get(attachment.session_id);
}

function Batch({ onFinished }: { onFinished: () => void }) {
  const form = useForm<BatchSettings>({
    initialValues: { taskId: "", kind: "practice", day: today(), cameraId: "", deviceId: "" },
  });
  const [onlyTrouble, setOnlyTrouble] = useInputState(false);
  const { taskId, day } = form.values;
  const { files, add, change, remove, sending, pause } = useBatch(form.values);
  const uploaded = files.filter(({ attachment }) => attachment);
  const analysisOf = useAnalyses(taskId, uploaded);
  const sendable = files.filter(isSendable);
  const sessions = new Set(sendable.map((each) => sessionKey(each, day)));
  const visit = (each: BatchFile) => sessionKey({ ...each, separate: false }, day);
  const filesOfVisit = rollup(files, (same) => same.length, visit);
  const count = (test: (each: BatchFile) => boolean) => files.filter(test).length;
  const failed = count(({ state, refusal }) => state === "failed" || !!refusal);
  const tally = Object.entries({
    "without a subject": count(({ subject, state }) => !subject && state !== "matching"),
    "not uploaded": failed,
    "being analysed": count((each) => analysisOf(each) === "working"),
    analysed: count((each) => analysisOf(each) === "ready"),
    "in need of attention": count((each) => analysisOf(each) === "failed"),
  }).filter(([, number]) => number);

  const rows = (shown: BatchFile[]) =>
    shown.map((entry) => (
      <BatchRow
        key={entry.number}
        entry={entry}
        batchDay={day}
        hasCompany={!!entry.subject && filesOfVisit.get(visit(entry))! > 1}
        analysis={analysisOf(entry)}
        change={change}
        remove={remove}
      />
    ));
  const isTroubled = (each: BatchFile) =>
    !each.subject || !!each.refusal || each.state === "failed" || analysisOf(each) === "failed";
  const listed = files.filter(
    (each) => each.state !== "matching" && (!onlyTrouble || isTroubled(each)),
  );
  const matched = listed.filter((each) => each.matched);
  const unmatched = listed.filter((each) => !each.matched);

  return (
    <>
      <Paper withBorder p={{ base: "sm", sm: "lg" }}>
        <Stack>
          <Settings form={form} locked={sending.isPending || uploaded.length > 0} />
          <FileDrop onDrop={add} />
        </Stack>
      </Paper>
      {unmatched.length > 0 && (
        <Section
          title="Whose are these?"
          lead="Their names do not say. Select a picture to watch the video."
        >
          {rows(unmatched)}
        </Section>
      )}
      {matched.length > 0 && (
        <Section title="Matched by name" lead="Files of one subject and date become one session.">
          {rows(matched)}
        </Section>
      )}
      {files.length > 0 && (
        <Paper withBorder shadow="md" p="sm" className={classes.summary}>
          <Group justify="space-between" gap="xs">
            <div role="status">
              <Text fw={650}>
                {uploaded.length} of {formatCount(files.length, "file")} uploaded
              </Text>
              <Text size="sm" c="dimmed">
                {[
                  ...tally.map(([what, number]) => `${number} ${what}`),
                  sending.isPending && "Keep this page open",
                  !taskId && "Choose the task above",
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </Text>
            </div>
            {(onlyTrouble || files.some(isTroubled)) && (
              <Switch
                ml={{ sm: "auto" }}
                label="Only those that need me"
                checked={onlyTrouble}
                onChange={setOnlyTrouble}
              />
            )}
            {sending.isPending ? (
              <Button variant="default" onClick={pause}>
                Pause
              </Button>
            ) : uploaded.length === files.length ? (
              <Button variant="default" onClick={onFinished}>
                Start another batch
              </Button>
            ) : (
              <Button
                disabled={!taskId || !day || !sendable.length}
                onClick={() => sending.mutate()}
              >
                {sendable.some(({ state }) => state === "failed") ? "Retry" : "Upload"}{" "}
                {formatCount(sendable.length, "file")} as {formatCount(sessions.size, "session")}
              </Button>
            )}
          </Group>
        </Paper>
      )}
    </>
  );
}

function Settings({ form, locked }: { form: UseFormReturnType<BatchSettings>; locked: boolean }) {
  const cameras = useCameras().data ?? [];
  const devices = useDevices();
  const field = (name: keyof BatchSettings) => ({ ...form.getInputProps(name), disabled: locked });
  return (
    <SimpleGrid cols={{ base: 1, xs: 2, lg: cameras.length > 1 ? 5 : 4 }} verticalSpacing="xs">
      <TaskSelect none="Choose a task" required {...field("taskId")} />
      <NativeSelect label="Practice or test" data={KIND_OPTIONS} {...field("kind")} />
      <TextInput label="Date, if not in the name" type="date" {...field("day")} />
      <NativeSelect
        label="Read glove files as"
        data={[{ value: "", label: "Found from their columns" }, ...namedOptions(devices)]}
        {...field("deviceId")}
      />
      {cameras.length > 1 && (
        <NativeSelect label="Camera set-up" data={cameraOptions(cameras)} {...field("cameraId")} />
      )}
    </SimpleGrid>
  );
}
