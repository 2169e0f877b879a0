import asyncio

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.messages import SystemMessage
from langchain.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from skillplane import AsyncClient, Client
from skillplane.langchain import SkillplaneMiddleware
from support.chat_model import ScriptedChatModel
from support.skills import ASK_BIKE, ASK_TEA, BIKE, MANY_TEAS, TEA

LOADING = [
    ("load_skill", {"ref": "fix-puncture"}),
    ("read_skill_resource", {"ref": "fix-puncture", "path": "references/glue.md"}),
]


@tool
def clock():
    """Tell the time."""
    return "Four o'clock."


@pytest.fixture
def skills(tenant, proxy):
    with Client(proxy.url, tenant.token) as client:
        yield SkillplaneMiddleware(client)


def said(content):
    return {"messages": [{"role": "user", "content": content}]}


def thread(name):
    return {"configurable": {"thread_id": name}}


async def invoke(agent, *args):
    return agent.invoke(*args)


async def ainvoke(agent, *args):
    return await agent.ainvoke(*args)


async def stream(agent, *args):
    return list(agent.stream(*args, stream_mode="values"))[-1]


async def astream(agent, *args):
    return [state async for state in agent.astream(*args, stream_mode="values")][-1]


@pytest.mark.parametrize(
    ("kind", "run"),
    [
        (Client, invoke),
        (Client, stream),
        (Client, ainvoke),
        (AsyncClient, ainvoke),
        (AsyncClient, astream),
    ],
)
async def test_a_turn_of_three_steps_selects_once_and_reports_the_load(tenant, proxy, kind, run):
    model = ScriptedChatModel(script=LOADING)
    middleware = [SkillplaneMiddleware(kind(proxy.url, tenant.token))]
    agent = create_agent(model, [clock], system_prompt="Be brief.", middleware=middleware)

    state = await run(agent, said(ASK_TEA), thread("chat"))

    [selection] = tenant.selections("chat")
    assert [skill["ref"] for skill in selection["selected"]] == ["brew-tea@1"]
    assert len(proxy.sent_to("/select")) == 1
    systems = [messages[0].content for messages in model.calls]
    assert systems == [systems[0]] * 3
    assert systems[0].startswith("Be brief.\n\n")
    assert TEA["content"] in systems[0]
    assert sorted(model.tool_names) == ["clock", "load_skill", "read_skill_resource"]
    loaded, file = (message.content for message in state["messages"] if message.type == "tool")
    assert loaded.startswith(BIKE["content"])
    assert file == "Let the glue dry."
    assert "fix-puncture@1" in tenant.carried("chat")


def test_the_shortlist_goes_beside_the_message_and_not_into_the_history(tenant, skills):
    tenant.create(*MANY_TEAS)
    model = ScriptedChatModel(script=LOADING[:1])

    state = create_agent(model, middleware=[skills]).invoke(said(ASK_TEA))

    for system, user, *_ in model.calls:
        assert "<skill_shortlist>" not in system.content
        assert user.content.startswith("<skill_shortlist>")
        assert user.content.endswith(ASK_TEA)
    assert len(model.calls) == 2
    assert state["messages"][0].content == ASK_TEA
    assert state.keys() == {"messages"}


def test_content_blocks_are_read_and_kept(tenant, proxy, skills):
    tenant.create(*MANY_TEAS)
    model = ScriptedChatModel()
    cached = {"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}
    file = {"type": "file", "base64": "AA==", "mime_type": "application/pdf", "filename": "a.pdf"}
    blocks = [{"type": "text", "text": ASK_TEA}, file]
    agent = create_agent(model, system_prompt=SystemMessage([cached]), middleware=[skills])

    agent.invoke(said(blocks))

    [request] = proxy.sent_to("/select")
    assert (request.body["message"], request.body["attachments"]) == (ASK_TEA, [{"name": "a.pdf"}])
    [(system, user)] = model.calls
    assert system.content[0] == cached
    assert "<skill " in system.content[1]["text"]
    assert user.content[0]["text"].startswith("<skill_shortlist>")
    assert user.content[1:] == blocks


def test_each_turn_of_a_thread_selects_again(tenant, skills):
    model = ScriptedChatModel()
    agent = create_agent(model, middleware=[skills], checkpointer=InMemorySaver())

    for message in [ASK_TEA, "yes, do it", ASK_BIKE]:
        agent.invoke(said(message), thread("chat"))

    assert len(tenant.selections("chat")) == 3
    assert [TEA["content"] in call[0].content for call in model.calls] == [True, True, False]
    assert BIKE["content"] in model.calls[2][0].content


def test_a_turn_that_resumes_after_an_approval_keeps_its_selection(proxy, skills):
    model = ScriptedChatModel(script=[("clock", {})])
    middleware = [skills, HumanInTheLoopMiddleware({"clock": True})]
    agent = create_agent(model, [clock], middleware=middleware, checkpointer=InMemorySaver())

    assert "__interrupt__" in agent.invoke(said(ASK_TEA), thread("chat"))
    agent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), thread("chat"))

    assert len(proxy.sent_to("/select")) == 1
    assert [TEA["content"] in call[0].content for call in model.calls] == [True, True]


async def test_concurrent_conversations_stay_apart(tenant, skills):
    model = ScriptedChatModel(script=LOADING)
    agent = create_agent(model, middleware=[skills])

    await asyncio.gather(*(agent.ainvoke(said(message)) for message in [ASK_TEA, ASK_BIKE] * 2))

    assert [len(tenant.selections(session)) for session in tenant.sessions()] == [1] * 4
    assert all("fix-puncture@1" in tenant.carried(name) for name in tenant.sessions())
    assert len(model.calls) == 12
    for system, user, *_ in model.calls:
        assert (TEA["content"] in system.content) == user.content.endswith(ASK_TEA)
        assert (BIKE["content"] in system.content) == user.content.endswith(ASK_BIKE)


def test_an_agents_name_limits_the_selection_and_the_tools(tenant, proxy):
    tenant.set_agent("barista", "brew-tea")
    model = ScriptedChatModel(script=LOADING[:1])
    middleware = [SkillplaneMiddleware(Client(proxy.url, tenant.token), agent="barista")]

    create_agent(model, middleware=middleware).invoke(said(ASK_BIKE))

    user, _, result = model.calls[-1]
    assert user.content == ASK_BIKE
    assert result.content.startswith("Error: ")


def test_a_turn_goes_on_in_an_outage(proxy, skills, caplog):
    proxy.go_down()
    model = ScriptedChatModel()

    create_agent(model, system_prompt="Be brief.", middleware=[skills]).invoke(said(ASK_TEA))

    assert [message.content for message in model.calls[0]] == ["Be brief.", ASK_TEA]
    assert "No skills were selected." in caplog.text


def test_a_paste_past_the_limit_does_not_end_the_turn(skills):
    model = ScriptedChatModel()
    message = f"$brew-tea {'🍵' * 100_000}"

    create_agent(model, middleware=[skills]).invoke(said(message))

    [(system, user)] = model.calls
    assert TEA["content"] in system.content
    assert user.content == message


def test_an_async_client_cannot_serve_invoke(proxy):
    middleware = [SkillplaneMiddleware(AsyncClient(proxy.url, "token"))]

    with pytest.raises(TypeError, match="needs a Client"):
        create_agent(ScriptedChatModel(), middleware=middleware).invoke(said(ASK_TEA))
