import { MultiSelect, Paper, SimpleGrid } from "@mantine/core";
import { IconChartDots } from "@tabler/icons-react";
import { useState } from "react";

import { GloveSelect } from "@/assessment/skill/GloveSelect";
import { useSkillModels } from "@/assessment/skill/queries";
import { SelectionFigure } from "@/assessment/skill/SelectionFigure";
import { api } from "@/core/api/client";
import type { CohortFigures, TaskOutput } from "@/core/api/schema";
import { EmptyState } from "@/core/ui/EmptyState";
import { formatCount } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { Page } from "@/core/ui/Page";
import { STEADY } from "@/core/ui/paging";
import { TaskPicker } from "@/sessions/tasks/TaskPicker";

import { DurationFigure } from "./DurationFigure";
import { SensorFigure } from "./SensorFigure";
import { TraineeFigure } from "./TraineeFigure";
import { VarianceFigure } from "./VarianceFigure";

export default function FiguresPage() {
  return (
    <Page
      title="Cohort figures"
      lead="How one trainee, or each level, differs from the experts, sensor by sensor, in your own lab's glove recordings."
    >
      <TaskPicker>{(task) => <TaskFigures task={task} />}</TaskPicker>
    </Page>
  );
}

function TaskFigures({ task }: { task: TaskOutput }) {
  const [cohort, setCohort] = useState<string[]>([]);
  const [layout, setLayout] = useState<string>();
  const query = api.useQuery(
    "get",
    "/api/v1/tasks/{task_id}/figures",
    { params: { path: { task_id: task.id }, query: { cohort, layout } } },
    STEADY,
  );
  return (
    <Loaded query={query}>
      {({ figures, cohorts, gloves, layout: shown, measured_otherwise }) => (
        <>
          {gloves.length + cohorts.length > 0 && <TraineeFigure taskId={task.id} />}
          <SimpleGrid cols={{ base: 1, sm: 2 }} maw={736}>
            <MultiSelect
              label="Cohorts"
              placeholder={cohort.length ? undefined : "Everyone"}
              data={cohorts}
              value={cohort}
              onChange={setCohort}
            />
            <GloveSelect gloves={gloves} value={shown} onChange={setLayout} />
          </SimpleGrid>
          {measured_otherwise > 0 && (
            <Notice>
              {formatCount(measured_otherwise, "session is", "sessions are")} left out below for
              having been measured otherwise than most: whole and not by repetition, or the reverse,
              or from other sensors or in other units.
            </Notice>
          )}
          {figures.durations.length ? (
            <Figures figures={figures} taskId={task.id} layout={shown} />
          ) : (
            <Paper withBorder>
              <EmptyState icon={IconChartDots} title="Nothing to draw yet">
                The figures need glove recordings of this task, from sessions whose level is known.
                Videos have no sensors to draw: their figures are in each report and learning curve.
              </EmptyState>
            </Paper>
          )}
        </>
      )}
    </Loaded>
  );
}

function Figures({
  figures,
  taskId,
  layout,
}: {
  figures: CohortFigures;
  taskId: string;
  layout: string | null;
}) {
  const paperModel = useSkillModels(taskId).data?.find(
    (model) => model.recipe === "paper" && model.card && model.layout === layout,
  );
  return (
    <>
      <DurationFigure figures={figures} />
      {figures.sensors.length > 0 && (
        <>
          <SensorFigure figures={figures} />
          <VarianceFigure figures={figures} />
        </>
      )}
      {paperModel?.card ? (
        <SelectionFigure
          model={paperModel}
          features={paperModel.card.features}
          channels={figures.channels.map(({ name }) => name)}
        />
      ) : (
        <Notice>
          Train a skill model with the paper's recipe to see which sensors and windows it selects.
        </Notice>
      )}
    </>
  );
}
