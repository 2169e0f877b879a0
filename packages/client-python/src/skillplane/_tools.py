"""The two tools that let a model fetch what the prompt or a shortlist only lists."""

import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypedDict, TypeVar

from . import _routes
from ._calls import Calls
from ._problem import Problem, invalid_input
from .types import LoadedSkill, LoadSkillRequest, ReadSkillResourceRequest, SkillResource

Result = TypeVar("Result")

Arguments = Mapping[str, object] | str
"""A model's arguments, parsed or as the JSON text that it wrote."""


@dataclass(frozen=True)
class SkillTool(Generic[Result]):
    """A tool for a model. Map `input_schema` to your provider's field, such as `parameters`."""

    name: str
    description: str
    input_schema: dict[str, Any]
    run: Callable[[Arguments], Result]
    """Gives text for the model, also when the call is refused."""


class ToolScope(TypedDict, total=False):
    agent: str | None
    """The tools reach only this agent's skills, at its versions."""
    session: str | None
    """A skill that the model loads is reported to this session, which then carries it."""


@dataclass(frozen=True)
class Loader:
    """A tool's definition, apart from any client or conversation."""

    name: str
    description: str
    parameters: dict[str, str]
    """Each parameter's description. All are required strings."""
    read: Callable[[Calls, dict[str, str], ToolScope], Awaitable[str]]

    @property
    def input_schema(self) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": {
                name: {"type": "string", "description": description}
                for name, description in self.parameters.items()
            },
            "required": list(self.parameters),
            "additionalProperties": False,
        }

    async def run(self, calls: Calls, scope: ToolScope, arguments: Arguments) -> str:
        try:
            return await self.read(calls, self._checked(arguments), scope)
        except Problem as problem:
            return f"Error: {problem}"

    def _checked(self, arguments: Arguments) -> dict[str, str]:
        """Only the declared parameters, so that a model cannot choose the agent or the session."""
        try:
            given = json.loads(arguments) if isinstance(arguments, str) else arguments
        except ValueError:
            given = None
        if not isinstance(given, Mapping):
            raise invalid_input("The arguments must be a JSON object.")
        checked = {}
        for name in self.parameters:
            value = given.get(name)
            if not isinstance(value, str):
                raise invalid_input(f"{name}: must be a string.")
            checked[name] = value
        return checked


async def _load_skill(calls: Calls, arguments: dict[str, str], scope: ToolScope) -> str:
    request: LoadSkillRequest = {
        "ref": arguments["ref"],
        "agent": scope.get("agent"),
        "session": scope.get("session"),
    }
    skill = await calls.make(_routes.LOAD_SKILL, request, LoadedSkill)
    if not skill["files"]:
        return skill["content"]
    return "\n".join([skill["content"], "Files:", *skill["files"]])


async def _read_skill_resource(calls: Calls, arguments: dict[str, str], scope: ToolScope) -> str:
    request: ReadSkillResourceRequest = {
        "ref": arguments["ref"],
        "path": arguments["path"],
        "agent": scope.get("agent"),
    }
    file = await calls.make(_routes.READ_SKILL_RESOURCE, request, SkillResource)
    if file["encoding"] == "utf-8":
        return file["content"]
    return f"{file['path']} is a binary file of {file['size']} bytes."


_REF = "The skill's name or reference, as the prompt or the shortlist gives it."

LOADERS = (
    Loader(
        "load_skill",
        "Read a skill's full instructions, and the paths of its other files.",
        {"ref": _REF},
        _load_skill,
    ),
    Loader(
        "read_skill_resource",
        "Read one of a skill's files.",
        {"ref": _REF, "path": "The file's path within the skill."},
        _read_skill_resource,
    ),
)
