import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec, Self, TypeVar, Unpack

from ._async_client import AsyncClient
from ._background import submit, wait_for
from ._executing.execution import ExecuteOptions, RunningSkill
from ._tools import SkillTool, ToolScope
from ._tracing import skill_span

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def _blocking(
    method: Callable[Concatenate[AsyncClient, Parameters], Awaitable[Result]],
) -> Callable[Concatenate["Client", Parameters], Result]:
    @wraps(method)
    def call(client: "Client", /, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        return wait_for(method(client._async, *args, **kwargs))

    return call


def _blocking_tool(tool: SkillTool[Awaitable[str]]) -> SkillTool[str]:
    return SkillTool(
        tool.name,
        tool.description,
        tool.input_schema,
        lambda arguments: wait_for(tool.run(arguments)),
    )


class Client:
    """`AsyncClient`, with methods that block. Threads may share one, and so may forked workers.

    `url` and `token` default to `SKILLPLANE_URL` and `SKILLPLANE_TOKEN`.
    """

    def __init__(self, url: str | None = None, token: str | None = None) -> None:
        self._async = AsyncClient(url, token)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    close = _blocking(AsyncClient.aclose)
    select = _blocking(AsyncClient.select)
    select_for_turn = _blocking(AsyncClient.select_for_turn)
    load_skill = _blocking(AsyncClient.load_skill)
    read_skill_resource = _blocking(AsyncClient.read_skill_resource)
    get_session = _blocking(AsyncClient.get_session)
    update_session = _blocking(AsyncClient.update_session)
    delete_session = _blocking(AsyncClient.delete_session)
    get_skills_area = _blocking(AsyncClient.get_skills_area)
    enable_skill = _blocking(AsyncClient.enable_skill)
    disable_skill = _blocking(AsyncClient.disable_skill)
    report_message = _blocking(AsyncClient.report_message)
    score_execution = _blocking(AsyncClient.score_execution)

    def skill_tools(self, **scope: Unpack[ToolScope]) -> list[SkillTool[str]]:
        """The tools with which a model loads a skill of the shortlist, and reads its files."""
        return [_blocking_tool(tool) for tool in self._async.skill_tools(**scope)]

    @contextmanager
    def execute(
        self, ref: str, inputs: object = None, **options: Unpack[ExecuteOptions]
    ) -> Iterator[RunningSkill]:
        """Records the `with` block as a run of a skill, as `AsyncClient.execute` does."""
        if listener := options.get("on_recorded"):
            # On the loop's own thread, a listener that calls this client would wait for itself.
            options["on_recorded"] = lambda result: asyncio.to_thread(listener, result)
        executions = self._async._executions
        # The span is opened here, so that it is the active one in the caller's thread.
        with skill_span() as span:
            run = wait_for(executions.start(span, ref, inputs, options))
            try:
                yield run.skill
            except GeneratorExit as error:
                # The garbage collector closes a generator in any thread, the loop's own included,
                # and also at exit, when the loop has stopped. To wait there is to wait for ever.
                submit(executions.finish(run, error))
                raise
            except BaseException as error:
                wait_for(executions.finish(run, error))
                raise
            wait_for(executions.finish(run, None))
