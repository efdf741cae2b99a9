import { Anchor, Button, Group, SimpleGrid, Text } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { Link } from "react-router";

import type { TaskOutput } from "@/core/api/schema";
import { Loaded } from "@/core/ui/Loaded";
import { Page } from "@/core/ui/Page";
import { Section } from "@/core/ui/Section";

import { useTasks } from "./queries";
import { openTaskForm } from "./TaskForm";
import { NoTasks } from "./TaskPicker";

export default function TasksPage() {
  return (
    <Page
      title="Tasks"
      lead="The exercises that your lab measures. Each has its own rubric, pass mark and practice link."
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
      lead={
        <Text inherit lineClamp={3}>
          {task.description}
        </Text>
      }
      actions={
        <Button
          component={Link}
          to={`/tasks/${task.id}`}
          size="xs"
          variant="light"
          aria-label={`Open ${task.name}`}
        >
          Open
        </Button>
      }
    >
      <Group fz="sm">
        <Anchor component={Link} to={`/?task=${task.id}`} inherit>
          Sessions
        </Anchor>
        <Anchor component={Link} to={`/skill-models?task=${task.id}`} inherit>
          Skill models
        </Anchor>
        <Anchor component={Link} to={`/rate?task=${task.id}`} inherit>
          Rate
        </Anchor>
      </Group>
    </Section>
  );
}
