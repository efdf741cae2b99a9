import { Button } from "@mantine/core";
import { Link, useLocation } from "react-router";

import { TaskPicker } from "@/tasks/TaskPicker";
import { Page } from "@/ui/Page";

import { TrainingSection } from "./TrainingSection";
import { VersionsSection } from "./VersionsSection";

export default function SkillModelsPage() {
  const { search } = useLocation();
  return (
    <Page
      title="Skill models"
      lead="A model learns from your lab's glove sessions of one task, and then scores every session of it."
      actions={
        <Button component={Link} to={{ pathname: "/figures", search }} variant="default">
          See the cohort figures
        </Button>
      }
    >
      <TaskPicker>
        {(task) => (
          <>
            <TrainingSection taskId={task.id} />
            <VersionsSection taskId={task.id} />
          </>
        )}
      </TaskPicker>
    </Page>
  );
}
