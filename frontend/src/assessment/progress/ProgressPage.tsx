import { Anchor, Button, Group, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { Link } from "react-router";

import { api } from "@/core/api/client";
import type { SubjectOutput, TaskProgress } from "@/core/api/schema";
import { useMe } from "@/core/auth/me";
import { RefusedPage } from "@/core/shell/errorPages";
import { DownloadButton } from "@/core/ui/DownloadButton";
import { capitalise, formatDay, formatMoment } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { Page } from "@/core/ui/Page";
import { Section } from "@/core/ui/Section";
import { useRouteId } from "@/core/ui/urlParams";
import { openInvitation } from "@/people/accounts/Invitation";
import { openErasure } from "@/people/subjects/Erasure";
import { subjectLabel } from "@/people/subjects/labels";
import { openSubjectForm } from "@/people/subjects/SubjectForm";

import { Curves } from "./Curves";
import { describeAttempts, describeMark } from "./labels";
import { useProgress } from "./queries";
import { SignOffButton } from "./SignOff";
import { StatusBadge } from "./StatusBadge";

export default function ProgressPage() {
  const { isStaff } = useMe();
  const subject_id = useRouteId();
  const query = api.useQuery("get", "/api/v1/subjects/{subject_id}", {
    params: { path: { subject_id } },
  });
  const progress = useProgress(subject_id);
  if (query.isLoadingError && [403, 404, 422].includes(query.error.status))
    return (
      <RefusedPage>
        {isStaff ? "There is no such subject." : "You can see only your own progress."}
      </RefusedPage>
    );
  return (
    <Loaded query={query}>
      {(subject) => (
        <Page
          title={isStaff ? subjectLabel(subject) : "My progress"}
          lead={[
            subject.cohort,
            capitalise(subject.level ?? ""),
            capitalise(`${subject.handedness}-handed`),
          ]
            .filter(Boolean)
            .join(" · ")}
          back={isStaff ? { to: "/dashboard", label: "Dashboard" } : undefined}
          actions={
            <>
              <DownloadButton
                path={`/subjects/${subject.id}/summary.pdf`}
                fileName={`summary-${subject.code}.pdf`}
              >
                Summary as PDF
              </DownloadButton>
              {isStaff && <SubjectActions subject={subject} />}
            </>
          }
        >
          <Loaded query={progress}>
            {(tasks) =>
              tasks.length ? (
                tasks.map((each) => (
                  <TaskSection key={each.task.id} subject={subject} progress={each} />
                ))
              ) : (
                <Notice>The lab has no tasks yet.</Notice>
              )
            }
          </Loaded>
        </Page>
      )}
    </Loaded>
  );
}

function SubjectActions({ subject }: { subject: SubjectOutput }) {
  const { isAdmin } = useMe();
  return (
    <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button variant="default" rightSection={<IconChevronDown size={16} />}>
          Manage subject
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => openSubjectForm(subject)}>Edit details and consent</Menu.Item>
        <Menu.Item onClick={() => openInvitation(subject)}>Invite</Menu.Item>
        <Menu.Divider />
        <Menu.Item color="red.9" disabled={!isAdmin} onClick={() => openErasure(subject)}>
          {isAdmin ? "Erase" : "Erase (admins only)"}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function TaskSection({ subject, progress }: { subject: SubjectOutput; progress: TaskProgress }) {
  const { isStaff } = useMe();
  const { task, standing, pass_mark, curves } = progress;
  const { sign_off, last_session_id, last_performed_on } = standing;
  return (
    <Section
      title={task.name}
      lead={`${describeAttempts(standing)} · ${pass_mark ? `Pass mark: ${describeMark(pass_mark)}` : "No pass mark yet"}`}
      actions={
        isStaff ? (
          <SignOffButton subject={subject} progress={progress} />
        ) : (
          <Button component={Link} to={`/practise/${task.id}`} size="xs" variant="light">
            Practise
          </Button>
        )
      }
    >
      {sign_off ? (
        <Notice tone="good" title={`Signed off by ${sign_off.signed_by.name}`}>
          {formatMoment(sign_off.created_at)}
          {sign_off.pass_mark_version &&
            `, under version ${sign_off.pass_mark_version} of the pass mark`}
          . {sign_off.note}
        </Notice>
      ) : (
        <Group gap="xs">
          <StatusBadge status={standing.status} />
          <Text size="sm">{standing.reason}</Text>
        </Group>
      )}
      <Curves curves={curves} />
      {last_performed_on && (
        <Group fz="sm">
          <Anchor component={Link} to={`/sessions/${last_session_id}`} inherit>
            Latest report, {formatDay(last_performed_on)}
          </Anchor>
          <Anchor component={Link} to={`/?subject=${subject.id}&task=${task.id}`} inherit>
            All attempts
          </Anchor>
        </Group>
      )}
    </Section>
  );
}
