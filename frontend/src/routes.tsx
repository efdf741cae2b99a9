import type { ComponentType } from "react";
import { createBrowserRouter } from "react-router";

import { CrashPage, MissingPage } from "@/core/shell/errorPages";
import { Root } from "@/core/shell/Root";
import { Waiting } from "@/core/ui/Loaded";
import { Layout } from "@/menu/Layout";
import { SignedIn, StaffOnly } from "@/people/accounts/guards";
import { TrainingLayout } from "@/training/TrainingLayout";

function page(path: string, load: () => Promise<{ default: ComponentType }>) {
  return { path, lazy: async () => ({ Component: (await load()).default }) };
}

const trainingPages = [
  page("detectors", () => import("@/training/detectors/DetectorsPage")),
  page("cameras/:id", () => import("@/video/cameras/CameraPage")),
  page("cameras/:id/review", () => import("@/training/review/ReviewPage")),
  page("refinements/:id", () => import("@/training/refinements/RefinementPage")),
  page("datasets", () => import("@/training/datasets/DatasetsPage")),
  page("datasets/:id", () => import("@/training/datasets/DatasetPage")),
  page("pre-training", () => import("@/training/pretraining/PretrainingPage")),
];

const staffPages = [
  page("dashboard", () => import("@/assessment/progress/DashboardPage")),
  page("rate", () => import("@/assessment/ratings/RatingQueuePage")),
  page("upload", () => import("@/video/uploads/UploadPage")),
  page("upload/many", () => import("@/video/uploads/bulk/BulkUploadPage")),
  page("subjects/import", () => import("@/people/roster/RosterImportPage")),
  page("subjects", () => import("@/people/roster/SubjectsPage")),
  page("tasks", () => import("@/sessions/tasks/TasksPage")),
  page("tasks/:id", () => import("@/assessment/tasks/TaskPage")),
  page("tasks/:id/edit", () => import("@/sessions/tasks/TaskEditPage")),
  page("exports", () => import("@/assessment/exports/ExportsPage")),
  page("skill-models", () => import("@/assessment/skill/SkillModelsPage")),
  page("skill-models/:id", () => import("@/assessment/skill/card/ModelCardPage")),
  page("figures", () => import("@/assessment/figures/FiguresPage")),
  page("devices", () => import("@/glove/devices/DevicesPage")),
  page("devices/:id", () => import("@/glove/devices/DevicePage")),
  page("bin", () => import("@/admin/bin/BinPage")),
  { Component: TrainingLayout, children: trainingPages },
  page("status", () => import("@/admin/status/StatusPage")),
  page("audit", () => import("@/admin/audit/AuditPage")),
  page("accounts", () => import("@/people/accounts/AccountsPage")),
];

export const router = createBrowserRouter([
  {
    Component: Root,
    ErrorBoundary: CrashPage,
    HydrateFallback: Waiting,
    children: [
      page("set-up", () => import("@/people/accounts/SetUpPage")),
      page("choose-password", () => import("@/people/accounts/ChoosePasswordPage")),
      page("forgot-password", () => import("@/people/accounts/ForgotPasswordPage")),
      page("demo", () => import("@/people/accounts/DemoPage")),
      {
        Component: SignedIn,
        children: [
          {
            Component: Layout,
            children: [
              page("/", () => import("@/sessions/sessions/SessionsPage")),
              page("sessions/:id", () => import("@/assessment/reports/ReportPage")),
              page("subjects/:id", () => import("@/assessment/progress/ProgressPage")),
              page("practise/:id", () => import("@/sessions/practice/PracticePage")),
              page("api-docs", () => import("@/admin/apidocs/ApiDocsPage")),
              page("my-account", () => import("@/people/accounts/MyAccountPage")),
              { Component: StaffOnly, children: staffPages },
              { path: "*", Component: MissingPage },
            ],
          },
        ],
      },
    ],
  },
]);
