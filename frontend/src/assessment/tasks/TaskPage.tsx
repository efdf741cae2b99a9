import { Anchor, Button, Grid, List, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { IconPencil } from "@tabler/icons-react";
import { Link } from "react-router";

import { PassMarkSection } from "@/assessment/progress/PassMarkSection";
import { AgreementSection } from "@/assessment/ratings/AgreementSection";
import type { TaskOutput } from "@/core/api/schema";
import { formatPercent } from "@/core/ui/format";
import { Page } from "@/core/ui/Page";
import { Section } from "@/core/ui/Section";
import { ExampleClip, Instructions } from "@/sessions/practice/guidance";
import { PracticeLink } from "@/sessions/practice/PracticeLink";
import { describeAttempt } from "@/sessions/tasks/labels";
import { useGuide } from "@/sessions/tasks/queries";
import { RoutedTask } from "@/sessions/tasks/RoutedTask";

export default function TaskPage() {
  return <RoutedTask>{(task) => <Task task={task} />}</RoutedTask>;
}

function Task({ task }: { task: TaskOutput }) {
  const guide = useGuide(task.id);
  const { items, checklist, critical_errors } = task.rubric.content;
  const parts = {
    "Scored from 1 to 5": items.map(({ label }) => label),
    Checklist: checklist,
    "Critical errors": critical_errors,
  };
  return (
    <Page
      title={task.name}
      back={{ to: "/tasks", label: "Tasks" }}
      actions={
        <Button component={Link} to="edit" variant="default" leftSection={<IconPencil size={17} />}>
          Edit task and rubric
        </Button>
      }
    >
      <Grid gutter="lg">
        <Grid.Col span={{ base: 12, sm: 7 }}>
          <Stack gap="lg">
            <Section title="Instructions">
              <Instructions task={task} />
              <Text size="sm" c="dimmed">
                <b>One attempt.</b> {describeAttempt(task)}.
              </Text>
              <Text size="sm" c="dimmed">
                <b>The camera.</b> {task.camera_advice}
              </Text>
            </Section>
            <Section title="Example">
              {guide?.has_clip && <ExampleClip taskId={task.id} />}
              <Text size="sm">
                {task.example_session_id ? (
                  <Anchor component={Link} to={`/sessions/${task.example_session_id}`} inherit>
                    Open the session that trainees are shown
                  </Anchor>
                ) : (
                  "None yet. Open the report of an expert who has consented to it, and publish it under Manage session."
                )}
              </Text>
            </Section>
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, sm: 5 }}>
          {guide && <PracticeLink task={task} url={guide.practice_url} />}
        </Grid.Col>
      </Grid>
      <PassMarkSection taskId={task.id} />
      <Section
        title="Rubric"
        lead={`Version ${task.rubric.version}. ${formatPercent(task.double_rating_share)} of sessions are rated twice.`}
      >
        <SimpleGrid cols={{ base: 1, sm: 3 }}>
          {Object.entries(parts).map(([title, lines]) => (
            <div key={title}>
              <Title order={3} mb={4}>
                {title}
              </Title>
              <List size="sm" pr="md">
                {(lines.length ? lines : ["None"]).map((line, place) => (
                  <List.Item key={place}>{line}</List.Item>
                ))}
              </List>
            </div>
          ))}
        </SimpleGrid>
      </Section>
      <AgreementSection taskId={task.id} />
    </Page>
  );
}
