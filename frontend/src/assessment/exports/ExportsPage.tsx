import { Group, SimpleGrid, Text, Textarea } from "@mantine/core";

import { api } from "@/core/api/client";
import { DownloadButton } from "@/core/ui/DownloadButton";
import { formatCount } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { Page } from "@/core/ui/Page";
import { Copy } from "@/core/ui/SecretField";
import { Section } from "@/core/ui/Section";
import { useFilters } from "@/core/ui/urlParams";
import { CohortSelect } from "@/people/subjects/CohortSelect";
import { TaskSelect } from "@/sessions/tasks/TaskSelect";

export default function ExportsPage() {
  const [{ cohort, task }, setFilters] = useFilters<"cohort" | "task">();
  const query = { cohort, task_id: task };
  const methods = api.useQuery("get", "/api/v1/exports/methods", { params: { query } });
  return (
    <Page title="Exports" lead="For the competency committee and for the statistician.">
      <SimpleGrid cols={{ base: 1, xs: 2 }} maw={640}>
        <CohortSelect value={cohort} onChange={(chosen) => setFilters({ cohort: chosen })} />
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
        <Section
          title="For the committee"
          lead="A named page for each resident, with their standing, sign-offs and learning curves."
        >
          <Group>
            <DownloadButton path="/exports/summaries.pdf" query={{ cohort }}>
              Summaries as PDF
            </DownloadButton>
          </Group>
        </Section>
        <Section
          title="Roster"
          lead="Names, addresses and consents. You can edit the file and import it again."
        >
          <Group gap="xs">
            <DownloadButton path="/roster.xlsx" query={{ cohort }}>
              Roster as xlsx
            </DownloadButton>
            <DownloadButton path="/roster.csv" query={{ cohort }}>
              Roster as CSV
            </DownloadButton>
          </Group>
        </Section>
      </SimpleGrid>
      <Section
        title="For research"
        lead="One figure a row, under pseudonyms. The workbook also holds the data dictionary and the methods."
      >
        <TaskSelect
          none="All tasks"
          maw={312}
          value={task ?? ""}
          onChange={(event) => setFilters({ task: event.target.value })}
        />
        <Loaded query={methods}>
          {({ paragraph, sessions, subjects_included, subjects_left_out }) => (
            <>
              <Text fw={600}>
                {formatCount(sessions, "session")} of{" "}
                {formatCount(subjects_included, "person", "people")}
              </Text>
              {subjects_left_out > 0 && (
                <Notice tone="warning">
                  {formatCount(subjects_left_out, "person is", "people are")} left out, with no
                  consent to research on record. Record it on the Subjects page, or in the roster.
                </Notice>
              )}
              <Group gap="xs">
                <DownloadButton path="/exports/research.xlsx" query={query} disabled={!sessions}>
                  Data as xlsx
                </DownloadButton>
                <DownloadButton path="/exports/research.csv" query={query} disabled={!sessions}>
                  Data as CSV
                </DownloadButton>
                <DownloadButton path="/exports/dictionary.csv">Data dictionary</DownloadButton>
              </Group>
              <Textarea
                label="Methods paragraph"
                description="It names the versions and settings behind these figures."
                readOnly
                autosize
                value={paragraph}
              />
              <Group>
                <Copy value={paragraph} />
              </Group>
            </>
          )}
        </Loaded>
      </Section>
    </Page>
  );
}
