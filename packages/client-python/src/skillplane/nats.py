"""Calls over NATS. It needs the extra `nats`."""

import asyncio
import math
import re
import uuid
from collections.abc import Awaitable, Mapping
from dataclasses import dataclass

from nats.aio.client import Client as Connection
from nats.aio.msg import Msg
from nats.errors import Error as NatsError

from ._problem import unavailable
from ._transport import PROBLEM_MEDIA_TYPE, Json, Route, authorization, decode, encode, problem_in

# A body that does not fit one message travels in parts, as docs/bus.md describes.
_PARCEL_HEADER = "skillplane-parcel"
_PART_HEADER = "skillplane-parcel-part"
_LARGEST_MESSAGE_BYTES = 1024 * 1024
_HEADER_BYTES = 64 * 1024

_CANCEL_AGAIN_SECONDS = 0.1


@dataclass(frozen=True)
class _Reply:
    headers: dict[str, str]
    body: bytes


class NatsTransport:
    """Sends an `AsyncClient`'s calls on a connection from `nats-py`, which stays yours to close."""

    def __init__(
        self, connection: Connection, *, token: str | None = None, tenant: str = "default"
    ) -> None:
        # The name becomes part of a subject, where a dot or a wildcard would change its meaning.
        if not re.fullmatch(r"[a-z0-9-]{1,64}", tenant):
            raise ValueError("A tenant's name is 1 to 64 lower-case letters, digits or hyphens.")
        self._connection = connection
        self._tenant = tenant
        self._authorization = authorization(token)

    async def send(self, route: Route, fields: Json, headers: Mapping[str, str]) -> Json:
        body = encode(fields)
        if len(body) > self._part_bytes:
            headers = {**headers, _PARCEL_HEADER: await self._write_parcel(body)}
            body = b""
        reply = await self._request(f"{route.service}.{route.name}", headers, body)
        parcel = reply.headers.get(_PARCEL_HEADER)
        output = decode(await self._read_parcel(parcel) if parcel else reply.body)
        if output is None:
            raise unavailable(f"The reply to {route.name} is not Skillplane's.")
        return output

    async def aclose(self) -> None:
        """Leaves the connection open, since the transport did not open it."""

    @property
    def _part_bytes(self) -> int:
        """The largest body of one message, which leaves room for headers."""
        limit = min(self._connection.max_payload, _LARGEST_MESSAGE_BYTES)
        return limit - min(_HEADER_BYTES, math.ceil(limit / 4))

    async def _write_parcel(self, body: bytes) -> str:
        parcel_id, size = uuid.uuid4(), self._part_bytes
        starts = range(0, len(body), size)
        for index, start in enumerate(starts):
            headers = {_PART_HEADER: f"{parcel_id};{index}"}
            await self._request("parcels.write", headers, body[start : start + size])
        return f"{parcel_id};{len(starts)}"

    async def _read_parcel(self, header: str) -> bytes:
        parcel_id, _, count = header.partition(";")
        parts = [
            await self._request("parcels.read", {_PART_HEADER: f"{parcel_id};{index}"}, b"")
            for index in range(int(count))
        ]
        return b"".join(part.body for part in parts)

    async def _request(self, name: str, headers: Mapping[str, str], body: bytes) -> _Reply:
        subject = f"skillplane.{self._tenant}.{name}"
        sent = {**headers, **self._authorization}
        try:
            # The caller's deadline covers the whole call, with all of its parts.
            message = await _cancellable(
                self._connection.request(subject, body, timeout=math.inf, headers=sent)
            )
        except (NatsError, OSError) as error:
            raise unavailable(
                f"Nothing answers {subject} ({error}). "
                "Check that its service and the bus are running."
            ) from error
        received = {key.lower(): value for key, value in (message.headers or {}).items()}
        if received.get("content-type") == PROBLEM_MEDIA_TYPE:
            raise problem_in(message.data) or unavailable(f"Another program answers {subject}.")
        return _Reply(received, message.data)


async def _cancellable(request: Awaitable[Msg]) -> Msg:
    """nats-py swallows a cancellation while it waits for the bus to read, and so a deadline."""
    task = asyncio.ensure_future(request)
    # This keeps asyncio from logging the failure of a request that nobody waits for any more.
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    try:
        return await asyncio.shield(task)
    finally:
        _cancel_until_done(task)


def _cancel_until_done(task: asyncio.Future[Msg]) -> None:
    if task.cancel():
        task.get_loop().call_later(_CANCEL_AGAIN_SECONDS, _cancel_until_done, task)
