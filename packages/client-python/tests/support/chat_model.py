import uuid

from langchain.messages import AIMessage, HumanMessage
from langchain_core.language_models import BaseChatModel
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import Field


class ScriptedChatModel(BaseChatModel):
    """In each user's turn it makes the tool calls of `script`, one a step, and then answers."""

    script: list = Field(default_factory=list)
    calls: list = Field(default_factory=list)
    tool_names: list = Field(default_factory=list)

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **_):
        self.tool_names = [tool.name for tool in tools]
        return self

    def _generate(self, messages, *_, **__):
        self.calls.append(messages)
        step = 0
        for message in messages:
            step = 0 if isinstance(message, HumanMessage) else step + isinstance(message, AIMessage)
        if step < len(self.script):
            name, arguments = self.script[step]
            call = {"name": name, "args": arguments, "id": str(uuid.uuid4())}
            reply = AIMessage("", tool_calls=[call])
        else:
            reply = AIMessage("Done.")
        return ChatResult(generations=[ChatGeneration(message=reply)])
