from typing import TypeVar

from .. import _routes
from .._calls import Calls
from .._problem import Problem
from ..types import LoadedSkill, LoadSkillRequest
from .reporting import TIMEOUT

Key = TypeVar("Key")

Request = tuple[str, str | None]
"""What a caller asked to run: a reference, and the agent that may bind it to a version."""

_CACHE_SIZE = 256


class Instructions:
    """The instructions of the versions that a client ran last. A version never changes."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls
        self._by_version: dict[str, LoadedSkill] = {}
        self._last_by_request: dict[Request, LoadedSkill] = {}

    async def load(self, request: Request, ref: str) -> LoadedSkill | None:
        """None in an outage. `ref` is the exact version that the request led to."""
        loaded = self._by_version.get(ref) or await self._fetch(ref)
        if loaded:
            _remember(self._by_version, ref, loaded)
            _remember(self._last_by_request, request, loaded)
        return loaded

    def last_known(self, request: Request) -> LoadedSkill | None:
        return self._last_by_request.get(request)

    async def _fetch(self, ref: str) -> LoadedSkill | None:
        request: LoadSkillRequest = {"ref": ref, "timeout": TIMEOUT}
        try:
            return await self._calls.make(_routes.LOAD_SKILL, request, LoadedSkill)
        except Problem as problem:
            if problem.is_outage:
                return None
            raise


def _remember(memory: dict[Key, LoadedSkill], key: Key, loaded: LoadedSkill) -> None:
    memory.pop(key, None)
    memory[key] = loaded
    if len(memory) > _CACHE_SIZE:
        del memory[next(iter(memory))]
