import {
  IconActivity,
  IconChartDots,
  IconChecklist,
  IconCode,
  IconFileExport,
  IconHandStop,
  IconHeartRateMonitor,
  IconHistory,
  IconKey,
  IconLayoutDashboard,
  IconScan,
  IconStar,
  IconTargetArrow,
  IconTrash,
  IconTrendingUp,
  IconUpload,
  IconUsers,
} from "@tabler/icons-react";

export function traineeLinks(subjectId: string | null) {
  return {
    "": [
      { to: "/", label: "My sessions", Icon: IconActivity },
      { to: `/subjects/${subjectId}`, label: "My progress", Icon: IconTrendingUp },
    ],
  };
}

/** By heading. */
export const staffLinks = (isAdmin: boolean) => ({
  "": [
    { to: "/dashboard", label: "Dashboard", Icon: IconLayoutDashboard },
    { to: "/", label: "Sessions", Icon: IconActivity },
    { to: "/upload", label: "Upload", Icon: IconUpload },
    { to: "/rate", label: "Rating queue", Icon: IconStar },
    { to: "/subjects", label: "Subjects", Icon: IconUsers },
    { to: "/tasks", label: "Tasks", Icon: IconChecklist },
    { to: "/exports", label: "Exports", Icon: IconFileExport },
  ],
  Measuring: [
    { to: "/skill-models", label: "Skill models", Icon: IconTargetArrow },
    { to: "/figures", label: "Cohort figures", Icon: IconChartDots },
    { to: "/detectors", label: "Detectors", Icon: IconScan },
    { to: "/devices", label: "Glove devices", Icon: IconHandStop },
  ],
  Administration: [
    { to: "/accounts", label: "Accounts", Icon: IconKey },
    { to: "/audit", label: "Audit", Icon: IconHistory },
    ...(isAdmin ? [{ to: "/status", label: "Status", Icon: IconHeartRateMonitor }] : []),
    { to: "/bin", label: "Bin", Icon: IconTrash },
    { to: "/api-docs", label: "API", Icon: IconCode },
  ],
});
