import pytest
from opentelemetry import trace

from support.skills import ASK_TEA

TRACE_ID = "4bf92f3577b34da6a3ce929d0e0e4736"
TRACE = {"traceparent": f"00-{TRACE_ID}-00f067aa0ba902b7-01", "tracestate": "vendor=1"}


async def test_a_given_trace_ties_a_selection_to_its_run(client, tenant):
    await client.select(message=ASK_TEA, session="chat", trace=TRACE)
    async with client.execute("brew-tea", trace=TRACE):
        pass

    assert tenant.selections("chat")[0]["traceId"] == TRACE_ID
    assert tenant.executions()[0]["traceId"] == TRACE_ID


async def test_the_active_span_is_continued(client, tenant, spans):
    with trace.get_tracer("test").start_as_current_span("turn") as turn:
        await client.select(message=ASK_TEA, session="chat")
        async with client.execute("Brew Tea", session="chat") as skill:
            inside = trace.get_current_span()

    trace_id = trace.format_trace_id(turn.get_span_context().trace_id)
    assert tenant.selections("chat")[0]["traceId"] == trace_id
    assert tenant.executions()[0]["traceId"] == trace_id
    run, _ = spans.get_finished_spans()
    assert run.name == "execute_tool skill brew-tea"
    assert (run.context, run.parent) == (inside.get_span_context(), turn.get_span_context())
    assert dict(run.attributes) == {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": "skill",
        "gen_ai.skill.name": "brew-tea",
        "gen_ai.conversation.id": "chat",
        "skillplane.execution.id": skill.execution_id,
        "skillplane.skill.ref": "brew-tea@1",
    }


async def test_a_span_has_an_errors_type_and_not_its_message(client, spans):
    with pytest.raises(ValueError, match="private"):
        async with client.execute("brew-tea", {"ask": "private"}):
            raise ValueError("private")

    [span] = spans.get_finished_spans()
    assert span.status.status_code is trace.StatusCode.ERROR
    assert span.attributes["error.type"] == "ValueError"
    assert "private" not in span.to_json()


async def test_a_trace_goes_in_headers_unless_it_cannot_be_one(proxied, proxy):
    await proxied.select(message=ASK_TEA, trace=TRACE)
    await proxied.select(message=ASK_TEA, trace={"traceparent": "00\r\nx-other: 1"})

    sent, dropped = (request.headers for request in proxy.requests)
    assert TRACE.items() <= sent.items()
    assert not {"traceparent", "x-other"} & dropped.keys()


@pytest.mark.parametrize("header", [None, "", "not a trace"])
async def test_a_header_that_a_request_lacked_or_garbled_is_ignored(client, tenant, header):
    given = {"traceparent": header, "tracestate": None}

    await client.select_for_turn(message=ASK_TEA, trace=given)
    async with client.execute("brew-tea", trace=given):
        pass

    assert tenant.executions()[0]["status"] == "succeeded"
