import asyncio
import re
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from ._options import CallOptions
from ._problem import invalid_input, timed_out
from ._tracing import active_trace, trace_headers
from ._transport import Json, Route, Transport, is_header_value

Reply = TypeVar("Reply")

DEFAULT_TIMEOUT = 30.0
_LONGEST_KEY = 256


class Calls:
    """Makes calls on a transport, each within its deadline. Reads see the writes before them."""

    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        self.position = ""

    async def make(
        self,
        route: Route,
        arguments: CallOptions,
        reply_type: type[Reply],
        default_timeout: float = DEFAULT_TIMEOUT,
    ) -> Reply:
        fields = fields_of(arguments)
        if route.takes_after and self.position:
            fields.setdefault("after", self.position)
        timeout = arguments.get("timeout")
        if timeout is None:
            timeout = default_timeout

        try:
            async with asyncio.timeout(timeout):
                output = await self.transport.send(route, fields, _headers_of(arguments))
        except TimeoutError:
            raise timed_out(timeout) from None
        self.position = max(self.position, output.get("position", ""))
        return cast(Reply, output)


def fields_of(arguments: Mapping[str, Any]) -> Json:
    """An operation's input, from a method's keyword arguments."""
    return {
        re.sub("_([a-z])", lambda start: start[1].upper(), name): value
        for name, value in arguments.items()
        if value is not None and name not in CallOptions.__annotations__
    }


def _headers_of(options: CallOptions) -> dict[str, str]:
    headers = {}
    key = options.get("idempotency_key")
    if key is not None:
        if len(key) > _LONGEST_KEY or not is_header_value(key):
            raise invalid_input(
                f"idempotency_key must be 1 to {_LONGEST_KEY} printable ASCII characters, "
                "with no space at either end."
            )
        headers["idempotency-key"] = key

    given = options.get("trace")
    return headers | (trace_headers(given) or trace_headers(active_trace()))
