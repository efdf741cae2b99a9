"""Who may call each route. A new route goes on one line here, under its function's name.

Unless it only reads, it also needs a request that succeeds, in `access_requests.py`. If its path
has a new kind of id, `tests/support/records.py` needs a property of that name.
"""

LET_IN = object()
CALLERS = ("nobody", "another trainee", "the trainee", "an educator", "an admin")

# What each caller gets when the record is the trainee's.
ANYONE = (LET_IN, LET_IN, LET_IN, LET_IN, LET_IN)
FIRST_COMER = (LET_IN, 401, 401, 401, 401)
SIGNED_IN = (401, LET_IN, LET_IN, LET_IN, LET_IN)
OWNER_AND_STAFF = (401, 404, LET_IN, LET_IN, LET_IN)
OWNER_ALONE = (401, 404, LET_IN, 404, 404)
STAFF = (401, 403, 403, LET_IN, LET_IN)
ADMINS = (401, 403, 403, 403, LET_IN)

_ROUTES = {
    ANYONE: """
        read_health read_about
        sign_in choose_password forgot_password enter_demo
    """,
    FIRST_COMER: """
        set_up
    """,
    SIGNED_IN: """
        read_me change_password sign_out list_tokens create_token begin_upload
        list_tasks read_task read_example_poses play_example_clip read_guide
        list_subjects list_sessions list_videos list_jobs watch_jobs
    """,
    OWNER_AND_STAFF: """
        read_subject read_progress export_summary
        read_session read_report watch_session read_job retry_job
        send_recording attach_recording read_recording download_recording read_signals read_poses
        send_video attach_video read_video play_video read_tracks download_tracks read_timeline
        read_thumbnail read_thumbnails annotate_video download_annotated read_alignment
    """,
    (401, 403, LET_IN, LET_IN, LET_IN): """
        create_session
    """,
    OWNER_ALONE: """
        revoke_token read_upload_offset continue_upload abandon_upload
    """,
    STAFF: """
        list_accounts create_account invite_subjects create_password_link change_account
        list_audit_events list_audited_people list_bin restore_item cancel_job
        list_cohorts create_subject record_consent change_subject
        preview_roster import_roster export_roster_csv export_roster_xlsx match_files
        create_task list_ready_made_tasks change_task choose_example
        change_session delete_session add_comment delete_comment
        list_devices create_device read_device change_device delete_device
        read_recordings_again preview_file match_file
        delete_recording preview_recording choose_device edit_repetitions
        delete_video swap_hands correct_video move_video set_offset
        list_rating_queue rate_session withdraw_rating read_agreement
        read_dashboard list_pass_marks set_pass_mark read_pass_mark_options
        sign_off withdraw_sign_off
        read_training_data read_figures read_trainee_figures
        list_skill_models train_skill_model read_skill_model activate_skill_model
        deactivate_skill_model read_camera_view set_camera_view
        list_cameras create_camera activate_detector roll_back_detector read_drift
        read_teacher list_detectors download_weights
        list_refinements start_refinement read_refinement list_stills read_still_picture
        pause_refinement resume_refinement cancel_refinement continue_refinement
        read_review_summary list_review_frames read_review_picture correct_frame skip_frame
        list_datasets create_dataset read_dataset delete_dataset export_dataset
        read_dataset_sample preview_gloves
        list_checkpoints import_checkpoint dismiss_checkpoint
        list_pretrainings start_pretraining read_pretraining
        list_comparisons start_comparison delete_comparison
        export_summaries export_research_csv export_research_xlsx export_dictionary read_methods
    """,
    ADMINS: """
        download_video read_original_frame read_status supply_backbone destroy_item erase_subject
    """,
}
RULES = {name: rule for rule, names in _ROUTES.items() for name in names.split()}
