"""Streamlit keeps uploads in memory, with one limit for all users and none on their sum."""

from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trickbook.dashboard.runtime.users import OWNER, User
from trickbook.dashboard.runtime.visitors import Visitors

MEGABYTE = 2**20
_MOST_OF_ALL_VISITORS = 500 * MEGABYTE
_FORM_BYTES = 4096  # the multipart headers around an uploaded file


@dataclass
class Uploading:
    """Answers one request to add or remove a file."""

    app: ASGIApp
    user: User | None
    visitors: Visitors

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.user is OWNER:
            await self.app(scope, receive, send)
        elif self.user is None or self.user.pad:
            await Response(status_code=403)(scope, receive, send)
        elif scope["method"] == "DELETE":
            if await self._succeeds(scope, receive, send):
                self.user.uploads.pop(scope["path"], None)
        elif status := self._refusal(self.user, scope):
            await Response(status_code=status)(scope, receive, send)
        else:
            self.user.uploads[scope["path"]] = int(Headers(scope=scope)["content-length"])
            is_kept = False
            try:
                is_kept = await self._succeeds(scope, receive, send)
            finally:
                if not is_kept:
                    self.user.uploads.pop(scope["path"], None)

    def _refusal(self, visitor: User, scope: Scope) -> int | None:
        headers = Headers(scope=scope)
        if "transfer-encoding" in headers or not headers.get("content-length", "").isdecimal():
            return 411
        if scope["path"] in visitor.uploads:
            return 409
        room = min(
            visitor.limits.upload_megabytes * MEGABYTE + _FORM_BYTES,
            visitor.limits.megabytes_in_a_visit * MEGABYTE - sum(visitor.uploads.values()),
            _MOST_OF_ALL_VISITORS - self.visitors.uploaded_bytes(),
        )
        return 413 if int(headers["content-length"]) > room else None

    async def _succeeds(self, scope: Scope, receive: Receive, send: Send) -> bool:
        statuses = []

        async def sending(message: Message) -> None:
            statuses.append(message.get("status"))
            await send(message)

        await self.app(scope, receive, sending)
        return 204 in statuses
