import { Button } from "@mantine/core";
import { Link, useLocation } from "react-router";

import { Page } from "@/core/ui/Page";
import { TaskPicker } from "@/sessions/tasks/TaskPicker";

import { TrainingSection } from "./TrainingSection";
import { VersionsSection } from "./VersionsSection";

export default function SkillModelsPage() {
  const { search } = useLocation();
  return (
    <Page
      title="Skill models"
      lead="A model learns from your lab's sessions of one task, by video, by glove or by both, and then scores its sessions."
      actions={
        <Button component={Link} to={{ pathname: "/figures", search }} variant="default">
          See the cohort figures
        </Button>
      }
    >
      <TaskPicker>
        {(task) => (
          <>
            <TrainingSection key={task.id} taskId={task.id} />
            <VersionsSection taskId={task.id} />
          </>
        )}
      </TaskPicker>
    </Page>
  );
}
