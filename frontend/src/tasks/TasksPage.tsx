import { Anchor, Button, Group, SimpleGrid, Text } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { Link } from "react-router";

import type { TaskOutput } from "@/api/schema";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { RowButton } from "@/ui/RowButton";
import { Section } from "@/ui/Section";

import { useTasks } from "./queries";
import { openTaskForm } from "./TaskForm";
import { NoTasks } from "./TaskPicker";

export default function TasksPage() {
  return (
    <Page
      title="Tasks"
      lead="The exercises that your lab measures. Each has its own experts' range and skill model."
      actions={
        <Button leftSection={<IconPlus size={18} />} onClick={() => openTaskForm()}>
          Add task
        </Button>
      }
    >
      <Loaded query={useTasks()}>
        {(tasks) =>
          tasks.length ? (
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {tasks.map((task) => (
                <TaskCard key={task.id} task={task} />
              ))}
            </SimpleGrid>
          ) : (
            <NoTasks />
          )
        }
      </Loaded>
    </Page>
  );
}

function TaskCard({ task }: { task: TaskOutput }) {
  return (
    <Section
      title={task.name}
      lead={task.description}
      actions={
        <RowButton of={task.name} onClick={() => openTaskForm(task)}>
          Edit
        </RowButton>
      }
    >
      <Group fz="sm">
        <Anchor component={Link} to={`/?task=${task.id}`} inherit>
          Sessions
        </Anchor>
        <Anchor component={Link} to={`/skill-models?task=${task.id}`} inherit>
          Skill models
        </Anchor>
        {task.example_session_id && (
          <Anchor component={Link} to={`/sessions/${task.example_session_id}`} inherit>
            Example
          </Anchor>
        )}
      </Group>
      {!task.example_session_id && (
        <Text size="sm" c="dimmed">
          No example yet. Publish one from an expert's report, and trainees see it beside their own
          hand.
        </Text>
      )}
    </Section>
  );
}
