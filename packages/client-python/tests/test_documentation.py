"""Runs the example program and the Python snippets of the manual."""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.agents_model import scripted_model
from support.chat_model import ScriptedChatModel
from support.skills import ASK_TEA, MANY_TEAS, TEA
from support.tenant import NATS_URL, URL

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def environment(tenant, monkeypatch):
    monkeypatch.setenv("SKILLPLANE_URL", URL)
    monkeypatch.setenv("SKILLPLANE_TOKEN", tenant.token)


def snippets(page, heading=""):
    """The Python blocks from a heading on."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```python\n(.*?)^```", text[text.index(heading) :], re.M | re.S)


async def run(snippet, names):
    code = compile(snippet, "snippet", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    result = eval(code, names)
    if inspect.isawaitable(result):
        await result


async def test_the_langchain_snippet(tenant):
    model = ScriptedChatModel()
    names = {"model": model, "tools": [], "message": ASK_TEA, "chat_id": "chat"}

    await run(snippets("integrations.md", "## LangChain")[0], names)

    assert TEA["content"] in model.calls[0][0].content
    assert len(tenant.selections("chat")) == 1


async def test_the_openai_agents_snippet(tenant):
    model = scripted_model()
    names = {"model": model, "tools": [], "message": ASK_TEA, "chat_id": "chat"}

    await run(snippets("integrations.md", "## OpenAI Agents SDK")[0], names)

    assert TEA["content"] in model.calls[0].system_instructions
    assert len(tenant.selections("chat")) == 1


async def test_the_snippets_of_the_python_page_in_order(tenant):
    asked = []

    def ask_model(*prompts):
        asked.append(prompts)
        return "Four minutes."

    names = {
        "message": ASK_TEA,
        "chat_id": "chat",
        "ask_model": ask_model,
        "nats_url": NATS_URL,
        "tenant": tenant.name,
    }

    for snippet in snippets("python.md"):
        await run(snippet, names)

    assert [TEA["content"] in prompts[0] for prompts in asked] == [True, True]
    assert tenant.executions()[0]["scores"] == [{"name": "helpful", "value": 0.8}]
    assert len(tenant.get("/reports")["reports"]) == 1
    assert TEA["content"] in names["reply"]["prompt"]


def test_the_example_selects_prompts_and_records(tenant):
    def example(*args):
        command = [sys.executable, ROOT / "examples/assistant.py", *args]
        return subprocess.check_output(command, text=True)

    assert TEA["content"] in example(ASK_TEA, "chat")
    [execution] = tenant.executions(session="chat")
    assert (execution["status"], execution["agent"]) == ("succeeded", "example-assistant")
    assert execution["selectionId"] == tenant.selections("chat")[0]["id"]
    assert execution["outcome"]["modelCalls"] == 1

    tenant.create(*MANY_TEAS)
    offered = example(ASK_TEA)
    assert "[user]\n<skill_shortlist>" in offered
    assert "[tools]\nload_skill" in offered
