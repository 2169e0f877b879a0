import asyncio

import pytest
from agents import Agent, RunConfig, RunContextWrapper, Runner, SQLiteSession, function_tool

from skillplane import AsyncClient, Client
from skillplane.openai_agents import with_skills
from support.agents_model import scripted_model
from support.skills import ASK_BIKE, ASK_TEA, BIKE, MANY_TEAS, TEA

LOADING = [
    ("load_skill", {"ref": "fix-puncture"}),
    ("read_skill_resource", {"ref": "fix-puncture", "path": "references/glue.md"}),
]


@function_tool
def clock():
    """Tell the time."""
    return "Four o'clock."


@pytest.fixture
def skills(tenant, proxy):
    with Client(proxy.url, tenant.token) as client:
        yield client


async def run_streamed(agent, message):
    result = Runner.run_streamed(agent, message)
    async for _ in result.stream_events():
        pass
    return result


async def run_sync(agent, message):
    return await asyncio.to_thread(Runner.run_sync, agent, message)


@pytest.mark.parametrize(
    ("kind", "run"),
    [(AsyncClient, Runner.run), (AsyncClient, run_streamed), (Client, run_sync)],
)
async def test_a_turn_of_three_steps_selects_once_and_reports_the_load(tenant, proxy, kind, run):
    model = scripted_model(LOADING)
    base = Agent(name="Assistant", instructions="Be brief.", model=model, tools=[clock])

    result = await run(with_skills(base, kind(proxy.url, tenant.token), session="chat"), ASK_TEA)

    [selection] = tenant.selections("chat")
    assert [skill["ref"] for skill in selection["selected"]] == ["brew-tea@1"]
    assert len(proxy.sent_to("/select")) == 1
    systems = [call.system_instructions for call in model.calls]
    assert systems == [systems[0]] * 3
    assert systems[0].startswith("Be brief.\n\n")
    assert TEA["content"] in systems[0]
    names = [tool.name for tool in model.calls[0].tools]
    assert names == ["clock", "load_skill", "read_skill_resource"]
    loaded, file = (item["output"] for item in result.to_input_list() if "output" in item)
    assert loaded.startswith(BIKE["content"])
    assert file == "Let the glue dry."
    assert "fix-puncture@1" in tenant.carried("chat")
    assert (base.instructions, base.tools) == ("Be brief.", [clock])


async def test_the_shortlist_follows_the_agents_own_instructions_and_the_prompt(tenant, skills):
    tenant.create(*MANY_TEAS)
    model = scripted_model()
    base = Agent(name="Assistant", instructions=lambda run, _: f"Help {run.context}.", model=model)

    await Runner.run(with_skills(base, skills), ASK_TEA, context="Ada")

    system = model.calls[0].system_instructions
    assert system.index("Help Ada.") < system.index("<skill ") < system.index("<skill_shortlist>")


async def test_a_message_in_parts_gives_its_text_and_file_names(proxy, skills):
    file = {"type": "input_file", "filename": "a.pdf", "file_data": "AA=="}
    message = {"role": "user", "content": [{"type": "input_text", "text": ASK_TEA}, file]}

    await Runner.run(with_skills(Agent(name="A", model=scripted_model()), skills), [message])

    [request] = proxy.sent_to("/select")
    assert (request.body["message"], request.body["attachments"]) == (ASK_TEA, [{"name": "a.pdf"}])


@pytest.mark.parametrize("context", [None, RunContextWrapper(None)], ids=["new", "reused"])
async def test_each_turn_of_a_conversation_selects_again(tenant, skills, context):
    model = scripted_model()
    agent = with_skills(Agent(name="Assistant", model=model), skills, session="chat")
    history = SQLiteSession("chat")

    for message in [ASK_TEA, "yes, do it", ASK_BIKE]:
        await Runner.run(agent, message, session=history, context=context)
    history.close()

    assert len(tenant.selections("chat")) == 3
    systems = [call.system_instructions for call in model.calls]
    assert [TEA["content"] in system for system in systems] == [True, True, False]
    assert BIKE["content"] in systems[2]


@pytest.mark.parametrize("session", [None, lambda run: run.context], ids=["unnamed", "named"])
async def test_concurrent_conversations_stay_apart(tenant, skills, session):
    model = scripted_model(LOADING)
    agent = with_skills(Agent(name="Assistant", model=model), skills, session=session)
    chats = {"a": ASK_TEA, "b": ASK_BIKE, "c": ASK_TEA, "d": ASK_BIKE}

    await asyncio.gather(*(Runner.run(agent, text, context=chat) for chat, text in chats.items()))

    assert [len(tenant.selections(name)) for name in tenant.sessions()] == [1] * 4
    assert (tenant.sessions() == list(chats)) == (session is not None)
    assert all("fix-puncture@1" in tenant.carried(name) for name in tenant.sessions())
    assert len(model.calls) == 12
    for call in model.calls:
        message = call.input[0]["content"]
        assert (TEA["content"] in call.system_instructions) == (message == ASK_TEA)
        assert (BIKE["content"] in call.system_instructions) == (message == ASK_BIKE)


async def test_after_a_handoff_an_agent_selects_its_own_skills_in_the_same_turn(
    tenant, proxy, skills
):
    tenant.set_agent("mechanic", "fix-puncture")
    tenant.set_agent("barista", "brew-tea")
    first, second = scripted_model([("transfer_to_mechanic", {})]), scripted_model()
    mechanic = with_skills(Agent(name="mechanic", model=second), skills, agent="mechanic")
    base = Agent(name="barista", model=first, handoffs=[mechanic])

    await Runner.run(with_skills(base, skills, agent="barista"), ASK_BIKE)

    assert first.calls[0].system_instructions is None
    assert BIKE["content"] in second.calls[0].system_instructions
    before, after = (request.body for request in proxy.sent_to("/select"))
    assert (before["session"], before["turn"]) == (after["session"], after["turn"])


async def test_a_handoff_that_folds_the_history_keeps_the_users_message(skills):
    first, second = scripted_model([("transfer_to_mechanic", {})]), scripted_model()
    mechanic = with_skills(Agent(name="mechanic", model=second), skills)
    agent = with_skills(Agent(name="barista", model=first, handoffs=[mechanic]), skills)

    await Runner.run(agent, ASK_BIKE, run_config=RunConfig(nest_handoff_history=True))

    assert BIKE["content"] in second.calls[0].system_instructions


async def test_a_reused_context_does_not_give_one_conversation_anothers_skills(skills):
    model = scripted_model()
    agent = with_skills(Agent(name="A", model=model), skills, session=lambda run: run.context)
    skills.select(message=ASK_TEA, session="a")
    skills.select(message=ASK_BIKE, session="b")
    context = RunContextWrapper(None)

    for chat in ["a", "b"]:
        context.context = chat
        await Runner.run(agent, "yes, do it", context=context)

    assert [TEA["content"] in call.system_instructions for call in model.calls] == [True, False]


async def test_a_load_is_not_the_tool_call_that_ends_a_run(skills):
    model = scripted_model([*LOADING, ("clock", {})])
    base = Agent(name="A", model=model, tools=[clock], tool_use_behavior="stop_on_first_tool")

    result = await Runner.run(with_skills(base, skills), ASK_TEA)

    assert result.final_output == "Four o'clock."


async def test_a_turn_goes_on_in_an_outage(proxy, skills, caplog):
    proxy.go_down()
    model = scripted_model()
    agent = with_skills(Agent(name="Assistant", instructions="Be brief.", model=model), skills)

    result = await Runner.run(agent, ASK_TEA)

    assert (result.final_output, model.calls[0].system_instructions) == ("Done.", "Be brief.")
    assert "No skills were selected." in caplog.text
