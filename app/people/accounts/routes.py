from uuid import UUID

from fastapi import APIRouter, Request
from sqlalchemy import Select, select

from app.core.audit import service as audit
from app.core.database import transaction
from app.core.queries import check_revision, find
from app.core.web.paging import Page, Pager
from app.core.web.transaction import RequestDb
from app.people import credentials
from app.people.accounts import invitations, service
from app.people.accounts.schemas import (
    AccountEdit,
    AccountInput,
    AccountOutput,
    Invitation,
    InvitationsInput,
    NewToken,
    PasswordLink,
    TokenInput,
    TokenOutput,
)
from app.people.callers import Caller, Staff
from app.people.models import Account, Credential

router = APIRouter(tags=["accounts"])


@router.get("/me")
def read_me(caller: Caller) -> AccountOutput:
    return AccountOutput.model_validate(caller)


@router.get("/accounts")
def list_accounts(
    caller: Staff, pager: Pager, subject_id: UUID | None = None
) -> Page[AccountOutput]:
    query = service.managed_by(caller).order_by(Account.name)
    if subject_id:
        query = query.where(Account.subject_id == subject_id)
    return pager.page(query, AccountOutput)


# A link is emailed only once it is stored, and the reply says how that went. So the routes that
# make links commit a transaction of their own before they answer.


@router.post("/accounts", status_code=201)
def create_account(caller: Staff, request: Request, form: AccountInput) -> PasswordLink:
    """The reply holds a one-time link, with which the account's owner chooses a password."""
    with transaction() as db:
        account = service.create(db, form, by=caller)
        return invitations.send_links(db, [account], base_url=str(request.base_url))[0]


@router.post("/accounts/invitations")
def invite_subjects(caller: Staff, request: Request, form: InvitationsInput) -> list[Invitation]:
    """Give each subject a trainee's account at their address, or say why not."""
    with transaction() as db:
        return invitations.invite(db, form.subject_ids, base_url=str(request.base_url), by=caller)


@router.post("/accounts/{account_id}/password-link", status_code=201)
def create_password_link(caller: Staff, request: Request, account_id: UUID) -> PasswordLink:
    """It replaces the account's earlier links."""
    with transaction() as db:
        account = find(db, service.managed_by(caller), account_id)
        audit.record(db, caller, "password_link_made", account)
        return invitations.send_links(db, [account], base_url=str(request.base_url))[0]


@router.put("/accounts/{account_id}")
def change_account(
    db: RequestDb, caller: Staff, account_id: UUID, form: AccountEdit
) -> AccountOutput:
    account = find(db, service.managed_by(caller), account_id)
    check_revision(db, account, form.revision)
    service.change(db, account, form, by=caller)
    return AccountOutput.model_validate(account)


def _tokens_of(caller: Account) -> Select[Credential]:
    return select(Credential).where(Credential.account == caller, Credential.kind == "token")


@router.get("/tokens")
def list_tokens(caller: Caller, pager: Pager) -> Page[TokenOutput]:
    return pager.page(_tokens_of(caller).order_by(Credential.created_at.desc()), TokenOutput)


@router.post("/tokens", status_code=201)
def create_token(db: RequestDb, caller: Caller, form: TokenInput) -> NewToken:
    """The token acts as its owner, and is shown only in this reply."""
    made, secret = credentials.issue(db, "token", caller, name=form.name)
    audit.record(db, caller, "token_made", caller)
    return NewToken(id=made.id, name=made.name, created_at=made.created_at, token=secret)


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(db: RequestDb, caller: Caller, token_id: UUID) -> None:
    db.delete(find(db, _tokens_of(caller), token_id))
    audit.record(db, caller, "token_revoked", caller)
