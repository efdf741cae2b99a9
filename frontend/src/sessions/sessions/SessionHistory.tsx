import { Text } from "@mantine/core";

import { api } from "@/core/api/client";
import { capitalise, formatMoment } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

const ACTIONS: Record<string, string> = {
  moved: "Moved to another subject or task",
  changed: "Details changed",
  deleted: "Put in the bin",
  restored: "Restored from the bin",
};

const describe = (action: string) => ACTIONS[action] ?? capitalise(action.replaceAll("_", " "));

export function SessionHistory({ sessionId }: { sessionId: string }) {
  const { data } = api.useQuery("get", "/api/v1/audit-events", {
    params: { query: { target_id: sessionId } },
  });
  if (!data?.total) return null;
  return (
    <Section title="History" lead="Who changed this session, the latest first.">
      <div>
        {data.items.map(({ id, action, actor, created_at, former_subject }) => (
          <Text key={id} size="sm">
            <b>{describe(action.replace("session.", ""))}</b>
            {actor && ` by ${actor.name}`}, {formatMoment(created_at)}
            {former_subject && `. It was filed under ${former_subject.code}.`}
          </Text>
        ))}
      </div>
    </Section>
  );
}
