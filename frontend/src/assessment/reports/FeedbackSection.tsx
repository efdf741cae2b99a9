import { Badge, Button, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import {
  IconAlertCircle,
  IconCheck,
  IconClock,
  IconFlag,
  IconPlayerPlayFilled,
} from "@tabler/icons-react";

import { OUTCOMES } from "@/assessment/progress/labels";
import type { Feedback } from "@/core/api/schema";
import { showMoment } from "@/core/replay/moments";
import { formatClock } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

const LOOKS = {
  passed: { color: "teal", Icon: IconCheck },
  below_mark: { color: "yellow", Icon: IconFlag },
  critical_error: { color: "red", Icon: IconAlertCircle },
  awaiting_rating: { color: "blue", Icon: IconClock },
  not_judged: null,
};

export function FeedbackSection({
  feedback: { outcome, standing, improved, practise, moment },
}: {
  feedback: Feedback;
}) {
  const look = LOOKS[outcome];
  return (
    <Section
      title="Where you stand"
      actions={
        look && (
          <Badge size="lg" color={look.color} leftSection={<look.Icon size={15} aria-hidden />}>
            {OUTCOMES[outcome]}
          </Badge>
        )
      }
    >
      <Text fz={{ base: "md", sm: "lg" }}>{standing}</Text>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <Paper p="md" bg="gray.0">
          <Title order={3} mb={4}>
            What improved
          </Title>
          <Text>{improved}</Text>
        </Paper>
        <Paper p="md" bg="teal.0">
          <Stack gap={4} align="flex-start">
            <Title order={3}>One thing to practise</Title>
            <Text>{practise}</Text>
            {moment && (
              <Button
                mt="xs"
                leftSection={<IconPlayerPlayFilled size={15} />}
                onClick={() => showMoment(moment)}
              >
                {moment.source === "video" ? "Watch" : "Replay"} it at {formatClock(moment.time_s)}
              </Button>
            )}
          </Stack>
        </Paper>
      </SimpleGrid>
    </Section>
  );
}
