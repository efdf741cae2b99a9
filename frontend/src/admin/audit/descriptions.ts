import type { AuditEventOutput } from "@/core/api/schema";

/** What follows the actor's name, by the event's action. `{}` stands for its target. */
const DEEDS: Record<string, string> = {
  "account.signed_in": "signed in",
  "account.signed_out": "signed out",
  "account.sign_in_failed": "failed to sign in to {}",
  "account.token_made": "made an API token",
  "account.token_revoked": "revoked an API token",
  "account.password_set": "chose a new password",
  "account.password_forgotten": "asked by email for a new password for {}",
  "account.password_link_made": "made a password link for {}",
  "account.made_admin": "made {} an admin's",
  "account.made_educator": "made {} an educator's",
  "account.made_trainee": "made {} a trainee's",
  "account.imported_roster": "imported a roster",
  "account.exported_roster": "exported the roster",
  "account.exported_research": "exported research data",
  "account.exported_summaries": "exported the summaries of a group",
  "subject.summary_exported": "exported the summary of {}",
  "subject.consent_training_given": "recorded that {} consents to training models",
  "subject.consent_training_ended": "recorded that {} no longer consents to training models",
  "subject.consent_research_given": "recorded that {} consents to research",
  "subject.consent_research_ended": "recorded that {} no longer consents to research",
  "subject.consent_example_given": "recorded that {} consents to being an example",
  "subject.consent_example_ended": "recorded that {} no longer consents to being an example",
  "subject.sign_off_withdrawn": "withdrew a sign-off of {}",
  "subject.erased": "erased a subject",
  "session.moved": "moved {} to another subject or task",
  "session.rating_withdrawn": "withdrew their rating of {}",
  "session.hands_swapped": "swapped the hands in a video of {}",
  "session.offset_changed": "changed how the files of {} line up in time",
  "session.video_corrected": "corrected a video of {}",
  "session.deleted": "put {} in the bin",
  "recording.deleted": "put {} in the bin",
  "video.deleted": "put {} in the bin",
  "recording.repetitions_edited": "edited the repetitions of {}",
  "recording.original_downloaded": "downloaded {}",
  "video.original_downloaded": "downloaded the original of {}",
  "video.tracks_downloaded": "downloaded the hand tracks of {}",
  "video.annotated_downloaded": "downloaded the annotated copy of {}",
  "video.unmasked_frame_seen": "looked at an unmasked frame of {}",
  "video.camera_changed": "moved {} to another camera set-up",
  "camera.masks_changed": "changed the masks of {}",
  "camera.scale_changed": "changed the scale of {}",
  "device.recordings_read_again": "had the recordings of {} read again",
  "task.example_chosen": "changed the example of {}",
  "camera.detector_activated": "changed the detector of {}",
  "review_frame.corrected": "corrected a frame in review",
  "stored_file.teacher_backbone_supplied": "supplied the teacher's backbone",
};

/** The words before a target's name. */
const TITLES: Record<string, string> = {
  account: "the account of",
  subject: "subject",
  camera: "the camera set-up",
  pretraining: "the pre-training",
  refinement: "a refinement for",
};

const inWords = (name: string) => name.replaceAll("_", " ");

/** The sentence before and after the target's name, which is a link. */
export function sentenceOf({ action, actor, target, target_id }: AuditEventOutput) {
  const [table = "", verb = ""] = action.split(".");
  const [before, after] = (DEEDS[action] ?? `${inWords(verb)} {}`).split("{}");
  const opening = `${actor?.name ?? "Someone"} ${before}`;
  if (after === undefined) return { before: opening, target: null, after: "." };
  const title = TITLES[table] ?? `the ${inWords(table)}`;
  const nameless = `${table === "account" ? "an" : "a"} ${inWords(table)}`;
  const naming = target ? `${title} ` : target_id ? nameless : "an address that has no account";
  return { before: opening + naming, target, after: `${after}.` };
}
