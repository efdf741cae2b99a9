"""Sending email through the lab's SMTP server."""

import logging
import smtplib
import ssl
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from typing import NamedTuple
from urllib.parse import unquote

from app.core.settings import settings

_TIMEOUT_S = 10
_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_log = logging.getLogger(__name__)


class Letter(NamedTuple):
    to: str
    subject: str
    text: str


def is_set_up() -> bool:
    return settings().smtp_url is not None


def send(letters: Sequence[Letter]) -> list[str | None]:
    """For each letter, why it was not sent, or None if it was. They share one connection."""
    failures: list[str | None] = []
    try:
        with _connection() as server:
            for letter in letters:
                failures.append(_hand_over(server, letter))
    except (OSError, UnicodeError) as error:
        _log.warning("Mail could not be sent: %s", _cause(error))
        failures += [_cause(error)] * (len(letters) - len(failures))
    return failures


@contextmanager
def _connection() -> Iterator[smtplib.SMTP]:
    url = settings().smtp_url
    assert url is not None
    host, verified = str(url.host).strip("[]"), ssl.create_default_context()
    if url.scheme == "smtps":
        server: smtplib.SMTP = smtplib.SMTP_SSL(
            host, url.port or 465, timeout=_TIMEOUT_S, context=verified
        )
    else:
        server = smtplib.SMTP(host, url.port or 587, timeout=_TIMEOUT_S)
    with closing(server):
        if url.scheme == "smtp" and host not in _LOOPBACK:
            server.starttls(context=verified)
        if url.username:
            server.login(unquote(url.username), unquote(url.password or ""))
        yield server
        with suppress(OSError):
            server.quit()


def _hand_over(server: smtplib.SMTP, letter: Letter) -> str | None:
    message = EmailMessage()
    try:
        message["From"], message["To"] = settings().mail_from, letter.to
        message["Subject"], message["Date"] = letter.subject, formatdate()
        message["Message-ID"] = make_msgid(domain=message["From"].addresses[0].domain)
        message.set_content(letter.text)
        # Read as a header, "a,b@c" is two addresses, and the link would go to a stranger.
        if [each.addr_spec for each in message["To"].addresses] != [letter.to]:
            return "Mail cannot be sent to this address. Check how it is spelt."
        server.send_message(message)
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPNotSupportedError, ValueError, IndexError):
        return "The mail server refused this address. Check how it is spelt."
    return None


def _cause(error: Exception) -> str:
    match error:
        case smtplib.SMTPAuthenticationError():
            return "The mail server refused the user name or password in SUREHAND_SMTP_URL."
        case smtplib.SMTPSenderRefused():
            return "The mail server refused to send from SUREHAND_MAIL_FROM."
        case smtplib.SMTPNotSupportedError():
            return "The mail server does not offer encryption or sign-in. Check SUREHAND_SMTP_URL."
        case smtplib.SMTPResponseException():
            return f"The mail server refused the message, with code {error.smtp_code}."
        case ssl.SSLError():
            return "The mail server's certificate or encryption could not be verified."
    return "The mail server could not be reached. Check SUREHAND_SMTP_URL."
