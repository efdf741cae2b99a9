"""What anyone may know about this installation."""

from typing import Literal

from fastapi import APIRouter
from sqlalchemy import select

from app.core.schemas import Output
from app.core.settings import settings
from app.core.web.problems import Problem
from app.core.web.transaction import RequestDb
from app.people.accounts import service as accounts
from surehand import __version__

router = APIRouter(tags=["server"])


class Health(Output):
    status: Literal["ok"] = "ok"
    version: str = __version__


class About(Output):
    version: str = __version__
    simulated: bool
    needs_setup: bool
    sends_mail: bool
    max_video_bytes: int
    max_video_hours: float
    max_video_side: int
    max_recording_bytes: int


@router.get("/health", responses={503: {"model": Problem}})
def read_health(db: RequestDb) -> Health:
    db.execute(select(1))
    return Health()


@router.get("/about")
def read_about(db: RequestDb) -> About:
    return About(
        simulated=settings().demo,
        needs_setup=not accounts.any_exist(db),
        sends_mail=settings().smtp_url is not None,
        max_video_bytes=settings().max_video_size,
        max_video_hours=settings().max_video_hours,
        max_video_side=settings().max_video_side,
        max_recording_bytes=settings().max_recording_size,
    )
