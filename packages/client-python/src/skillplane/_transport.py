"""What the HTTP and NATS transports have in common."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from ._problem import Problem, invalid_input

Json = dict[str, Any]

PROBLEM_MEDIA_TYPE = "application/problem+json"


@dataclass(frozen=True)
class Route:
    """Where an operation is served, over HTTP and on the bus."""

    name: str
    service: str
    method: str
    path: str
    has_body: bool
    takes_after: bool


class Transport(Protocol):
    async def send(self, route: Route, fields: Json, headers: Mapping[str, str]) -> Json:
        """Sends one call, and raises its refusal as a `Problem`. The caller sets the deadline."""

    async def aclose(self) -> None:
        """Closes the connections that the transport opened."""


def authorization(token: str | None) -> dict[str, str]:
    token = os.environ.get("SKILLPLANE_TOKEN", "") if token is None else token
    # A token that is read from a file ends in a line break.
    token = token.strip()
    if not token:
        raise ValueError("Give a token, or set SKILLPLANE_TOKEN.")
    # Checked here, since httpx would quote the whole header in its error.
    if not is_header_value(token):
        raise ValueError("A token must be printable ASCII, on one line.")
    return {"authorization": f"Bearer {token}"}


def is_header_value(text: str) -> bool:
    return re.fullmatch(r"[!-~]([ -~]*[!-~])?", text) is not None


def encode(value: object) -> bytes:
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except (TypeError, ValueError, RecursionError) as error:
        raise invalid_input(f"The input must be JSON. {error}.") from None
    # UTF-8 cannot hold a lone surrogate. This writes it as its JSON escape.
    return text.encode("utf-8", "backslashreplace")


def decode(body: bytes) -> Json | None:
    """None unless the body is a JSON object, as each of Skillplane's replies is."""
    try:
        value = json.loads(body)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def problem_in(body: bytes) -> Problem | None:
    """None for the problem details of another server, such as a proxy."""
    details = decode(body) or {}
    is_ours = str(details.get("type")).startswith("urn:skillplane:problem:")
    return Problem.from_details(details) if is_ours else None
