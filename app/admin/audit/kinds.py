"""The kinds by which people look for an event."""

from typing import Literal

from sqlalchemy import ColumnElement, case, or_

from app.core.audit.models import AuditEvent

AuditKind = Literal["sign_ins", "accounts", "exports", "measuring", "records"]

_SIGN_INS = ("signed_in", "signed_out", "sign_in_failed", "token_made", "token_revoked")
_MEASURING = (
    *("camera", "checkpoint", "dataset", "detector", "device", "pretraining"),
    *("refinement", "review_frame", "skill_model", "stored_file"),
)


def kind_of_event() -> ColumnElement[AuditKind]:
    action = AuditEvent.action
    return case(
        (action.in_([f"account.{verb}" for verb in _SIGN_INS]), "sign_ins"),
        (action.contains("exported") | action.contains("downloaded"), "exports"),
        (action == "video.unmasked_frame_seen", "exports"),
        (action == "account.imported_roster", "records"),
        (action.startswith("account."), "accounts"),
        (or_(*(action.startswith(f"{table}.") for table in _MEASURING)), "measuring"),
        else_="records",
    )
