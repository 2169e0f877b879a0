import json
import os

import pytest

from skillplane import Client
from support.skills import ASK_TEA, BIKE, TEA
from support.tenant import URL


def test_the_definitions_are_those_of_the_typescript_sdk():
    definitions = [
        {"name": tool.name, "description": tool.description, "inputSchema": tool.input_schema}
        for tool in Client(URL, "token").skill_tools()
    ]

    assert definitions == json.loads(os.environ["TEST_TYPESCRIPT_TOOLS"])


async def test_a_model_loads_a_skill_and_then_its_file(client):
    load, read = client.skill_tools()

    loaded = await load.run({"ref": "fix-puncture@1"})
    file = await read.run('{"ref": "fix-puncture", "path": "references/glue.md"}')

    assert loaded.startswith(BIKE["content"])
    assert "Files:" in loaded
    assert "references/glue.md" in loaded.splitlines()
    assert file == "Let the glue dry."


async def test_a_load_is_reported_to_the_session(client):
    session = "a b&agent=c#é"
    await client.select(message=ASK_TEA, session=session)
    load, _ = client.skill_tools(session=session)

    await load.run({"ref": "fix-puncture"})

    assert "fix-puncture@1" in (await client.get_session(session=session))["carried"]


async def test_a_binary_file_is_described(client, tenant):
    files = {
        "SKILL.md": b"---\nname: logo\ndescription: Draw the logo.\n---\nDraw it.",
        "a b&c+d.png": b"\x89PNG\xff\x00",
    }
    tenant.import_skill(files)
    _, read = client.skill_tools()

    text = await read.run({"ref": "logo", "path": "a b&c+d.png"})

    assert text == "a b&c+d.png is a binary file of 6 bytes."


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"ref": "brew-coffee"}, "brew-coffee"),
        ({"ref": "../../tokens"}, "no skill"),
        ({"ref": "\ud83d"}, "not a skill reference"),
        ({"ref": "x" * 100_000}, "does not fit"),
        ({"ref": 7}, "ref: must be a string"),
        ("[]", "JSON object"),
        ("{", "JSON object"),
    ],
)
def test_a_refusal_is_text_for_the_model(tenant, arguments, error):
    with Client(URL, tenant.token) as client:
        text = client.skill_tools()[0].run(arguments)

    assert text.startswith("Error: ")
    assert error in text


async def test_an_agents_tools_reach_only_its_skills(client, tenant):
    tenant.set_agent("barista", "brew-tea")
    tenant.set_agent("mechanic", "fix-puncture")
    load, read = client.skill_tools(agent="barista")
    other = {"ref": "fix-puncture", "path": "references/glue.md", "agent": "mechanic"}

    assert (await load.run({"ref": "brew-tea"})).startswith(TEA["content"])
    assert (await load.run(other)).startswith("Error: ")
    assert (await read.run(other)).startswith("Error: ")
