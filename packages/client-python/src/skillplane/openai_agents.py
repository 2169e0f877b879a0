"""Skills for an agent of the OpenAI Agents SDK. It needs the extra `openai-agents`."""

import hashlib
import uuid
import weakref
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, Unpack

from agents import (
    Agent,
    FunctionTool,
    FunctionToolResult,
    RunContextWrapper,
    ToolsToFinalOutputResult,
)

from ._async_client import AsyncClient
from ._client import Client
from ._tools import LOADERS, Loader
from ._turn import SelectOptions, Turn, Turns, UserMessage

Context = TypeVar("Context")


@dataclass
class _Run:
    """What the agents of one run share."""

    own_session: str = field(default_factory=lambda: str(uuid.uuid4()))
    message: UserMessage | None = None


# A run's instructions and its tools get different context objects, which share only their `usage`.
# That cannot be a weak key, since it is not hashable, so its id is the key while it lives.
_runs: dict[int, _Run] = {}


def with_skills(
    base: Agent[Context],
    client: Client | AsyncClient,
    *,
    session: str | Callable[[RunContextWrapper[Context]], str] | None = None,
    **options: Unpack[SelectOptions],
) -> Agent[Context]:
    """A copy of the agent that selects skills once for each user's turn, and has the loader tools.

    `session` names the conversation, or reads its name from a run's context. With none, each run is
    a session of its own.
    """
    turns = Turns(client, options)
    selections: weakref.WeakKeyDictionary[RunContextWrapper[Context], tuple[UserMessage, Turn]]
    selections = weakref.WeakKeyDictionary()

    def session_of(run: RunContextWrapper[Context]) -> str:
        if session is None:
            return _shared(run).own_session
        return session if isinstance(session, str) else session(run)

    async def turn_of(run: RunContextWrapper[Context]) -> Turn | None:
        shared = _shared(run)
        # A handoff may fold the history into a summary, which leaves no message of the user's.
        shared.message = message = _last_user_message(run.turn_input) or shared.message
        if message is None:
            return None
        name = session_of(run)
        selected_for, turn = selections.get(run, (None, None))
        # An application may pass one context object to the runs of several turns or sessions.
        if turn is None or (selected_for, turn["session"]) != (message, name):
            turn = await turns.select(message, name)
            selections[run] = (message, turn)
        return turn

    async def instructions(run: RunContextWrapper[Context], _agent: Agent[Context]) -> str | None:
        sections = [await base.get_system_prompt(run)]
        if turn := await turn_of(run):
            # An agent cannot change its input. The shortlist changes most often, so it goes last.
            sections += [turn["prompt"], turn["shortlist_prompt"]]
        return "\n\n".join(section for section in sections if section) or None

    def tool(loader: Loader) -> FunctionTool:
        return FunctionTool(
            name=loader.name,
            description=loader.description,
            params_json_schema=loader.input_schema,
            on_invoke_tool=lambda run, arguments: turns.load(loader, arguments, session_of(run)),
        )

    stops = base.tool_use_behavior == "stop_on_first_tool"
    return base.clone(
        instructions=instructions,
        tools=[*base.tools, *map(tool, LOADERS)],
        tool_use_behavior=_stop_on_first_own_tool if stops else base.tool_use_behavior,
    )


def _stop_on_first_own_tool(
    _run: RunContextWrapper[Any], results: list[FunctionToolResult]
) -> ToolsToFinalOutputResult:
    """A skill's instructions are for the model, and must not become the run's answer."""
    loaders = {loader.name for loader in LOADERS}
    for result in results:
        if result.tool.name not in loaders:
            return ToolsToFinalOutputResult(is_final_output=True, final_output=result.output)
    return ToolsToFinalOutputResult(is_final_output=False)


def _shared(run: RunContextWrapper[Any]) -> _Run:
    key = id(run.usage)
    if key not in _runs:
        _runs[key] = _Run()
        weakref.finalize(run.usage, _runs.pop, key)
    return _runs[key]


def _last_user_message(items: Sequence[Mapping[str, Any]]) -> UserMessage | None:
    contents = [item["content"] for item in items if item.get("role") == "user"]
    if not contents:
        return None
    content = contents[-1]
    parts = [{"type": "input_text", "text": content}] if isinstance(content, str) else content
    text = "\n".join(part["text"] for part in parts if part["type"] == "input_text")
    file_names = [part["filename"] for part in parts if part.get("filename")]
    # An item has no id. Its place and its text are the same after a handoff or an approval.
    digest = hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()
    return UserMessage(f"{len(contents)}:{digest}", text, file_names)
