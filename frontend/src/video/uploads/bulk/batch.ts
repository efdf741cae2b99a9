import { useMutation } from "@tanstack/react-query";
import { useCallback, useRef, useState } from "react";

import { http } from "@/core/api/client";
import type { SessionOutput, SubjectName } from "@/core/api/schema";
import { useAbout } from "@/core/shell/about";
import { useUnsaved } from "@/core/ui/unsaved";
import { useTransferGuard } from "@/core/uploads/transferGuard";
import {
  type Attachment,
  uploadToSession,
  failureOf,
  fileKey,
  kindOf,
  type SessionFile,
  sizeError,
} from "@/sessions/files/upload";
import { useSessionMaker } from "@/sessions/sessions/creation";

/** A browser allows a server six connections, and the page needs some for itself. */
const TRANSFERS = 3;
const NAMES_AT_ONCE = 1000;

export interface BatchFile extends SessionFile {
  number: number;
  subject: SubjectName | null;
  /** Its name said whose it is. */
  matched: boolean;
  candidates: SubjectName[];
  /** Null follows the batch's date. */
  day: string | null;
  separate: boolean;
  state: "matching" | "chosen" | "waiting" | "sending" | "failed" | "attached";
  share: number;
  refusal?: string;
  failure?: string;
  attachment?: Attachment;
}

export interface BatchSettings {
  taskId: string;
  kind: SessionOutput["kind"];
  day: string;
  cameraId: string;
  deviceId: string;
}

export type Change = (number: number, changes: Partial<BatchFile>) => void;

export const isEditable = ({ state }: BatchFile) => state === "chosen" || state === "failed";
export const isSendable = (each: BatchFile) => isEditable(each) && !!each.subject && !each.refusal;

/** Equal for files that go in one session. */
export function sessionKey({ subject, day, separate, number }: BatchFile, batchDay: string) {
  return [subject?.id, day ?? batchDay, separate ? number : ""].join("/");
}

/** A dropped folder's name may be the subject's. */
const pathOf = (file: File & { path?: string }) => (file.path ?? file.name).slice(-500);

export function useBatch(settings: BatchSettings) {
  const about = useAbout();
  const makeSession = useSessionMaker();
  const [files, setFiles] = useState<BatchFile[]>([]);
  const numbered = useRef(0);
  const transfer = useRef<AbortController>(null);
  useTransferGuard(transfer);
  useUnsaved(
    "files",
    files.some(({ state }) => state !== "attached"),
  );

  const change: Change = useCallback((number, changes) => {
    setFiles((all) => all.map((each) => (each.number === number ? { ...each, ...changes } : each)));
  }, []);
  const remove = useCallback((number: number) => {
    setFiles((all) => all.filter((each) => each.number !== number));
  }, []);

  const matching = useMutation({
    async mutationFn(added: BatchFile[]) {
      for (let start = 0; start < added.length; start += NAMES_AT_ONCE) {
        const part = added.slice(start, start + NAMES_AT_ONCE);
        const names = part.map(({ file }) => pathOf(file));
        const { data } = await http.POST("/api/v1/file-matches", { body: { names } });
        data!.forEach(({ subject, candidates, performed_on: day, kind }, place) => {
          const own = part[place]!;
          const sessionFile = { file: own.file, kind: kind ?? own.kind };
          change(own.number, {
            ...sessionFile,
            refusal: sizeError(sessionFile, about),
            subject,
            candidates,
            day,
            matched: !!subject,
            state: "chosen",
          });
        });
      }
    },
    onError: (_error, added) => added.forEach(({ number }) => change(number, { state: "chosen" })),
  });

  function add(chosen: File[]) {
    const identity = (file: File) => pathOf(file) + fileKey(file);
    const known = new Set(files.map(({ file }) => identity(file)));
    const added = chosen
      .filter((file) => !known.has(identity(file)))
      .map((file): BatchFile => {
        const sessionFile = { file, kind: kindOf(file) };
        return {
          ...sessionFile,
          number: numbered.current++,
          subject: null,
          matched: false,
          candidates: [],
          day: null,
          separate: false,
          state: "matching",
          share: 0,
          refusal: sizeError(sessionFile, about),
        };
      });
    setFiles((all) => [...all, ...added]);
    matching.mutate(added);
  }

  async function send(entry: BatchFile, signal: AbortSignal) {
    const { number, subject, day, separate } = entry;
    const { taskId: task_id, kind, cameraId, deviceId } = settings;
    const session = { subject_id: subject!.id, task_id, kind, performed_on: day ?? settings.day };
    change(number, { state: "sending", day: session.performed_on });
    try {
      const attachment = await uploadToSession(
        { ...entry, cameraId: cameraId || null, deviceId: deviceId || null },
        {
          sessionId: async () => (await makeSession(session, separate ? String(number) : "")).id,
          signal,
          onProgress: (share) => change(number, { share }),
        },
      );
      change(number, { state: "attached", attachment });
    } catch (error) {
      change(number, { state: "failed", failure: failureOf(error) });
    }
  }

  const sending = useMutation({
    async mutationFn() {
      const { signal } = (transfer.current = new AbortController());
      const waiting = files.filter(isSendable);
      waiting.forEach(({ number }) => change(number, { state: "waiting" }));
      async function work() {
        while (waiting.length && !signal.aborted) await send(waiting.shift()!, signal);
      }
      await Promise.all(Array.from({ length: TRANSFERS }, work));
      waiting.forEach(({ number }) => change(number, { state: "chosen" }));
      transfer.current = null;
    },
  });

  return { files, add, change, remove, sending, pause: () => transfer.current?.abort() };
}
