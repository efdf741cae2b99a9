from datetime import datetime
from typing import Annotated
from uuid import UUID

from pydantic import StringConstraints

from app.accounts.models import Role
from app.schemas import Input, Name, Output, Storable

Email = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, to_lower=True, max_length=255, pattern=r"^\s*[^@\s]+@[^@\s]+\s*$"
    ),
    Storable,
]
Secret = Annotated[str, StringConstraints(max_length=1000)]
NewPassword = Annotated[str, StringConstraints(min_length=10, max_length=1000)]


class SignIn(Input):
    email: Email
    password: Secret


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


class AccountOutput(Output):
    id: UUID
    email: str
    name: str
    role: Role
    subject_id: UUID | None
    active: bool
    has_password: bool


class PasswordLink(Output):
    account: AccountOutput
    url: str


class TokenInput(Input):
    name: Name


class TokenOutput(Output):
    id: UUID
    name: str
    created_at: datetime


class NewToken(TokenOutput):
    token: str
