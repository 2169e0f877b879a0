"""What the middleware of every framework does with a user's turn."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, TypedDict, TypeVar

from ._async_client import AsyncClient
from ._background import submit, wait_for
from ._client import Client
from ._tools import Arguments, Loader, ToolScope
from .types import Budget

Result = TypeVar("Result")

_logger = logging.getLogger("skillplane")


class SelectOptions(TypedDict, total=False):
    """The arguments of `select` that are the same for every turn."""

    agent: str | None
    label: str | None
    min_confidence: float | None
    mode: Literal["auto", "manual", "off"] | None
    pinned: list[str] | None
    disabled: list[str] | None
    tools: list[str] | None
    budget: Budget | None
    timeout: float | None


@dataclass(frozen=True)
class UserMessage:
    id: str
    """The same for every call of the turn, so that a session counts them once."""
    text: str
    file_names: list[str]


class Turn(TypedDict):
    """What a turn's model steps need from its selection. A checkpoint can store it."""

    session: str
    prompt: str
    shortlist_prompt: str


class Turns:
    """Selects for turns and runs the loaders, with either kind of client."""

    def __init__(self, client: Client | AsyncClient, options: SelectOptions) -> None:
        self._is_blocking = isinstance(client, Client)
        self._client = client._async if isinstance(client, Client) else client
        self._options = options

    def wait(self, work: Callable[[], Awaitable[Result]]) -> Result:
        """Runs this object's work from code that blocks."""
        if not self._is_blocking:
            raise TypeError(
                "An agent that is run without await needs a Client, not an AsyncClient."
            )
        return wait_for(work())

    async def select(self, message: UserMessage, session: str) -> Turn:
        selecting = self._client.select_for_turn(
            message=message.text,
            attachments=[{"name": name} for name in message.file_names],
            session=session,
            turn=message.id,
            **self._options,
        )
        reply = await self._on_clients_loop(selecting)
        if reply["scorer"] == "none":
            _logger.warning(" ".join(reply["warnings"]))
        return {
            "session": session,
            "prompt": reply["prompt"],
            "shortlist_prompt": reply["shortlistPrompt"],
        }

    async def load(self, loader: Loader, arguments: Arguments, session: str | None) -> str:
        scope: ToolScope = {"agent": self._options.get("agent"), "session": session}
        return await self._on_clients_loop(loader.run(self._client._calls, scope, arguments))

    async def _on_clients_loop(self, work: Awaitable[Result]) -> Result:
        """A `Client` keeps its connections on the background loop, where `close` finds them."""
        return await (asyncio.wrap_future(submit(work)) if self._is_blocking else work)
