import asyncio
import queue

import pytest

from skillplane import AsyncClient, Client, Problem
from support.skills import TEA
from support.tenant import URL

PLAN = {
    "SKILL.md": b"---\nname: draft-plan\ndescription: Draft a plan.\n---\nList the steps.",
    "agents/skillplane.yaml": b"contract: {input: {goal: string}, output: {summary: string}}",
}


async def test_a_run_is_recorded_with_its_payloads_and_scored(client, tenant):
    selection = await client.select(message="$brew-tea", session="chat")
    options = {"agent": "barista", "session": "chat", "selection_id": selection["selectionId"]}

    async with client.execute("Brew Tea", {"cups": 2}, context=["menu"], **options) as skill:
        skill.model_calls.append({"model": "large", "inputTokens": 9, "outputTokens": 2})
        skill.tool_calls.append({"name": "read"})
        skill.artifacts.append({"id": "cup-1"})
        skill.outputs = {"ready": True}
    scored = await client.score_execution(execution_id=skill.execution_id, name="good", value=0.8)

    assert (skill.name, skill.ref, skill.online) == ("brew-tea", "brew-tea@1", True)
    assert skill.content.strip() == TEA["content"]
    assert (scored["status"], scored["agent"], scored["session"]) == (
        "succeeded",
        "barista",
        "chat",
    )
    assert scored["selectionId"] == selection["selectionId"]
    assert scored["outcome"]["tokens"] == {"input": 9, "output": 2}
    assert (scored["outcome"]["toolCalls"], scored["outcome"]["artifacts"]) == (1, ["cup-1"])
    assert scored["scores"] == [{"name": "good", "value": 0.8}]
    payloads = tenant.payloads(skill.execution_id)
    assert [payloads[name] for name in ["inputs", "context", "outputs"]] == [
        {"cups": 2},
        ["menu"],
        {"ready": True},
    ]


async def test_an_exception_is_recorded_and_raised_again(client, tenant):
    with pytest.raises(KeyError, match="no kettle"):
        async with client.execute("brew-tea"):
            raise KeyError("no kettle")

    [execution] = tenant.executions()
    assert (execution["status"], execution["outcome"]["errorType"]) == ("failed", "KeyError")


async def test_a_cancelled_run_is_recorded_as_failed(tenant):
    async with AsyncClient(URL, tenant.token) as client:
        began = asyncio.Event()

        async def run():
            async with client.execute("brew-tea"):
                began.set()
                await asyncio.Event().wait()

        task = asyncio.create_task(run())
        await began.wait()
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    assert tenant.executions()[0]["outcome"]["errorType"] == "CancelledError"


@pytest.mark.parametrize("inputs", [{"goal": 7}, {"goal": object()}], ids=["contract", "not JSON"])
async def test_unfit_inputs_are_refused_before_the_block(client, tenant, inputs):
    tenant.import_skill(PLAN)

    with pytest.raises(Problem) as refused:
        async with client.execute("draft-plan", inputs):
            pytest.fail("The block ran.")

    assert refused.value.status == 400


async def test_outputs_that_break_the_contract_fail_validation(client, tenant):
    tenant.import_skill(PLAN)
    heard = []

    async with client.execute("draft-plan", {"goal": "Move"}, on_recorded=heard.append) as skill:
        skill.outputs = {"summary": 7}

    assert [receipt["validation"]["status"] for receipt in heard] == ["failed"]


@pytest.mark.parametrize(
    "make",
    [object, lambda: float("nan"), lambda: "x" * 17 * 1024 * 1024],
    ids=["not JSON", "NaN", "too large"],
)
async def test_a_run_is_recorded_without_unfit_outputs(client, tenant, make):
    async with client.execute("brew-tea") as skill:
        skill.outputs = make()

    assert tenant.executions()[0]["status"] == "succeeded"
    assert "outputs" not in tenant.payloads(skill.execution_id)


async def test_in_an_outage_a_run_uses_the_last_instructions_and_is_sent_later(
    proxied, proxy, tenant
):
    async with proxied.execute("brew-tea"):
        pass
    heard = queue.Queue()
    proxy.go_down()

    async with proxied.execute("brew-tea", session="late", on_recorded=heard.put) as skill:
        skill.outputs = ["as it was"]
    skill.outputs.append("changed afterwards")
    # The start, and then the first attempt to deliver it late, have both failed.
    while len(proxy.sent_to("/executions")) < 4:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    proxy.forward()
    receipt = await asyncio.to_thread(heard.get, timeout=30)

    assert (skill.online, skill.ref, skill.content.strip()) == (False, "brew-tea@1", TEA["content"])
    assert receipt["status"] == tenant.executions(session="late")[0]["status"] == "succeeded"
    assert tenant.payloads(skill.execution_id)["outputs"] == ["as it was"]
    assert len(proxy.sent_to("/skills")) == 1


async def test_closing_delivers_an_outcome_that_waits_for_a_retry(proxied, proxy, tenant):
    async with proxied.execute("brew-tea"):
        proxy.go_down()
    proxy.forward()

    await proxied.aclose()

    assert tenant.executions()[0]["status"] == "succeeded"


async def test_a_run_that_cannot_be_recorded_goes_on_and_is_logged(proxied, proxy, caplog):
    proxy.go_down()

    async with proxied.execute("brew-tea") as skill:
        pass
    await proxied.aclose()

    assert (skill.online, skill.ref, skill.content) == (False, "brew-tea", "")
    assert "Skillplane did not record a run." in caplog.text


async def test_a_failing_listener_does_not_fail_the_run(client, caplog):
    async with client.execute("brew-tea", on_recorded=lambda _: 1 / 0):
        pass

    assert "The on_recorded listener failed." in caplog.text


def test_a_listener_may_call_the_client(tenant):
    with Client(URL, tenant.token) as client:

        def score(receipt):
            client.score_execution(execution_id=receipt["executionId"], name="good", value=1)

        with client.execute("brew-tea", on_recorded=score):
            pass

    assert tenant.executions()[0]["scores"] == [{"name": "good", "value": 1}]
