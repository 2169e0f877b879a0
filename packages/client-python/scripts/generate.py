"""Writes the client's types and routes from an OpenAPI document, which it reads from stdin.

`npm run python:types` runs it with the document of a real server.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

NOTICE = "# Made by `npm run python:types` from the OpenAPI document. Do not edit."

# Only what a runtime calls, so that a change to any other operation leaves the client alone.
# Each has the names of its request's type and its reply's.
OPERATIONS = {
    "select": ("SelectRequest", "SelectReply"),
    "load_skill": ("LoadSkillRequest", "LoadedSkill"),
    "read_skill_resource": ("ReadSkillResourceRequest", "SkillResource"),
    "get_session": ("GetSessionRequest", "Session"),
    "update_session": ("UpdateSessionRequest", "Session"),
    "delete_session": ("DeleteSessionRequest", "DeletedSession"),
    "get_skills_area": ("GetSessionRequest", "SkillsArea"),
    "enable_skill": ("ToggleSkillRequest", "Session"),
    "disable_skill": ("ToggleSkillRequest", "Session"),
    "record_executions": ("RecordExecutionsRequest", "RecordedExecutions"),
    "score_execution": ("ScoreExecutionRequest", "Execution"),
    "report_message": ("ReportMessageRequest", "MessageReport"),
}

# The document's schemas are inline and unnamed. These replace the names that the generator
# derives from their fields.
NAMES = {
    "SelectedItem": "SelectedSkill",
    "ShortlistItem": "ShortlistedSkill",
    "ConsideredItem": "ConsideredSkill",
    "ExplainedItem": "ExplainedSkill",
    "GlossaryItem": "GlossaryTerm",
    "Skill": "AreaSkill",
    "Reports": "StartReport",
    "Reports1": "FinishReport",
    "Results": "Receipt",
    "Results1": "RefusedReport",
    "Problem": "ProblemDetails",
    "Error": "ExecutionError",
}

OPTIONS = [
    "--input-file-type=jsonschema",
    "--output-model-type=typing.TypedDict",
    "--target-python-version=3.11",
    "--skip-root-model",
    "--reuse-model",
    "--collapse-reuse-models",
    "--collapse-root-models",
    "--no-use-closed-typed-dict",
    "--use-field-description",
    "--use-single-line-docstring",
    "--disable-future-imports",
    "--no-formatters",
    f"--custom-file-header={NOTICE}",
    f"--model-name-map={json.dumps(NAMES)}",
]


def main(folder: Path) -> None:
    document = json.load(sys.stdin.buffer, object_hook=with_any_problem_code)
    operations = {
        operation["operationId"]: {**operation, "method": method.upper(), "path": path}
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    chosen = [operations[name] for name in OPERATIONS]
    for name, source in [("types.py", types_of(chosen)), ("_routes.py", routes_of(chosen))]:
        (folder / name).write_text(tidied(source, name), encoding="utf-8", newline="\n")


def with_any_problem_code(schema: Schema) -> Schema:
    """Every new feature adds codes, and a newer server may send one that this client never saw."""
    is_problem_code = "invalid_input" in schema.get("enum", [])
    return {"type": "string"} if is_problem_code else schema


def types_of(operations: list[Schema]) -> str:
    schemas: dict[str, Schema] = {}
    for operation in operations:
        request, reply = OPERATIONS[operation["operationId"]]
        named = {request: request_schema(operation), reply: reply_schema(operation)}
        for name, schema in named.items():
            if schemas.setdefault(name, schema) != schema:
                sys.exit(f"{operation['operationId']} no longer fits {name}. Give it its own type.")
    bases = {request: "skillplane._options.CallOptions" for request, _ in OPERATIONS.values()}
    command = ["datamodel_code_generator", *OPTIONS, f"--base-class-map={json.dumps(bases)}"]
    return run(command, json.dumps({"$defs": schemas}))


def request_schema(operation: Schema) -> Schema:
    """A method's keyword arguments: the fields of the path, query and body, in snake case."""
    fields, required = fields_of(operation)
    return {
        "type": "object",
        "properties": {
            snake_case(name): schema if name in required else nullable(schema)
            for name, schema in fields.items()
        },
        "required": [snake_case(name) for name in required],
    }


def nullable(schema: Schema) -> Schema:
    """An optional argument may be None, which the client leaves out."""
    return {"anyOf": [schema, {"type": "null"}], "description": schema.get("description")}


def fields_of(operation: Schema) -> tuple[Schema, list[str]]:
    """Each input field's schema, and the names of those that are required."""
    parameters = [each for each in operation["parameters"] if each["in"] != "header"]
    fields = {each["name"]: each["schema"] for each in parameters}
    required = [each["name"] for each in parameters if each["required"]]
    if "requestBody" not in operation:
        return fields, required
    body = json_schema(operation["requestBody"])
    return fields | body["properties"], required + body["required"]


def reply_schema(operation: Schema) -> Schema:
    [success] = [reply for status, reply in operation["responses"].items() if status != "default"]
    return json_schema(success)


def json_schema(message: Schema) -> Schema:
    schema: Schema = message["content"]["application/json"]["schema"]
    return schema


def routes_of(operations: list[Schema]) -> str:
    lines = [NOTICE, "", "from ._transport import Route", ""]
    for operation in operations:
        name = operation["operationId"]
        route = {
            "name": name,
            "service": operation["tags"][0],
            "method": operation["method"],
            "path": operation["path"],
            "has_body": "requestBody" in operation,
            "takes_after": "after" in fields_of(operation)[0],
        }
        arguments = ", ".join(f"{key}={value!r}" for key, value in route.items())
        lines.append(f"{name.upper()} = Route({arguments},)")
    return "\n".join(lines)


def snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)


def tidied(source: str, name: str) -> str:
    """The source as the repository's `ruff` settings want it."""
    place = f"--stdin-filename={Path(__file__).parents[1] / 'src/skillplane' / name}"
    fixed = run(["ruff", "check", "--fix-only", "--quiet", place], source)
    return run(["ruff", "format", place], fixed)


def run(command: list[str], text: str) -> str:
    module = [sys.executable, "-X", "utf8", "-m", *command]
    return subprocess.check_output(module, input=text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
