from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from functools import partial
from typing import Self, Unpack

from . import _routes, types
from ._calls import Calls
from ._executing.execution import ExecuteOptions, Executions, RunningSkill
from ._http import HttpTransport
from ._limits import within_limits
from ._problem import Problem, unavailable
from ._tools import LOADERS, SkillTool, ToolScope
from ._tracing import skill_span
from ._transport import Transport

# Longer than the server waits for `after`, so that its own degraded answer can arrive.
_TURN_TIMEOUT = 3.0
_SELECT_TIMEOUT = 5.0
_ERASE_TIMEOUT = 120.0


class AsyncClient:
    """What a runtime asks of Skillplane, for asyncio. A refusal is raised as a `Problem`.

    `url` and `token` default to `SKILLPLANE_URL` and `SKILLPLANE_TOKEN`. Give a `transport`, such
    as a `NatsTransport`, in place of both.
    """

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        transport: Transport | None = None,
    ) -> None:
        if transport and (url or token):
            raise ValueError("A transport has its own address and token. Give no url or token.")
        self._calls = Calls(transport or HttpTransport(url, token))
        self._executions = Executions(self._calls)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        """Tries once more to deliver the outcomes that wait, and closes the connections."""
        await self._executions.deliveries.flush()
        await self._calls.transport.aclose()

    async def select(self, **request: Unpack[types.SelectRequest]) -> types.SelectReply:
        """Chooses the skills for a message, with reasons and the prompt section."""
        return await self._select(request, _SELECT_TIMEOUT)

    async def select_for_turn(self, **request: Unpack[types.SelectRequest]) -> types.SelectReply:
        """`select` for a turn that must go on.

        When Skillplane is down, slow or limiting, the reply has no skills, a warning and the scorer
        `none`. A message past the limit loses its middle. A refusal of your own settings, such as a
        bad token, is still raised.
        """
        try:
            return await self._select(within_limits(request), _TURN_TIMEOUT)
        except Problem as problem:
            if not problem.is_outage:
                raise
            return {
                "selected": [],
                "shortlist": [],
                "shortlistPrompt": "",
                "considered": [],
                "prompt": "",
                "warnings": [f"No skills were selected. {problem}"],
                "scorer": "none",
                "position": self._calls.position,
            }

    async def _select(self, request: types.SelectRequest, timeout: float) -> types.SelectReply:
        reply = await self._calls.make(_routes.SELECT, request, types.SelectReply, timeout)
        # A maintenance page may be JSON too.
        if "scorer" not in reply:
            raise unavailable("The reply to select is not Skillplane's.")
        return reply

    async def load_skill(self, **request: Unpack[types.LoadSkillRequest]) -> types.LoadedSkill:
        """Reads a skill's instructions and the paths of its other files."""
        return await self._calls.make(_routes.LOAD_SKILL, request, types.LoadedSkill)

    async def read_skill_resource(
        self, **request: Unpack[types.ReadSkillResourceRequest]
    ) -> types.SkillResource:
        """Reads one file of a skill."""
        return await self._calls.make(_routes.READ_SKILL_RESOURCE, request, types.SkillResource)

    def skill_tools(self, **scope: Unpack[ToolScope]) -> list[SkillTool[Awaitable[str]]]:
        """The tools with which a model loads a skill of the shortlist, and reads its files."""
        return [
            SkillTool(
                loader.name,
                loader.description,
                loader.input_schema,
                partial(loader.run, self._calls, scope),
            )
            for loader in LOADERS
        ]

    async def get_session(self, **request: Unpack[types.GetSessionRequest]) -> types.Session:
        """Reads a session. One that was never used reads as new."""
        return await self._calls.make(_routes.GET_SESSION, request, types.Session)

    async def update_session(self, **request: Unpack[types.UpdateSessionRequest]) -> types.Session:
        """Sets a session's mode, pinned skills or disabled skills."""
        return await self._calls.make(_routes.UPDATE_SESSION, request, types.Session)

    async def delete_session(
        self, **request: Unpack[types.DeleteSessionRequest]
    ) -> types.DeletedSession:
        """Erases a session, its records and its executions' payloads."""
        return await self._calls.make(
            _routes.DELETE_SESSION, request, types.DeletedSession, _ERASE_TIMEOUT
        )

    async def get_skills_area(self, **request: Unpack[types.GetSessionRequest]) -> types.SkillsArea:
        """Lists every active skill with its state in a session."""
        return await self._calls.make(_routes.GET_SKILLS_AREA, request, types.SkillsArea)

    async def enable_skill(self, **request: Unpack[types.ToggleSkillRequest]) -> types.Session:
        """Toggles a skill on. It loads on the next selection and stays in the prompt."""
        return await self._calls.make(_routes.ENABLE_SKILL, request, types.Session)

    async def disable_skill(self, **request: Unpack[types.ToggleSkillRequest]) -> types.Session:
        """Toggles a skill off. It leaves the prompt, and scoring may still select it."""
        return await self._calls.make(_routes.DISABLE_SKILL, request, types.Session)

    async def report_message(
        self, **request: Unpack[types.ReportMessageRequest]
    ) -> types.MessageReport:
        """Reports that a message should, or should not, have selected a skill."""
        return await self._calls.make(_routes.REPORT_MESSAGE, request, types.MessageReport)

    async def score_execution(
        self, **request: Unpack[types.ScoreExecutionRequest]
    ) -> types.Execution:
        """Scores an execution or an artifact. A later score of the same name replaces it."""
        return await self._calls.make(_routes.SCORE_EXECUTION, request, types.Execution)

    @asynccontextmanager
    async def execute(
        self, ref: str, inputs: object = None, **options: Unpack[ExecuteOptions]
    ) -> AsyncIterator[RunningSkill]:
        """Records the `with` block as a run of a skill.

        Inputs that break the contract are refused first. After that the block runs, and raises
        only its own exception, even when Skillplane is down.
        """
        with skill_span() as span:
            run = await self._executions.start(span, ref, inputs, options)
            try:
                yield run.skill
            except BaseException as error:
                await self._executions.finish(run, error)
                raise
            await self._executions.finish(run, None)
