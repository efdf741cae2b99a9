import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";

import { IN_FORM } from "@/api/cache";

import { useStayDuring } from "./leaving";
import { sendResumably } from "./resumable";

/** A form's request that sends files resumably, then hands their uploads' ids to `attach`. */
export function useSending(attach: (uploadIds: string[]) => Promise<unknown>, onDone: () => void) {
  const [share, setShare] = useState(0);
  const transfer = useRef<AbortController>(null);
  useStayDuring(transfer);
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
