"""Create the first tables."""

from datetime import UTC, datetime
from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "audit_event",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("actor_id", sa.Uuid(), nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("target_id", sa.Uuid(), nullable=False),
        sa.Column("former_subject_id", sa.Uuid(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_audit_event"),
    )
    op.create_index("ix_audit_event_target_id", "audit_event", ["target_id"])

    op.create_table(
        "comparison",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("detectors", sa.JSON(), nullable=False),
        sa.Column("datasets", sa.JSON(), nullable=False),
        sa.Column("scores", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_comparison"),
    )
    op.create_table(
        "creation",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("request_hash", sa.Uuid(), nullable=False),
        sa.Column("created_id", sa.Uuid(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_creation"),
    )
    op.create_table(
        "device",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("reading", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_device"),
        sa.UniqueConstraint("name", name="uq_device_name"),
    )
    op.create_table(
        "stored_file",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("owner_id", sa.Uuid(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("sha256", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_stored_file"),
    )
    op.create_index("ix_stored_file_owner_id", "stored_file", ["owner_id"])
    op.create_index("ix_stored_file_sha256", "stored_file", ["sha256"])

    op.create_table(
        "subject",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("email", sa.String(), nullable=False),
        sa.Column("pseudonym", sa.String(), nullable=False),
        sa.Column("handedness", sa.String(), nullable=False),
        sa.Column("cohort", sa.String(), nullable=False),
        sa.Column("level", sa.String(), nullable=True),
        sa.Column("consent_training", sa.Boolean(), nullable=False),
        sa.Column("consent_research", sa.Boolean(), nullable=False),
        sa.Column("consent_example", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_subject"),
        sa.UniqueConstraint("code", name="uq_subject_code"),
        sa.UniqueConstraint("pseudonym", name="uq_subject_pseudonym"),
    )
    op.create_index("ix_subject_cohort", "subject", ["cohort"])

    op.create_table(
        "task",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("description", sa.String(), nullable=False),
        sa.Column("camera_advice", sa.String(), nullable=False),
        sa.Column("double_rating_share", sa.Double(), nullable=False),
        sa.Column("example_session_id", sa.Uuid(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_task"),
        sa.UniqueConstraint("name", name="uq_task_name"),
    )
    op.create_table(
        "account",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("email", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("password_hash", sa.String(), nullable=True),
        sa.Column("subject_id", sa.Uuid(), nullable=True),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["subject_id"], ["subject.id"], name="fk_account_subject_id"),
        sa.PrimaryKeyConstraint("id", name="pk_account"),
        sa.UniqueConstraint("email", name="uq_account_email"),
        sa.UniqueConstraint("subject_id", name="uq_account_subject_id"),
    )
    op.create_table(
        "dataset",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("origin", sa.JSON(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=True),
        sa.Column("bundle_id", sa.Uuid(), nullable=True),
        sa.Column("samples_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["bundle_id"], ["stored_file.id"], name="fk_dataset_bundle_id"),
        sa.ForeignKeyConstraint(["samples_id"], ["stored_file.id"], name="fk_dataset_samples_id"),
        sa.PrimaryKeyConstraint("id", name="pk_dataset"),
    )
    op.create_index("ix_dataset_bundle_id", "dataset", ["bundle_id"])
    op.create_index("ix_dataset_samples_id", "dataset", ["samples_id"])

    detector = op.create_table(
        "detector",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("weights_id", sa.Uuid(), nullable=True),
        sa.Column("learnt_from_erased", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["weights_id"], ["stored_file.id"], name="fk_detector_weights_id"),
        sa.PrimaryKeyConstraint("id", name="pk_detector"),
    )
    op.create_index("ix_detector_weights_id", "detector", ["weights_id"])

    op.create_table(
        "rubric",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("task_id", sa.Uuid(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["task_id"], ["task.id"], name="fk_rubric_task_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_rubric"),
        sa.UniqueConstraint("task_id", "version", name="uq_rubric_task_id_version"),
    )
    op.create_index("ix_rubric_task_id", "rubric", ["task_id"])

    op.create_table(
        "session",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("subject_id", sa.Uuid(), nullable=False),
        sa.Column("task_id", sa.Uuid(), nullable=False),
        sa.Column("performed_on", sa.Date(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("level", sa.String(), nullable=True),
        sa.Column("self_recorded", sa.Boolean(), nullable=False),
        sa.Column("lot", sa.Double(), nullable=False),
        sa.Column("binned_at", sa.DateTime(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["subject_id"], ["subject.id"], name="fk_session_subject_id"),
        sa.ForeignKeyConstraint(["task_id"], ["task.id"], name="fk_session_task_id"),
        sa.PrimaryKeyConstraint("id", name="pk_session"),
    )
    op.create_index("ix_session_lot", "session", ["lot"])
    op.create_index("ix_session_performed_on", "session", ["performed_on"])
    op.create_index("ix_session_subject_id", "session", ["subject_id"])
    op.create_index("ix_session_task_id", "session", ["task_id"])

    op.create_table(
        "skill_model",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("task_id", sa.Uuid(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("recipe", sa.String(), nullable=False),
        sa.Column("target", sa.String(), nullable=False),
        sa.Column("layout", sa.String(), nullable=True),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("learnt_from_erased", sa.Boolean(), nullable=False),
        sa.Column("card", sa.JSON(), nullable=True),
        sa.Column("fitted", sa.JSON(), nullable=True),
        sa.Column("assessment_ids", sa.JSON(), nullable=True),
        sa.ForeignKeyConstraint(["task_id"], ["task.id"], name="fk_skill_model_task_id"),
        sa.PrimaryKeyConstraint("id", name="pk_skill_model"),
        sa.UniqueConstraint("task_id", "version", name="uq_skill_model_task_id_version"),
    )
    op.create_index("ix_skill_model_task_id", "skill_model", ["task_id"])

    op.create_table(
        "assessment",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("session_id", sa.Uuid(), nullable=False),
        sa.Column("recording_analysis_ids", sa.JSON(), nullable=False),
        sa.Column("left_handed", sa.Boolean(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.Column("layout", sa.String(), nullable=False),
        sa.Column("metrics", sa.JSON(), nullable=False),
        sa.Column("values", sa.JSON(), nullable=False),
        sa.Column("unscorable", sa.String(), nullable=True),
        sa.Column("code_version", sa.String(), nullable=False),
        sa.Column("current", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_id"], ["session.id"], name="fk_assessment_session_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_assessment"),
    )
    op.create_index("ix_assessment_session_id", "assessment", ["session_id"])

    camera = op.create_table(
        "camera",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("detector_id", sa.Uuid(), nullable=False),
        sa.Column("next_detector_id", sa.Uuid(), nullable=True),
        sa.Column("previous_detector_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["detector_id"], ["detector.id"], name="fk_camera_detector_id"),
        sa.ForeignKeyConstraint(
            ["next_detector_id"], ["detector.id"], name="fk_camera_next_detector_id"
        ),
        sa.ForeignKeyConstraint(
            ["previous_detector_id"], ["detector.id"], name="fk_camera_previous_detector_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_camera"),
        sa.UniqueConstraint("name", name="uq_camera_name"),
    )
    op.create_index("ix_camera_detector_id", "camera", ["detector_id"])
    op.create_index("ix_camera_next_detector_id", "camera", ["next_detector_id"])
    op.create_index("ix_camera_previous_detector_id", "camera", ["previous_detector_id"])

    op.create_table(
        "checkpoint",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("upload_id", sa.Uuid(), nullable=False),
        sa.Column("detector_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["detector_id"], ["detector.id"], name="fk_checkpoint_detector_id"),
        sa.PrimaryKeyConstraint("id", name="pk_checkpoint"),
    )
    op.create_index("ix_checkpoint_detector_id", "checkpoint", ["detector_id"])

    op.create_table(
        "credential",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("account_id", sa.Uuid(), nullable=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("secret_hash", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_credential_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_credential"),
        sa.UniqueConstraint("secret_hash", name="uq_credential_secret_hash"),
    )
    op.create_index("ix_credential_account_id", "credential", ["account_id"])

    op.create_table(
        "job",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("target_id", sa.Uuid(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("session_id", sa.Uuid(), nullable=True),
        sa.Column("queue", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("interruptions", sa.Integer(), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("error", sa.String(), nullable=True),
        sa.Column("queued_at", sa.DateTime(), nullable=False),
        sa.Column("deadline", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_id"], ["session.id"], name="fk_job_session_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_job"),
        sa.UniqueConstraint("target_id", "kind", "variant", name="uq_job_target_id_kind_variant"),
    )
    op.create_index("ix_job_session_id", "job", ["session_id"])
    op.create_index("ix_job_state_queue_queued_at", "job", ["state", "queue", "queued_at"])
    op.create_index("ix_job_updated_at", "job", ["updated_at"])

    op.create_table(
        "pass_mark",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("task_id", sa.Uuid(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("measure", sa.String(), nullable=False),
        sa.Column("basis", sa.String(), nullable=False),
        sa.Column("cutoff", sa.Double(), nullable=False),
        sa.Column("method", sa.String(), nullable=False),
        sa.Column("evidence", sa.JSON(), nullable=True),
        sa.Column("set_by_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(["set_by_id"], ["account.id"], name="fk_pass_mark_set_by_id"),
        sa.ForeignKeyConstraint(
            ["task_id"], ["task.id"], name="fk_pass_mark_task_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_pass_mark"),
        sa.UniqueConstraint("task_id", "version", name="uq_pass_mark_task_id_version"),
    )
    op.create_index("ix_pass_mark_set_by_id", "pass_mark", ["set_by_id"])
    op.create_index("ix_pass_mark_task_id", "pass_mark", ["task_id"])

    op.create_table(
        "pretraining",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("datasets", sa.JSON(), nullable=False),
        sa.Column("plan", sa.JSON(), nullable=False),
        sa.Column("base_detector_id", sa.Uuid(), nullable=True),
        sa.Column("detector_id", sa.Uuid(), nullable=True),
        sa.Column("report", sa.JSON(), nullable=True),
        sa.ForeignKeyConstraint(
            ["base_detector_id"], ["detector.id"], name="fk_pretraining_base_detector_id"
        ),
        sa.ForeignKeyConstraint(
            ["detector_id"], ["detector.id"], name="fk_pretraining_detector_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_pretraining"),
    )
    op.create_index("ix_pretraining_base_detector_id", "pretraining", ["base_detector_id"])
    op.create_index("ix_pretraining_detector_id", "pretraining", ["detector_id"])

    op.create_table(
        "rating",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("session_id", sa.Uuid(), nullable=False),
        sa.Column("rater_id", sa.Uuid(), nullable=False),
        sa.Column("rubric_id", sa.Uuid(), nullable=False),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("checklist", sa.JSON(), nullable=False),
        sa.Column("critical_errors", sa.JSON(), nullable=False),
        sa.Column("blind", sa.Boolean(), nullable=False),
        sa.Column("scale", sa.String(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("failed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["rater_id"], ["account.id"], name="fk_rating_rater_id"),
        sa.ForeignKeyConstraint(["rubric_id"], ["rubric.id"], name="fk_rating_rubric_id"),
        sa.ForeignKeyConstraint(
            ["session_id"], ["session.id"], name="fk_rating_session_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_rating"),
        sa.UniqueConstraint("session_id", "rater_id", name="uq_rating_session_id_rater_id"),
    )
    op.create_index("ix_rating_rater_id", "rating", ["rater_id"])
    op.create_index("ix_rating_rubric_id", "rating", ["rubric_id"])
    op.create_index("ix_rating_session_id", "rating", ["session_id"])

    op.create_table(
        "recording",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("device_name", sa.String(), nullable=True),
        sa.Column("device", sa.JSON(), nullable=True),
        sa.Column("session_id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("original_id", sa.Uuid(), nullable=False),
        sa.Column("binned_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["original_id"], ["stored_file.id"], name="fk_recording_original_id"
        ),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], name="fk_recording_session_id"),
        sa.PrimaryKeyConstraint("id", name="pk_recording"),
    )
    op.create_index("ix_recording_original_id", "recording", ["original_id"])
    op.create_index("ix_recording_session_id", "recording", ["session_id"])

    op.create_table(
        "sign_off",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("subject_id", sa.Uuid(), nullable=False),
        sa.Column("task_id", sa.Uuid(), nullable=False),
        sa.Column("signed_by_id", sa.Uuid(), nullable=False),
        sa.Column("pass_mark_version", sa.Integer(), nullable=True),
        sa.Column("note", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["signed_by_id"], ["account.id"], name="fk_sign_off_signed_by_id"),
        sa.ForeignKeyConstraint(
            ["subject_id"], ["subject.id"], name="fk_sign_off_subject_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["task_id"], ["task.id"], name="fk_sign_off_task_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_sign_off"),
        sa.UniqueConstraint("subject_id", "task_id", name="uq_sign_off_subject_id_task_id"),
    )
    op.create_index("ix_sign_off_signed_by_id", "sign_off", ["signed_by_id"])
    op.create_index("ix_sign_off_subject_id", "sign_off", ["subject_id"])
    op.create_index("ix_sign_off_task_id", "sign_off", ["task_id"])

    op.create_table(
        "upload",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("account_id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name="fk_upload_account_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_upload"),
    )
    op.create_index("ix_upload_account_id", "upload", ["account_id"])

    op.create_table(
        "recording_analysis",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("recording_id", sa.Uuid(), nullable=False),
        sa.Column("device", sa.JSON(), nullable=True),
        sa.Column("signals_id", sa.Uuid(), nullable=False),
        sa.Column("reading", sa.JSON(), nullable=False),
        sa.Column("repetitions", sa.JSON(), nullable=False),
        sa.Column("edited", sa.Boolean(), nullable=False),
        sa.Column("code_version", sa.String(), nullable=False),
        sa.Column("current", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["recording_id"],
            ["recording.id"],
            name="fk_recording_analysis_recording_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["signals_id"], ["stored_file.id"], name="fk_recording_analysis_signals_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_recording_analysis"),
    )
    op.create_index("ix_recording_analysis_recording_id", "recording_analysis", ["recording_id"])
    op.create_index("ix_recording_analysis_signals_id", "recording_analysis", ["signals_id"])

    op.create_table(
        "refinement",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("camera_id", sa.Uuid(), nullable=False),
        sa.Column("base_detector_id", sa.Uuid(), nullable=False),
        sa.Column("recipe", sa.String(), nullable=False),
        sa.Column("filters", sa.String(), nullable=False),
        sa.Column("planned_cycles", sa.Integer(), nullable=False),
        sa.Column("stops_early", sa.Boolean(), nullable=False),
        sa.Column("pausing", sa.Boolean(), nullable=False),
        sa.Column("video_ids", sa.JSON(), nullable=False),
        sa.Column("review_frame_ids", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["base_detector_id"], ["detector.id"], name="fk_refinement_base_detector_id"
        ),
        sa.ForeignKeyConstraint(["camera_id"], ["camera.id"], name="fk_refinement_camera_id"),
        sa.PrimaryKeyConstraint("id", name="pk_refinement"),
    )
    op.create_index("ix_refinement_base_detector_id", "refinement", ["base_detector_id"])
    op.create_index("ix_refinement_camera_id", "refinement", ["camera_id"])

    op.create_table(
        "score",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("assessment_id", sa.Uuid(), nullable=False),
        sa.Column("model_id", sa.Uuid(), nullable=False),
        sa.Column("result", sa.JSON(), nullable=False),
        sa.Column("value", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["assessment_id"], ["assessment.id"], name="fk_score_assessment_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["model_id"], ["skill_model.id"], name="fk_score_model_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_score"),
        sa.UniqueConstraint("assessment_id", "model_id", name="uq_score_assessment_id_model_id"),
    )
    op.create_index("ix_score_assessment_id", "score", ["assessment_id"])
    op.create_index("ix_score_model_id", "score", ["model_id"])

    op.create_table(
        "video",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("camera_id", sa.Uuid(), nullable=False),
        sa.Column("playback_id", sa.Uuid(), nullable=True),
        sa.Column("hands_swapped", sa.Boolean(), nullable=False),
        sa.Column("session_id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("original_id", sa.Uuid(), nullable=False),
        sa.Column("binned_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["camera_id"], ["camera.id"], name="fk_video_camera_id"),
        sa.ForeignKeyConstraint(["original_id"], ["stored_file.id"], name="fk_video_original_id"),
        sa.ForeignKeyConstraint(["playback_id"], ["stored_file.id"], name="fk_video_playback_id"),
        sa.ForeignKeyConstraint(["session_id"], ["session.id"], name="fk_video_session_id"),
        sa.PrimaryKeyConstraint("id", name="pk_video"),
    )
    op.create_index("ix_video_camera_id", "video", ["camera_id"])
    op.create_index("ix_video_created_at", "video", ["created_at"])
    op.create_index("ix_video_original_id", "video", ["original_id"])
    op.create_index("ix_video_playback_id", "video", ["playback_id"])
    op.create_index("ix_video_session_id", "video", ["session_id"])

    op.create_table(
        "comment",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("session_id", sa.Uuid(), nullable=False),
        sa.Column("author_id", sa.Uuid(), nullable=False),
        sa.Column("video_id", sa.Uuid(), nullable=True),
        sa.Column("time_s", sa.Double(), nullable=True),
        sa.Column("text", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["author_id"], ["account.id"], name="fk_comment_author_id"),
        sa.ForeignKeyConstraint(
            ["session_id"], ["session.id"], name="fk_comment_session_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["video_id"], ["video.id"], name="fk_comment_video_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_comment"),
    )
    op.create_index("ix_comment_author_id", "comment", ["author_id"])
    op.create_index("ix_comment_session_id", "comment", ["session_id"])
    op.create_index("ix_comment_video_id", "comment", ["video_id"])

    op.create_table(
        "cycle",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("refinement_id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("stage", sa.String(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("outcome", sa.JSON(), nullable=True),
        sa.Column("detector_id", sa.Uuid(), nullable=True),
        sa.ForeignKeyConstraint(["detector_id"], ["detector.id"], name="fk_cycle_detector_id"),
        sa.ForeignKeyConstraint(
            ["refinement_id"], ["refinement.id"], name="fk_cycle_refinement_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_cycle"),
        sa.UniqueConstraint("refinement_id", "number", name="uq_cycle_refinement_id_number"),
    )
    op.create_index("ix_cycle_detector_id", "cycle", ["detector_id"])
    op.create_index("ix_cycle_refinement_id", "cycle", ["refinement_id"])

    op.create_table(
        "review_frame",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("use", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("boxes", sa.JSON(), nullable=False),
        sa.Column("reviewed_at", sa.DateTime(), nullable=True),
        sa.Column("video_id", sa.Uuid(), nullable=False),
        sa.Column("time_s", sa.Double(), nullable=False),
        sa.Column("picture_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["stored_file.id"], name="fk_review_frame_picture_id"
        ),
        sa.ForeignKeyConstraint(
            ["video_id"], ["video.id"], name="fk_review_frame_video_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_review_frame"),
    )
    op.create_index("ix_review_frame_picture_id", "review_frame", ["picture_id"])
    op.create_index("ix_review_frame_video_id", "review_frame", ["video_id"])

    op.create_table(
        "tracking",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("video_id", sa.Uuid(), nullable=False),
        sa.Column("detector_id", sa.Uuid(), nullable=False),
        sa.Column("left_handed", sa.Boolean(), nullable=False),
        sa.Column("hands_swapped", sa.Boolean(), nullable=False),
        sa.Column("metric_version", sa.Integer(), nullable=False),
        sa.Column("result", sa.JSON(), nullable=False),
        sa.Column("values", sa.JSON(), nullable=False),
        sa.Column("tracks_id", sa.Uuid(), nullable=False),
        sa.Column("code_version", sa.String(), nullable=False),
        sa.Column("current", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["detector_id"], ["detector.id"], name="fk_tracking_detector_id"),
        sa.ForeignKeyConstraint(["tracks_id"], ["stored_file.id"], name="fk_tracking_tracks_id"),
        sa.ForeignKeyConstraint(
            ["video_id"], ["video.id"], name="fk_tracking_video_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_tracking"),
    )
    op.create_index("ix_tracking_detector_id", "tracking", ["detector_id"])
    op.create_index("ix_tracking_tracks_id", "tracking", ["tracks_id"])
    op.create_index("ix_tracking_video_id", "tracking", ["video_id"])

    op.create_table(
        "cycle_still",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("cycle_id", sa.Uuid(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("boxes", sa.JSON(), nullable=False),
        sa.Column("video_id", sa.Uuid(), nullable=False),
        sa.Column("time_s", sa.Double(), nullable=False),
        sa.Column("picture_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(
            ["cycle_id"], ["cycle.id"], name="fk_cycle_still_cycle_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["picture_id"], ["stored_file.id"], name="fk_cycle_still_picture_id"
        ),
        sa.ForeignKeyConstraint(
            ["video_id"], ["video.id"], name="fk_cycle_still_video_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_cycle_still"),
    )
    op.create_index("ix_cycle_still_cycle_id", "cycle_still", ["cycle_id"])
    op.create_index("ix_cycle_still_picture_id", "cycle_still", ["picture_id"])
    op.create_index("ix_cycle_still_video_id", "cycle_still", ["video_id"])

    made = {"created_at": datetime.now(UTC).replace(tzinfo=None)}
    starter_id = UUID("00000000-0000-4000-8000-000000000001")
    camera_id = UUID("00000000-0000-4000-8000-000000000002")
    op.bulk_insert(
        detector, [made | {"id": starter_id, "name": "Starter", "learnt_from_erased": False}]
    )
    op.bulk_insert(
        camera, [made | {"id": camera_id, "name": "Main camera", "detector_id": starter_id}]
    )
