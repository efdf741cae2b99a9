"""Headers that keep a browser from misusing or keeping what it is sent."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.settings import settings

# The component library writes its theme into style elements, which carry the nonce.
_POLICY = (
    "default-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data: blob:; "
    "media-src 'self' blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_ALWAYS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # A hospital's other sites count as the same site, so their pages get the cookie sent too.
    "Cross-Origin-Resource-Policy": "same-origin",
}
_OVER_HTTPS = {
    "Strict-Transport-Security": "max-age=31536000",
    "Cross-Origin-Opener-Policy": "same-origin",
}


def over_https(request: HTTPConnection) -> bool:
    """A proxy ends TLS, and either says so or stands behind the public address."""
    public_url = settings().public_url
    return "https" in {request.scope["scheme"], public_url and public_url.scheme}


class ProtectiveHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        nonce = request.state.style_nonce = secrets.token_urlsafe(16)
        is_asset = scope["path"].startswith("/assets/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_ALWAYS | _OVER_HTTPS if over_https(request) else _ALWAYS)
                headers["Content-Security-Policy"] = _POLICY.format(nonce=nonce)
                # Built assets have their content's hash in their name.
                lasting = is_asset and message["status"] == 200
                headers["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-store"
            await send(message)

        return await self.app(scope, receive, send_with_headers)
