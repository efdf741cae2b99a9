/**
 * What each route shows, and what each change touches. tsc fails until a new route or kind of job
 * is here. In doubt, name a topic: a needless request costs little, and a stale page is wrong.
 */

import type { JobOutput, paths } from "./schema";

export const TOPICS = [
  "accounts",
  "tokens",
  "subjects",
  "tasks",
  "sessions",
  /** Recordings and videos, with their analyses, copies and jobs, and so a session's status. */
  "files",
  "offsets",
  "comments",
  "ratings",
  /** What is worked out across sessions: scores, experts' ranges, curves and training sets. */
  "figures",
  /** Pass marks and sign-offs. */
  "standards",
  "models",
  "devices",
  "cameras",
  /** With imported checkpoints and the teacher. */
  "detectors",
  "refinements",
  /** Pictures taken from videos: frames to review, and a cycle's stills. */
  "review",
  "datasets",
  "pretrainings",
  "comparisons",
  "bin",
  "audit",
  "jobs",
] as const;

export type Topic = (typeof TOPICS)[number];
export type Topics = readonly Topic[];

/** A change of these in one session leaves the routes of any other session as they are. */
export const PER_SESSION: Topics = ["sessions", "files", "offsets", "comments", "ratings"];

type Short<Path> = Path extends `/api/v1${infer Rest}` ? Rest : never;
type Json = { responses: { 200: { content: { "application/json": object | null } } } };
type Verb = "post" | "put" | "patch" | "delete";

/** Those that answer in JSON. Pictures, downloads and event streams are not in the cache. */
export type ReadRoute = {
  [Path in keyof paths]: paths[Path]["get"] extends Json ? Short<Path> : never;
}[keyof paths];

export type WriteRoute = {
  [Path in keyof paths]: {
    [Each in Verb]: paths[Path][Each] extends object ? `${Uppercase<Each>} ${Short<Path>}` : never;
  }[Verb];
}[keyof paths];

/** A session as lists show it. */
const SESSION: Topics = ["subjects", "tasks", "sessions", "files"];
const COHORT: Topics = ["subjects", "tasks", "sessions", "figures"];
/** Attempts as they are judged, and by whom. */
const STANDING: Topics = [...COHORT, "ratings", "standards", "accounts"];

export const SHOWS: Record<ReadRoute, Topics> = {
  "/health": [],
  "/about": [],
  "/me": ["accounts"],
  "/accounts": ["accounts"],
  "/tokens": ["tokens"],
  "/subjects": ["subjects"],
  "/subjects/cohorts": ["subjects"],
  "/subjects/{subject_id}": ["subjects"],

  "/tasks": ["tasks"],
  "/tasks/ready-made": [],
  "/tasks/{task_id}": ["tasks"],
  "/tasks/{task_id}/guide": ["tasks", "files"],
  "/tasks/{task_id}/example/poses": ["tasks", "figures"],
  "/sessions": [...SESSION, "figures"],
  "/sessions/{session_id}": SESSION,
  "/sessions/{session_id}/alignment": ["files", "offsets"],

  "/devices": ["devices", "files"],
  "/devices/{device_id}": ["devices", "files"],
  "/recordings/{recording_id}": ["files", "devices"],
  "/recordings/{recording_id}/preview": ["files", "devices"],
  "/recordings/{recording_id}/signals": ["files"],
  "/recordings/{recording_id}/poses": ["files"],

  "/videos": [...SESSION, "cameras"],
  "/videos/{video_id}": ["files", "cameras"],
  "/videos/{video_id}/timeline": ["files"],
  "/videos/{video_id}/tracks": ["files"],
  "/cameras": ["cameras"],
  "/cameras/{camera_id}/view": ["cameras", "files"],
  "/cameras/{camera_id}/drift": ["cameras", "figures"],
  "/detectors": ["detectors"],
  "/teacher": ["detectors"],
  "/checkpoints": ["detectors"],

  "/refinements": ["refinements", "cameras"],
  "/refinements/{refinement_id}": ["refinements", "cameras"],
  "/cycles/{cycle_id}/stills": ["review"],
  "/cameras/{camera_id}/review": ["review"],
  "/cameras/{camera_id}/review-frames": ["review"],
  "/datasets": ["datasets"],
  "/datasets/{dataset_id}": ["datasets"],
  "/pretrainings": ["pretrainings"],
  "/pretrainings/{pretraining_id}": ["pretrainings"],
  "/comparisons": ["comparisons"],

  "/sessions/{session_id}/report": [
    ...STANDING,
    "files",
    "comments",
    "models",
    "devices",
    "cameras",
  ],
  "/rating-queue": [...SESSION, "ratings"],
  "/tasks/{task_id}/agreement": [...COHORT, "ratings", "accounts"],
  "/tasks/{task_id}/training-data": [...COHORT, "ratings", "devices", "cameras"],
  "/tasks/{task_id}/figures": [...COHORT, "devices"],
  "/tasks/{task_id}/figures/{subject_id}": COHORT,
  "/skill-models": ["models", "tasks", "figures"],
  "/skill-models/{model_id}": ["models", "tasks", "figures"],
  "/dashboard": STANDING,
  "/subjects/{subject_id}/progress": STANDING,
  "/tasks/{task_id}/pass-marks": ["standards", "accounts"],
  "/tasks/{task_id}/pass-mark-options": [...COHORT, "ratings"],
  "/exports/methods": [...COHORT, "ratings", "models", "standards"],

  "/bin": ["bin", "subjects", "tasks"],
  "/audit-events": ["audit"],
  "/audit-events/people": ["audit"],
  "/jobs": ["jobs"],
  "/jobs/{job_id}": ["jobs"],
  "/status": ["jobs"],
};

const MEASURED: Topics = ["files", "figures"];
/** What follows from whose a video is, from their consent, and from what its camera hides. */
const FOOTAGE: Topics = [...MEASURED, "tasks", "cameras", "detectors", "refinements", "review"];
const WITH_JOBS: Topics = [
  ...MEASURED,
  "jobs",
  "models",
  "cameras",
  "detectors",
  "refinements",
  "datasets",
  "pretrainings",
  "comparisons",
];

/** Any of them that touches something touches the audit log too. */
export const TOUCHES: Record<WriteRoute, Topics> = {
  // A fresh page follows most of these.
  "POST /auth/sign-in": [],
  "POST /auth/set-up": [],
  "POST /auth/choose-password": [],
  "POST /auth/forgot-password": [],
  "POST /auth/demo": [],
  "POST /auth/sign-out": [],
  "POST /auth/change-password": ["accounts", "tokens"],
  "POST /accounts": ["accounts"],
  "POST /accounts/invitations": ["accounts"],
  "POST /accounts/{account_id}/password-link": ["accounts"],
  "PUT /accounts/{account_id}": ["accounts"],
  "POST /tokens": ["tokens"],
  "DELETE /tokens/{token_id}": ["tokens"],
  "POST /subjects": ["subjects"],
  "POST /subjects/consent": ["subjects", ...FOOTAGE],
  "PUT /subjects/{subject_id}": ["subjects", "sessions", ...FOOTAGE],
  "POST /roster/preview": [],
  "POST /roster/import": ["subjects", "sessions", "accounts", ...FOOTAGE],

  "POST /tasks": ["tasks"],
  "PUT /tasks/{task_id}": ["tasks", ...MEASURED],
  "PUT /tasks/{task_id}/example": ["tasks"],
  "POST /sessions": ["sessions"],
  "PUT /sessions/{session_id}": ["sessions", ...FOOTAGE],
  "DELETE /sessions/{session_id}": ["sessions", "bin", ...FOOTAGE],
  "POST /sessions/{session_id}/comments": ["comments"],
  "DELETE /comments/{comment_id}": ["comments"],
  "PUT /sessions/{session_id}/alignment": ["offsets"],
  "POST /uploads": [],
  "PATCH /uploads/{upload_id}": [],
  "DELETE /uploads/{upload_id}": [],
  "POST /file-matches": [],

  "POST /devices": ["devices"],
  "PUT /devices/{device_id}": ["devices", ...MEASURED],
  "DELETE /devices/{device_id}": ["devices", ...MEASURED],
  "POST /devices/{device_id}/read-again": ["devices", ...MEASURED],
  "POST /devices/preview": [],
  "POST /devices/match": [],
  "POST /sessions/{session_id}/recordings": MEASURED,
  "POST /sessions/{session_id}/recordings/from-upload": MEASURED,
  "PUT /recordings/{recording_id}/device": MEASURED,
  "PUT /recordings/{recording_id}/repetitions": MEASURED,
  "DELETE /recordings/{recording_id}": ["bin", ...MEASURED],

  "POST /sessions/{session_id}/videos": MEASURED,
  "POST /sessions/{session_id}/videos/from-upload": MEASURED,
  "PUT /videos/{video_id}/hands": MEASURED,
  "PUT /videos/{video_id}/corrections": MEASURED,
  "PUT /videos/{video_id}/camera": FOOTAGE,
  "DELETE /videos/{video_id}": ["bin", ...FOOTAGE],
  "POST /videos/{video_id}/annotated": ["files"],
  "POST /cameras": ["cameras"],
  "PUT /cameras/{camera_id}/view": FOOTAGE,
  "PUT /cameras/{camera_id}/detector": ["cameras", ...MEASURED],
  "POST /cameras/{camera_id}/rollback": ["cameras", ...MEASURED],
  "PUT /teacher/backbone": ["detectors"],
  "POST /checkpoints": ["detectors"],
  "DELETE /checkpoints/{checkpoint_id}": ["detectors"],

  "POST /refinements": ["refinements"],
  "POST /refinements/{refinement_id}/pause": ["refinements"],
  "POST /refinements/{refinement_id}/resume": ["refinements"],
  "POST /refinements/{refinement_id}/cancel": ["refinements"],
  "POST /refinements/{refinement_id}/cycles": ["refinements"],
  "PUT /review-frames/{frame_id}/boxes": ["review"],
  "POST /review-frames/{frame_id}/skip": ["review"],
  "POST /datasets": ["datasets"],
  "DELETE /datasets/{dataset_id}": ["datasets", "pretrainings", "comparisons"],
  "POST /pretrainings": ["pretrainings"],
  "POST /comparisons": ["comparisons"],
  "DELETE /comparisons/{comparison_id}": ["comparisons"],

  "PUT /sessions/{session_id}/rating": ["ratings", "figures"],
  "DELETE /sessions/{session_id}/rating": ["ratings", "figures"],
  "POST /skill-models": ["models"],
  "POST /skill-models/{model_id}/activate": ["models", "figures"],
  "POST /skill-models/{model_id}/deactivate": ["models", "figures"],
  "POST /tasks/{task_id}/pass-marks": ["standards"],
  "POST /subjects/{subject_id}/sign-offs/{task_id}": ["standards"],
  "DELETE /subjects/{subject_id}/sign-offs/{task_id}": ["standards"],

  "POST /bin/{item_id}/restore": ["sessions", "bin", ...FOOTAGE],
  "DELETE /bin/{item_id}": ["sessions", "bin", ...FOOTAGE],
  "POST /subjects/{subject_id}/erase": TOPICS,
  "POST /jobs/{job_id}/retry": WITH_JOBS,
  "POST /jobs/{job_id}/cancel": WITH_JOBS,
};

/** Where a job's state is shown, and what else it has changed once it ends. */
export const JOBS: Record<JobOutput["kind"], { state: Topics; result: Topics }> = {
  read_recording: { state: ["files"], result: ["figures"] },
  assess_session: { state: ["files"], result: ["figures"] },
  // The last tracking with a camera's next detector completes the switch.
  track_video: { state: ["files"], result: ["figures", "cameras"] },
  copy_video: { state: ["files"], result: ["review"] },
  annotate_video: { state: ["files"], result: [] },
  // A task's first model is activated at once.
  train_model: { state: ["models"], result: ["figures", "audit"] },
  score_task: { state: [], result: ["figures"] },
  refine_cycle: { state: ["refinements"], result: ["detectors", "review"] },
  build_dataset: { state: ["datasets"], result: [] },
  import_checkpoint: { state: ["detectors"], result: [] },
  pretrain_detector: { state: ["pretrainings"], result: ["detectors"] },
  compare_detectors: { state: ["comparisons"], result: [] },
  fill_demo: { state: [], result: TOPICS },
};
