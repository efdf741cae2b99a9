import { Button, Text, Timeline } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import { Link, useNavigate } from "react-router";

import { api } from "@/core/api/client";
import { Section } from "@/core/ui/Section";
import { openSubjectForm } from "@/people/subjects/SubjectForm";
import { useTasks } from "@/sessions/tasks/queries";
import { openTaskForm } from "@/sessions/tasks/TaskForm";

export function FirstSteps() {
  const navigate = useNavigate();
  const subjects = api.useQuery("get", "/api/v1/subjects", { params: { query: { limit: 1 } } });
  const tasks = useTasks();
  const steps = [
    {
      action: "Add a subject",
      text: "Who is measured, and what they have consented to.",
      done: Boolean(subjects.data?.total),
      start: () => openSubjectForm(),
    },
    {
      action: "Add a task",
      text: "The exercise, such as a simple interrupted suture.",
      done: Boolean(tasks.data?.length),
      start: () => openTaskForm(),
    },
    {
      action: "Upload the first session",
      text: "A glove file, a video or both. The report follows by itself.",
      done: false,
      start: () => void navigate("/upload"),
    },
  ];
  const next = steps.findIndex(({ done }) => !done);
  return (
    <Section
      title="Welcome to Surehand"
      lead="Three steps lead to your first skill report."
      actions={
        <Button component={Link} to="/subjects/import" size="xs" variant="default">
          Have a class? Import its roster
        </Button>
      }
    >
      <Timeline active={next - 1} bulletSize={30} lineWidth={2} mt="xs">
        {steps.map(({ action, text, done, start }, place) => (
          <Timeline.Item
            key={action}
            bullet={
              done ? (
                <IconCheck size={16} role="img" aria-label="Done" />
              ) : (
                <Text size="sm" fw={600}>
                  {place + 1}
                </Text>
              )
            }
          >
            <Button variant={place === next ? "filled" : "default"} size="xs" onClick={start}>
              {action}
            </Button>
            <Text size="sm" c="dimmed" mt={6}>
              {text}
            </Text>
          </Timeline.Item>
        ))}
      </Timeline>
    </Section>
  );
}
