import { Button, SimpleGrid } from "@mantine/core";
import { useNavigate } from "react-router";

import { api } from "@/core/api/client";
import type { DatasetOutput, DatasetSummary } from "@/core/api/schema";
import { JobStatus } from "@/core/jobs/JobStatus";
import { confirm } from "@/core/ui/dialogs";
import { formatCount, formatPercent } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { Page } from "@/core/ui/Page";
import { Section } from "@/core/ui/Section";
import { Stat } from "@/core/ui/Stat";
import { useRouteId } from "@/core/ui/urlParams";

import { GlovesSection } from "./GlovesSection";
import { Samples } from "./Samples";

const EXPORTS = { yolo: "Download as YOLO", coco: "Download as COCO" };

export default function DatasetPage() {
  const thisDataset = { params: { path: { dataset_id: useRouteId() } } };
  const navigate = useNavigate();
  const remove = api.useMutation("delete", "/api/v1/datasets/{dataset_id}", {
    onSuccess: () => void navigate("/datasets"),
  });
  const askToDelete = (name: string) =>
    confirm(
      {
        title: `Delete ${name}?`,
        consequence:
          "This cannot be undone. Its gloved copies, and detectors that learnt from it, stay.",
        action: "Delete",
        destructive: true,
      },
      () => remove.mutate(thisDataset),
    );
  return (
    <Loaded query={api.useQuery("get", "/api/v1/datasets/{dataset_id}", thisDataset)}>
      {(dataset) => (
        <Page
          key={dataset.id}
          title={dataset.name}
          back={{ to: "/datasets", label: "Datasets" }}
          actions={
            <Button variant="default" onClick={() => askToDelete(dataset.name)}>
              Delete
            </Button>
          }
        >
          <JobStatus job={dataset.job} stoppable />
          {dataset.summary && (
            <>
              <Contents dataset={dataset} summary={dataset.summary} />
              <GlovesSection dataset={dataset} summary={dataset.summary} />
            </>
          )}
        </Page>
      )}
    </Loaded>
  );
}

function Contents({ dataset, summary }: { dataset: DatasetOutput; summary: DatasetSummary }) {
  const { pictures, pictures_held_out, boxes, boxes_with_outline, boxes_with_landmarks } = summary;
  return (
    <Section
      title="Contents"
      lead="Check that the marks sit on the hands. To correct them, open the YOLO download in Label Studio or the COCO one in CVAT."
      actions={Object.entries(EXPORTS).map(([format, label]) => (
        <Button
          key={format}
          component="a"
          href={`/api/v1/datasets/${dataset.id}/export/${format}`}
          download
          size="xs"
          variant="default"
        >
          {label}
        </Button>
      ))}
    >
      <SimpleGrid cols={{ base: 2, sm: 4 }}>
        <Stat
          label="Pictures"
          value={pictures.toLocaleString("en")}
          note={`in ${formatCount(summary.scenes, "scene")}`}
        />
        <Stat
          label="Held out from training"
          value={formatPercent(pictures_held_out / pictures)}
          note="in whole scenes"
        />
        <Stat label="Boxes" value={boxes.toLocaleString("en")} note={summary.classes.join(", ")} />
        <Stat
          label="With an outline"
          value={boxes_with_outline.toLocaleString("en")}
          note={`${boxes_with_landmarks.toLocaleString("en")} with joints`}
        />
      </SimpleGrid>
      {boxes === 0 && (
        <Notice tone="warning">
          No labels were found, so these count as pictures without hands.
        </Notice>
      )}
      {boxes > 0 && pictures_held_out === 0 && (
        <Notice tone="warning">
          No scene is held out, so this dataset cannot test a detector that learns from it.
        </Notice>
      )}
      <Samples dataset={dataset} showing="with its labels" />
    </Section>
  );
}
