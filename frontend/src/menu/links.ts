import {
  type Icon,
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

import type { Section } from "@/core/shell/sections";
import { TRAINING_TABS } from "@/training/tabs";

export type Entry = Section & { Icon: Icon };
/** By heading. */
type Menu = Record<string, Entry[]>;

const SESSIONS = { to: "/", also: ["/sessions"], Icon: IconActivity };
const TRAINING = TRAINING_TABS.flatMap(({ to, also = [] }) => [to, ...also]);

export const traineeLinks = (subjectId: string | null): Menu => ({
  "": [
    { ...SESSIONS, label: "My sessions" },
    { to: `/subjects/${subjectId}`, label: "My progress", Icon: IconTrendingUp },
  ],
});

/** A term's daily work comes first, then what is set up once. */
export const staffLinks = (isAdmin: boolean): Menu => ({
  "": [
    { to: "/dashboard", label: "Dashboard", Icon: IconLayoutDashboard },
    { ...SESSIONS, label: "Sessions" },
    { to: "/upload", label: "Upload", Icon: IconUpload },
    { to: "/rate", label: "Rating queue", Icon: IconStar },
    { to: "/subjects", label: "Subjects", Icon: IconUsers },
    { to: "/figures", label: "Cohort figures", Icon: IconChartDots },
    { to: "/exports", label: "Exports", Icon: IconFileExport },
  ],
  "Set-up": [
    { to: "/tasks", label: "Tasks", Icon: IconChecklist },
    { to: "/devices", label: "Glove devices", Icon: IconHandStop },
    { to: "/skill-models", label: "Skill models", Icon: IconTargetArrow },
    { to: "/detectors", also: TRAINING, label: "Detectors", Icon: IconScan },
  ],
  Administration: [
    { to: "/accounts", label: "Accounts", Icon: IconKey },
    { to: "/audit", label: "Audit", Icon: IconHistory },
    ...(isAdmin ? [{ to: "/status", label: "Status", Icon: IconHeartRateMonitor }] : []),
    { to: "/bin", label: "Bin", Icon: IconTrash },
    { to: "/api-docs", label: "API", Icon: IconCode },
  ],
});
