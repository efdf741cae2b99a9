import { Button, Group, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import type { RefObject } from "react";

import { api } from "@/core/api/client";
import type { CommentInput, CommentOutput } from "@/core/api/schema";
import { releaseKeys } from "@/core/replay/keys";
import { useUnsaved } from "@/core/ui/unsaved";

interface Props {
  sessionId: string;
  label: string;
  input?: RefObject<HTMLInputElement | null>;
  moment?: () => Omit<CommentInput, "text">;
  onFocus?: () => void;
  onAdded?: (comment: CommentOutput) => void;
}

export function CommentBox({ sessionId, label, input, moment, onFocus, onAdded }: Props) {
  const [text, setText] = useInputState("");
  useUnsaved("comment", text.trim() !== "");
  const add = api.useMutation("post", "/api/v1/sessions/{session_id}/comments", {
    onSuccess(comment) {
      setText("");
      onAdded?.(comment);
    },
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() && !add.isPending)
          add.mutate({
            params: { path: { session_id: sessionId } },
            body: { text, ...moment?.() },
          });
        if (input?.current) releaseKeys(input.current);
      }}
    >
      <Group align="flex-end" gap="xs" wrap="nowrap">
        <TextInput
          ref={input}
          label={label}
          placeholder="The trainee will read it"
          flex={1}
          value={text}
          onChange={setText}
          onFocus={onFocus}
          onKeyDown={({ key, currentTarget }) => key === "Escape" && releaseKeys(currentTarget)}
          data-mantine-stop-propagation
        />
        <Button type="submit" variant="default" loading={add.isPending}>
          Add
        </Button>
      </Group>
    </form>
  );
}
