import { Button, Group, Stack, Text, Title } from "@mantine/core";
import { useState } from "react";

import { api } from "@/core/api/client";
import type { FileOffset, SessionAlignment, SkillReport } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";

import { NumberField } from "./NumberField";

const NUDGES_S = [-1, -0.1, -0.02, 0.02, 0.1, 1];

interface Props {
  report: SkillReport;
  alignment: SessionAlignment;
}

export function Offsets({ report: { session, videos, recordings }, alignment }: Props) {
  const nameOf = (fileId: string | null) =>
    [...videos, ...recordings].find(({ id }) => id === fileId)?.name ?? "";
  if (!alignment.files.length) return null;
  return (
    <Stack gap="xs">
      <Title order={3}>Playing in step</Title>
      {alignment.files.map((file) => (
        <Offset
          key={file.file_id}
          sessionId={session.id}
          file={file}
          name={nameOf(file.file_id)}
          reference={nameOf(alignment.reference_id)}
        />
      ))}
    </Stack>
  );
}

interface OffsetProps {
  sessionId: string;
  file: FileOffset;
  name: string;
  reference: string;
}

function Offset({ sessionId, file, name, reference }: OffsetProps) {
  const { isStaff } = useMe();
  const [unsaved, setUnsaved] = useState<number | null>(null);
  const { file_id } = file;
  const save = api.useMutation("put", "/api/v1/sessions/{session_id}/alignment", {
    scope: { id: file_id },
  });
  const offset = unsaved ?? file.offset_s;
  const byHand = file.set_by_hand || unsaved !== null;

  function set(seconds: number | null) {
    const offset_s = seconds && Math.round(seconds * 1000) / 1000;
    setUnsaved(offset_s);
    save.mutate(
      { params: { path: { session_id: sessionId } }, body: { file_id, offset_s } },
      { onSettled: () => setUnsaved(null) },
    );
  }

  return (
    <Group gap="6px 12px" role="group" aria-label={`Offset of ${name}`}>
      <Text size="sm" flex="1 1 18rem">
        <b>{name}</b>{" "}
        {offset === null
          ? `has no offset. ${file.reason}`
          : `starts ${Math.abs(offset).toFixed(2)} s ${offset < 0 ? "before" : "after"} ${reference}, ${byHand ? "as set by an educator" : "as found from the movement"}.`}
      </Text>
      {isStaff && (
        <Group gap={6}>
          <NumberField
            label="Offset in seconds"
            min={-1e6}
            max={1e6}
            value={offset}
            onCommit={set}
          />
          <Button.Group>
            {NUDGES_S.map((step) => (
              <Button
                key={step}
                size="xs"
                px={7}
                variant="default"
                aria-label={`${Math.abs(step)} s ${step < 0 ? "earlier" : "later"}`}
                onClick={() => set((offset ?? 0) + step)}
              >
                {step < 0 ? "−" : "+"}
                {Math.abs(step)}
              </Button>
            ))}
          </Button.Group>
          <Button
            size="xs"
            variant="default"
            disabled={!byHand}
            loading={save.isPending && unsaved === null}
            onClick={() => set(null)}
          >
            Find it again
          </Button>
        </Group>
      )}
    </Group>
  );
}
