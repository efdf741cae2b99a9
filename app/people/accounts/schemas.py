from datetime import datetime
from typing import Annotated
from uuid import UUID

from pydantic import Field, StringConstraints

from app.core.schemas import Edit, Email, Input, Name, Output
from app.people.models import Role

Secret = Annotated[str, StringConstraints(max_length=1000)]
NewPassword = Annotated[str, StringConstraints(min_length=10, max_length=1000)]


class SignIn(Input):
    email: Email
    password: Secret


class ForgottenPassword(Input):
    email: Email


class LinkSecret(Input):
    secret: Secret


class SetUp(LinkSecret):
    name: Name
    email: Email
    password: NewPassword


class PasswordChoice(LinkSecret):
    password: NewPassword


class PasswordChange(Input):
    current_password: Secret
    password: NewPassword


class AccountInput(Input):
    email: Email
    name: Name
    role: Role
    subject_id: UUID | None = None
    active: bool = True


class AccountEdit(AccountInput, Edit):
    pass


class AccountOutput(Output):
    id: UUID
    revision: int
    email: str
    name: str
    role: Role
    subject_id: UUID | None
    active: bool
    has_password: bool


class PasswordLink(Output):
    account: AccountOutput
    url: str
    emailed: bool = Field(False, description="The mail server took it. If not, pass the link on")
    mail_error: str | None = Field(None, description="Why not, if mail is set up")


class InvitationsInput(Input):
    subject_ids: list[UUID] = Field(min_length=1, max_length=500)


class Invitation(Output):
    subject_id: UUID
    link: PasswordLink | None
    reason: str | None = Field(description="Why no account was made")


class TokenInput(Input):
    name: Name


class TokenOutput(Output):
    id: UUID
    name: str
    created_at: datetime


class NewToken(TokenOutput):
    token: str
