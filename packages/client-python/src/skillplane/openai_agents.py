"""Skills for an agent of the OpenAI Agents SDK. It needs the extra `openai-agents`."""

import hashlib
import uuid
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, Unpack

from agents import Agent, FunctionTool, RunContextWrapper

from ._async_client import AsyncClient
from ._client import Client
from ._tools import LOADERS, Loader
from ._turn import SelectOptions, Turn, Turns, UserMessage

Context = TypeVar("Context")

# A run's instructions and its tools get different context objects, which share only their `usage`.
# That cannot be a weak key, since it is not hashable, so its id is the key while it lives.
_sessions_of_runs: dict[int, str] = {}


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
            return _own_session(run)
        return session if isinstance(session, str) else session(run)

    async def turn_of(run: RunContextWrapper[Context]) -> Turn | None:
        message = _last_user_message(run.turn_input)
        if message is None:
            return None
        # An application may pass one context object to the runs of several turns.
        if run not in selections or selections[run][0] != message:
            selections[run] = (message, await turns.select(message, session_of(run)))
        return selections[run][1]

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

    return base.clone(instructions=instructions, tools=[*base.tools, *map(tool, LOADERS)])


def _own_session(run: RunContextWrapper[Any]) -> str:
    key = id(run.usage)
    if key not in _sessions_of_runs:
        _sessions_of_runs[key] = str(uuid.uuid4())
        weakref.finalize(run.usage, _sessions_of_runs.pop, key)
    return _sessions_of_runs[key]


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
