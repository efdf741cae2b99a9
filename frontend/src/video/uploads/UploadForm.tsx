import { Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";

import { IN_FORM } from "@/core/api/cache";
import { Form } from "@/core/ui/Form";
import { unlessUnsaved, useUnsaved } from "@/core/ui/unsaved";
import { useTransferGuard } from "@/core/uploads/transferGuard";
import { FileDrop } from "@/sessions/files/FileDrop";

import { useUploadQueue } from "./queue";
import { QueuedFileCard } from "./QueuedFileCard";

interface Props {
  /** Asked at every try, and must give the same session each time. */
  sessionId: () => Promise<string>;
  onDone: (sessionId: string) => void;
  onClose?: () => void;
  children?: ReactNode;
}

export function UploadForm({ sessionId, onDone, onClose, children }: Props) {
  const queue = useUploadQueue();
  const transfer = useRef<AbortController>(null);
  useTransferGuard(transfer);
  const delivered = useRef(false);
  useUnsaved(
    "files",
    () => !delivered.current && queue.files.some(({ state }) => state !== "attached"),
  );
  const upload = useMutation({
    ...IN_FORM,
    async mutationFn() {
      transfer.current = new AbortController();
      try {
        const id = await sessionId();
        return { id, complete: await queue.sendAll(id, transfer.current.signal) };
      } finally {
        transfer.current = null;
      }
    },
    onSuccess({ id, complete }) {
      delivered.current = complete;
      if (complete) onDone(id);
    },
  });
  const interrupted = queue.files.some(({ state }) => state === "failed");

  return (
    <Form
      submitLabel={interrupted ? "Continue upload" : "Upload"}
      request={upload}
      disabled={!queue.ready}
      onSubmit={upload.mutate}
      actions={
        upload.isPending ? (
          <Button variant="default" onClick={() => transfer.current?.abort()}>
            Pause
          </Button>
        ) : (
          onClose && (
            <Button variant="default" onClick={() => unlessUnsaved(onClose, ["files"])}>
              Close
            </Button>
          )
        )
      }
    >
      {children}
      <FileDrop onDrop={queue.add} disabled={upload.isPending} />
      {queue.files.map((entry, place) => (
        <QueuedFileCard
          key={entry.key}
          entry={entry}
          preview={queue.previews[place]!}
          queue={queue}
          locked={upload.isPending}
        />
      ))}
      {queue.hasQuestions && (
        <Text size="sm" c="dimmed">
          Answer what is unclear above, and the upload can start.
        </Text>
      )}
      {upload.isPending && (
        <Text size="sm" c="dimmed">
          Keep this page open. If the connection drops, the upload goes on from where it stopped.
        </Text>
      )}
    </Form>
  );
}
