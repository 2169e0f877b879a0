"""Middleware for LangChain's `create_agent`. It needs the extra `langchain`."""

import uuid
from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Any, NotRequired, Unpack, cast

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain.agents.middleware.types import PrivateStateAttr
from langchain.messages import AnyMessage, HumanMessage, SystemMessage
from langchain.tools import ToolRuntime
from langchain_core.tools import BaseTool, StructuredTool
from langgraph.runtime import Runtime

from ._async_client import AsyncClient
from ._client import Client
from ._tools import LOADERS, Loader
from ._turn import SelectOptions, Turn, Turns, UserMessage


class SkillplaneState(AgentState[Any]):
    # In the agent's state, a turn is apart from other conversations and outlasts an interrupt.
    skillplane_turn: NotRequired[Annotated[Turn | None, PrivateStateAttr]]


class SkillplaneMiddleware(AgentMiddleware[SkillplaneState, Any]):
    """Selects skills once for each user's turn, and gives the model the loader tools.

    The session is the run's `thread_id`. With none, each turn is a session of its own.
    """

    state_schema = SkillplaneState

    def __init__(self, client: Client | AsyncClient, **options: Unpack[SelectOptions]) -> None:
        self._turns = Turns(client, options)
        self.tools = [self._tool(loader) for loader in LOADERS]

    def before_agent(self, state: SkillplaneState, runtime: Runtime[Any]) -> dict[str, Any]:
        return self._turns.wait(lambda: self.abefore_agent(state, runtime))

    async def abefore_agent(self, state: SkillplaneState, runtime: Runtime[Any]) -> dict[str, Any]:
        index = _last_user_index(state["messages"])
        if index is None:
            return {"skillplane_turn": None}
        thread_id = runtime.execution_info.thread_id if runtime.execution_info else None
        session = str(thread_id or uuid.uuid4())
        return {
            "skillplane_turn": await self._turns.select(_read(state["messages"][index]), session)
        }

    def wrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], ModelResponse[Any]],
    ) -> ModelResponse[Any]:
        return handler(_with_skills(request))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        return await handler(_with_skills(request))

    def _tool(self, loader: Loader) -> BaseTool:
        async def arun(runtime: ToolRuntime[Any, Any], **arguments: object) -> str:
            turn: Turn | None = runtime.state.get("skillplane_turn")
            return await self._turns.load(loader, arguments, turn["session"] if turn else None)

        def run(runtime: ToolRuntime[Any, Any], **arguments: object) -> str:
            return self._turns.wait(lambda: arun(runtime, **arguments))

        return StructuredTool(
            name=loader.name,
            description=loader.description,
            args_schema=loader.input_schema,
            func=run,
            coroutine=arun,
        )


def _last_user_index(messages: Sequence[AnyMessage]) -> int | None:
    from_user = (index for index, each in enumerate(messages) if isinstance(each, HumanMessage))
    return max(from_user, default=None)


def _read(message: AnyMessage) -> UserMessage:
    texts: list[str] = []
    file_names: list[str] = []
    for block in message.content_blocks:
        if block["type"] == "text":
            texts.append(block["text"])
        elif block["type"] == "file":
            # LangChain has no standard field for the name, and takes it in either place.
            name = block.get("filename") or block.get("extras", {}).get("filename")
            if isinstance(name, str):
                file_names.append(name)
    return UserMessage(message.id or str(uuid.uuid4()), "\n".join(texts), file_names)


def _with_skills(request: ModelRequest[Any]) -> ModelRequest[Any]:
    """Changes only what the model is sent. The agent's history stays as it was."""
    turn = cast(SkillplaneState, request.state).get("skillplane_turn")
    if turn is None:
        return request
    return request.override(
        system_message=_with_prompt(request.system_message, turn["prompt"]),
        messages=_with_shortlist(request.messages, turn["shortlist_prompt"]),
    )


def _with_prompt(system: SystemMessage | None, prompt: str) -> SystemMessage | None:
    if not prompt:
        return system
    if system is None:
        return SystemMessage(prompt)
    if isinstance(system.content, str):
        return system.model_copy(update={"content": f"{system.content}\n\n{prompt}"})
    return system.model_copy(update={"content": [*system.content, _text_block(prompt)]})


def _with_shortlist(messages: list[AnyMessage], shortlist: str) -> list[AnyMessage]:
    """The shortlist changes with each message, so it stays out of the cached system prompt."""
    index = _last_user_index(messages)
    if not shortlist or index is None:
        return messages
    own = messages[index].content
    content = shortlist + own if isinstance(own, str) else [_text_block(shortlist), *own]
    offered = messages[index].model_copy(update={"content": content})
    return [*messages[:index], offered, *messages[index + 1 :]]


def _text_block(text: str) -> dict[str, str]:
    return {"type": "text", "text": text}
