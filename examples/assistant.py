"""One turn of an assistant: select skills over HTTP, build the prompt, and record the run.

    SKILLPLANE_TOKEN=... python3 examples/assistant.py "the message"

The token needs the runtime scope. Only the standard library is used.
"""

import json
import os
import sys
import uuid
from typing import Optional
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

URL = os.environ.get("SKILLPLANE_URL", "http://127.0.0.1:4280").rstrip("/")
TOKEN = os.environ.get("SKILLPLANE_TOKEN")
# One trace for the turn ties its selection to its execution.
TRACEPARENT = f"00-{uuid.uuid4().hex}-{uuid.uuid4().hex[:16]}-01"


class Refused(Exception):
    """Skillplane turned a request down, and says why."""


def call(path: str, body: Optional[dict] = None) -> Optional[dict]:
    """POSTs the body, or GETs. Returns None when Skillplane is down, so that the turn can go on."""
    headers = {
        "Authorization": f"Bearer {TOKEN}",
        "Content-Type": "application/json",
        "traceparent": TRACEPARENT,
    }
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{URL}/api/v1{path}", data, headers)
    try:
        with urlopen(request, timeout=5) as response:
            return json.load(response)
    except OSError as error:
        if isinstance(error, HTTPError) and error.code < 500:
            raise Refused(json.load(error)["detail"]) from None
        print(f"Skillplane is not available: {error}", file=sys.stderr)
        return None


def load_skill(ref: str) -> str:
    """Read a skill's full instructions."""
    try:
        skill = call(f"/skills/{quote(ref, safe='')}/content")
    except Refused as refusal:
        return f"Error: {refusal}"
    return skill["content"] if skill else "Error: the skill cannot be read now."


def ask_model(system: str, user: str, tools: list) -> tuple[str, dict]:
    """Put your provider's call here. This one shows what a model would be sent."""
    names = ", ".join(tool.__name__ for tool in tools)
    return f"[tools]\n{names}\n[system]\n{system}\n[user]\n{user}", {"model": "echo"}


def finish(execution: Optional[dict], outcome: dict) -> None:
    """Never raises: the user's answer matters more than its record."""
    try:
        if execution:
            call(f"/executions/{execution['executionId']}/finish", outcome)
    except Refused as refusal:
        print(f"The run was not recorded: {refusal}", file=sys.stderr)


def answer(message: str, session: str) -> str:
    selection = call("/select", {"message": message, "session": session}) or {}
    system = f"You are a helpful assistant.\n\n{selection.get('prompt', '')}"
    # The shortlist changes with each message, so it stays out of the system prompt, which is cached.
    user = selection.get("shortlistPrompt", "") + message
    tools = [load_skill]
    if not selection.get("selected"):
        return ask_model(system, user, tools)[0]

    start = {
        "ref": selection["selected"][0]["ref"],
        "inputs": {"message": message},
        "agent": "example-assistant",
        "session": session,
    }
    if "selectionId" in selection:
        start["selectionId"] = selection["selectionId"]
    execution = call("/executions", start)
    try:
        reply, usage = ask_model(system, user, tools)
    except Exception as error:
        finish(execution, {"error": {"type": type(error).__name__, "message": str(error)}})
        raise
    finish(execution, {"outputs": {"reply": reply}, "modelCalls": [usage]})
    return reply


if __name__ == "__main__":
    if not TOKEN or len(sys.argv) < 2:
        sys.exit("Usage: SKILLPLANE_TOKEN=... python3 examples/assistant.py MESSAGE [SESSION]")
    try:
        print(answer(sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else str(uuid.uuid4())))
    except Refused as refusal:
        sys.exit(str(refusal))
