import { Button, Group, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";

import { useMe } from "@/accounts/me";
import { api } from "@/api/client";
import type { RatingOutput } from "@/api/schema";
import { Section } from "@/ui/Section";
import { Stat } from "@/ui/Stat";

interface Props {
  sessionId: string;
  ratings: RatingOutput[];
}

export function RatingsSection({ sessionId, ratings }: Props) {
  const { isStaff } = useMe();
  if (!isStaff && !ratings.length) return null;
  return (
    <Section title="Ratings" lead="Given by people, on the lab's own scale. Higher is better.">
      <Group gap="xl" align="flex-end" justify="space-between">
        <Group gap="xl">
          {ratings.map(({ rater, score }) => (
            <Stat key={rater.id} label={rater.name} value={score} />
          ))}
          {!ratings.length && <Text size="sm">Nobody has rated this session yet.</Text>}
        </Group>
        {isStaff && <OwnRating sessionId={sessionId} ratings={ratings} />}
      </Group>
    </Section>
  );
}

function OwnRating({ sessionId, ratings }: Props) {
  const me = useMe();
  const own = ratings.find(({ rater }) => rater.id === me.id);
  const [score, setScore] = useInputState(String(own?.score ?? ""));
  const params = { path: { session_id: sessionId } };
  const rate = api.useMutation("put", "/api/v1/sessions/{session_id}/rating");
  const withdraw = api.useMutation("delete", "/api/v1/sessions/{session_id}/rating", {
    onSuccess: () => setScore(""),
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        rate.mutate({ params, body: { score: Number(score) } });
      }}
    >
      <Group align="flex-end" gap="xs">
        <TextInput
          label="Your rating"
          type="number"
          step="any"
          w={110}
          required
          withAsterisk={false}
          value={score}
          onChange={setScore}
        />
        <Button type="submit" variant="default" loading={rate.isPending}>
          Save rating
        </Button>
        {own && (
          <Button variant="subtle" onClick={() => withdraw.mutate({ params })}>
            Withdraw
          </Button>
        )}
      </Group>
    </form>
  );
}
