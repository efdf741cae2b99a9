import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";

import { IN_FORM } from "@/core/api/cache";

import { sendResumably } from "./resumable";
import { useTransferGuard } from "./transferGuard";

/** A form's request that sends files resumably, then hands their uploads' ids to `attach`. */
export function useUploadMutation(
  attach: (uploadIds: string[]) => Promise<unknown>,
  onDone: () => void,
) {
  const [share, setShare] = useState(0);
  const transfer = useRef<AbortController>(null);
  useTransferGuard(transfer);
  const request = useMutation({
    ...IN_FORM,
    async mutationFn(files: File[]) {
      const { signal } = (transfer.current = new AbortController());
      const sent = [];
      try {
        for (const file of files) sent.push(await sendResumably(file, signal, setShare));
        await attach(sent.map(({ uploadId }) => uploadId));
      } finally {
        transfer.current = null;
      }
      for (const { forget } of sent) await forget();
    },
    onSuccess: onDone,
  });
  return { request, share, pause: () => transfer.current?.abort() };
}
