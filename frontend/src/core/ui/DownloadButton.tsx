import { Button, type ButtonProps } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";

import { ProblemError } from "@/core/api/problems";

export function saveFile(name: string, content: Blob) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface Props extends ButtonProps {
  /** Under /api/v1. */
  path: string;
  query?: Record<string, string | undefined>;
  fileName?: string;
}

/** For a file that the server makes on request. A plain link would show no wait and no refusal. */
export function DownloadButton({ path, query = {}, fileName, ...props }: Props) {
  const download = useMutation({
    async mutationFn() {
      const given = Object.entries(query).filter((pair): pair is [string, string] => !!pair[1]);
      const reply = await fetch(`/api/v1${path}?${new URLSearchParams(given)}`).catch(() => {
        throw ProblemError.unreachable();
      });
      if (!reply.ok) throw ProblemError.fromReply(reply.status, await reply.text());
      saveFile(fileName ?? path.split("/").at(-1)!, await reply.blob());
    },
  });
  return (
    <Button
      variant="default"
      leftSection={<IconDownload size={17} />}
      loading={download.isPending}
      onClick={() => download.mutate()}
      {...props}
    />
  );
}
