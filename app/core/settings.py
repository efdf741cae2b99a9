"""Settings, from `SUREHAND_*` variables, which child processes inherit."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    AnyUrl,
    ByteSize,
    Field,
    FilePath,
    HttpUrl,
    IPvAnyNetwork,
    UrlConstraints,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from surehand.errors import InputError
from surehand.video import VideoLimits

SmtpUrl = Annotated[AnyUrl, UrlConstraints(allowed_schemes=["smtp", "smtps"], host_required=True)]


def _host_pattern(text: str) -> str:
    if not re.fullmatch(r"\*|(\*\.)?[\w.-]+", text, re.ASCII):
        raise ValueError(f"{text} is not a name like lab.example.org, with no scheme or port")
    return text.lower()


HostPattern = Annotated[str, AfterValidator(_host_pattern)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SUREHAND_", env_ignore_empty=True, hide_input_in_errors=True
    )

    data_dir: Path = user_data_path("surehand")
    cache_dir: Path | None = None
    database_url: str | None = Field(default=None, repr=False)
    broker_url: str | None = Field(default=None, repr=False)
    public_url: HttpUrl | None = None
    mail_from: str | None = Field(default=None, pattern=r"^[^\r\n]+@[^\r\n]+$")
    smtp_url: SmtpUrl | None = Field(default=None, repr=False)
    allowed_hosts: Annotated[tuple[HostPattern, ...], NoDecode] = ()
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode] = ()
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    demo: bool = False
    max_video_size: ByteSize = ByteSize(8 * 10**9)
    max_video_hours: float = Field(default=VideoLimits().hours, gt=0)
    max_video_side: int = Field(default=VideoLimits().long_side, ge=640)
    keep_sound: bool = False
    max_recording_size: ByteSize = ByteSize(200 * 10**6)
    analysis_jobs: int = Field(default=2, ge=1)
    lease_seconds: float = Field(default=30, ge=1)
    stall_seconds: float = Field(default=1800, ge=1)
    teacher_backbone: FilePath | None = None

    @field_validator("allowed_hosts", "trusted_proxies", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().resolve()

    @field_validator("smtp_url")
    @classmethod
    def _with_sender_and_address(cls, url: AnyUrl | None, info: ValidationInfo) -> AnyUrl | None:
        # Whoever sends a request chooses its Host header, so emailed links cannot rest on that.
        if url and not (info.data.get("public_url") and info.data.get("mail_from")):
            raise ValueError("mail also needs SUREHAND_PUBLIC_URL and SUREHAND_MAIL_FROM")
        return url

    @property
    def video_limits(self) -> VideoLimits:
        return VideoLimits(hours=self.max_video_hours, long_side=self.max_video_side)

    def folder(self, name: str) -> Path:
        """A folder inside the data folder, which only its owner may enter."""
        self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self.data_dir / name
        path.mkdir(mode=0o700, exist_ok=True)
        return path


@cache
def settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"SUREHAND_{str(first['loc'][0]).upper()}: {first['msg']}.") from None
