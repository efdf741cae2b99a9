import type { ComponentType } from "react";
import { createBrowserRouter } from "react-router";

import { SignedIn, StaffOnly } from "@/accounts/gates";
import { CrashPage, MissingPage } from "@/shell/errorPages";
import { Root } from "@/shell/Root";
import { Waiting } from "@/ui/Loaded";

function page(path: string, load: () => Promise<{ default: ComponentType }>) {
  return { path, lazy: async () => ({ Component: (await load()).default }) };
}

const staffPages = [
  page("dashboard", () => import("@/progress/DashboardPage")),
  page("rate", () => import("@/ratings/RatingQueuePage")),
  page("upload", () => import("@/uploads/UploadPage")),
  page("upload/many", () => import("@/uploads/bulk/BulkUploadPage")),
  page("subjects/import", () => import("@/roster/RosterImportPage")),
  page("subjects", () => import("@/subjects/SubjectsPage")),
  page("tasks", () => import("@/tasks/TasksPage")),
  page("tasks/:id", () => import("@/tasks/TaskPage")),
  page("tasks/:id/edit", () => import("@/tasks/TaskEditPage")),
  page("exports", () => import("@/exports/ExportsPage")),
  page("skill-models", () => import("@/skill/SkillModelsPage")),
  page("skill-models/:id", () => import("@/skill/ModelCardPage")),
  page("figures", () => import("@/figures/FiguresPage")),
  page("detectors", () => import("@/detectors/DetectorsPage")),
  page("cameras/:id", () => import("@/cameras/CameraPage")),
  page("cameras/:id/review", () => import("@/review/ReviewPage")),
  page("refinements/:id", () => import("@/refinements/RefinementPage")),
  page("devices", () => import("@/devices/DevicesPage")),
  page("devices/:id", () => import("@/devices/DevicePage")),
  page("bin", () => import("@/bin/BinPage")),
  page("datasets", () => import("@/datasets/DatasetsPage")),
  page("datasets/:id", () => import("@/datasets/DatasetPage")),
  page("pre-training", () => import("@/pretraining/PretrainingPage")),
  page("status", () => import("@/status/StatusPage")),
  page("audit", () => import("@/audit/AuditPage")),
  page("accounts", () => import("@/accounts/AccountsPage")),
];

export const router = createBrowserRouter([
  {
    Component: Root,
    ErrorBoundary: CrashPage,
    HydrateFallback: Waiting,
    children: [
      page("set-up", () => import("@/accounts/SetUpPage")),
      page("choose-password", () => import("@/accounts/ChoosePasswordPage")),
      page("forgot-password", () => import("@/accounts/ForgotPasswordPage")),
      page("demo", () => import("@/accounts/DemoPage")),
      {
        Component: SignedIn,
        children: [
          page("/", () => import("@/sessions/SessionsPage")),
          page("sessions/:id", () => import("@/reports/ReportPage")),
          page("subjects/:id", () => import("@/progress/ProgressPage")),
          page("practise/:id", () => import("@/practice/PracticePage")),
          page("api-docs", () => import("@/apidocs/ApiDocsPage")),
          page("my-account", () => import("@/accounts/MyAccountPage")),
          { Component: StaffOnly, children: staffPages },
          { path: "*", Component: MissingPage },
        ],
      },
    ],
  },
]);
