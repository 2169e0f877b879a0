"""One turn of an assistant: select skills over HTTP, build the prompt, and record the run.

    pip install ./packages/client-python
    SKILLPLANE_TOKEN=... python3 examples/assistant.py "the message"

The token needs the runtime scope. Set SKILLPLANE_URL unless the server is on this machine.
"""

import sys
import uuid

from skillplane import Client, SkillTool
from skillplane.types import ModelCall


def answer(client: Client, message: str, session: str) -> str:
    selection = client.select_for_turn(message=message, session=session)
    system = f"You are a helpful assistant.\n\n{selection['prompt']}"
    # The shortlist changes with each message, so it stays out of the cached system prompt.
    user = selection["shortlistPrompt"] + message
    # With these the model loads a skill of the shortlist, and reads a skill's files.
    tools = client.skill_tools(session=session)
    if not selection["selected"]:
        return ask_model(system, user, tools)[0]

    with client.execute(
        selection["selected"][0]["ref"],
        {"message": message},
        agent="example-assistant",
        session=session,
        selection_id=selection.get("selectionId"),
    ) as skill:
        reply, usage = ask_model(system, user, tools)
        skill.model_calls.append(usage)
        skill.outputs = {"reply": reply}
    return reply


def ask_model(system: str, user: str, tools: list[SkillTool[str]]) -> tuple[str, ModelCall]:
    """Put your provider's call here, and answer the model's tool calls with `tool.run(arguments)`.

    This one shows what a model would be sent.
    """
    names = ", ".join(tool.name for tool in tools)
    return f"[tools]\n{names}\n[system]\n{system}\n[user]\n{user}", {"model": "echo"}


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit("Usage: SKILLPLANE_TOKEN=... python3 examples/assistant.py MESSAGE [SESSION]")
    with Client() as client:
        print(answer(client, sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else str(uuid.uuid4())))
