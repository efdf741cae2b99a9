"""A mail server on loopback, and the messages that it received."""

import email.policy
import re
from collections import defaultdict
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests.support.services import free_port, wait_until

ADDRESSES = {"public_url": "http://lab.example.org", "mail_from": "Lab <lab@example.org>"}


class Inboxes(defaultdict):
    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("bounce"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        for address in envelope.rcpt_tos:
            self[address].append(message.get_content())
        return "250 OK"

    def link(self, address, place=0):
        wait_until(lambda: len(self[address]) > place)
        return re.search(r"https?://\S+", self[address][place])[0]


@contextmanager
def mail_server(**options):
    server = Controller(Inboxes(list), hostname="127.0.0.1", port=free_port(), **options)
    server.start()
    try:
        yield server
    finally:
        server.stop()
