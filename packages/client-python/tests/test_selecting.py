import asyncio
import json
import pickle
import socket

import pytest

from skillplane import AsyncClient, Client, Problem
from support.broken_servers import garbled_tls, write_certificate
from support.skills import ASK_BIKE, ASK_TEA, MANY_TEAS, TEA, names_of
from support.tenant import URL


async def test_selects_a_skill_with_its_prompt(client):
    reply = await client.select_for_turn(message=ASK_TEA)

    assert names_of(reply) == ["brew-tea"]
    assert TEA["content"] in reply["prompt"]


async def test_arguments_are_in_snake_case_and_none_is_left_out(client, tenant):
    tenant.create(*MANY_TEAS)

    reply = await client.select(
        message=ASK_TEA, min_confidence=1, budget={"shortlist": 2}, session=None
    )

    assert reply["selected"] == []
    assert len(reply["shortlist"]) == 2
    assert "selectionId" not in reply


async def test_a_message_may_hold_any_text(client):
    reply = await client.select(message=f"{ASK_TEA} 烏龍茶 \ud83d \x00\r\n")

    assert names_of(reply) == ["brew-tea"]


async def test_nothing_that_a_user_sends_ends_a_turn(client):
    message = f"$brew-tea {'🍵' * 100_000} $fix-puncture"
    attachments = [{"name": "a" * 2000 + ".pdf", "type": "b" * 2000}] * 101

    reply = await client.select_for_turn(message=message, attachments=attachments)

    assert sorted(names_of(reply)) == ["brew-tea", "fix-puncture"]


async def test_a_refusal_is_raised_even_for_a_turn(client):
    with pytest.raises(Problem, match="minConfidence") as refused:
        await client.select_for_turn(message=ASK_TEA, min_confidence=7)

    problem = pickle.loads(pickle.dumps(refused.value))
    assert (problem.code, problem.status, problem.retryable) == ("invalid_input", 400, False)
    assert problem.extensions["errors"][0]["field"] == "minConfidence"


def test_a_bad_token_is_not_taken_for_an_outage():
    with Client(URL, "not-a-token") as client, pytest.raises(Problem) as refused:
        client.select_for_turn(message=ASK_TEA)

    assert refused.value.code == "unauthenticated"


LIMITED = {
    "type": "urn:skillplane:problem:rate_limited",
    "title": "Too many requests",
    "status": 429,
    "detail": "Slow down.",
    "code": "rate_limited",
    "retryable": True,
}


@pytest.mark.parametrize(
    ("fail", "code"),
    [
        pytest.param(lambda proxy: proxy.hang(), "timeout", id="silence"),
        pytest.param(lambda proxy: proxy.trickle(), "timeout", id="endless reply"),
        pytest.param(lambda proxy: proxy.go_down(), "unavailable", id="502"),
        pytest.param(
            lambda proxy: proxy.answer(200, "application/json", "{"),
            "unavailable",
            id="broken JSON",
        ),
        pytest.param(
            lambda proxy: proxy.answer(403, "application/problem+json", '{"title": "No"}'),
            "unavailable",
            id="another server's problem",
        ),
        pytest.param(
            lambda proxy: proxy.answer(429, "application/problem+json", json.dumps(LIMITED)),
            "rate_limited",
            id="rate limit",
        ),
    ],
)
async def test_a_turn_goes_on_through_an_outage(proxied, proxy, fail, code):
    timeout = 0.2 if code == "timeout" else 30
    fail(proxy)

    reply = await proxied.select_for_turn(message=ASK_TEA, timeout=timeout)
    with pytest.raises(Problem) as failed:
        await proxied.select(message=ASK_TEA, timeout=timeout)

    assert failed.value.code == code
    assert reply["warnings"] == [f"No skills were selected. {failed.value}"]
    assert (reply["selected"], reply["prompt"], reply["shortlistPrompt"]) == ([], "", "")
    assert reply["scorer"] == "none"
    proxy.forward()
    assert names_of(await proxied.select(message=ASK_TEA)) == ["brew-tea"]


async def test_a_busy_client_recovers_from_an_outage(tenant, proxy):
    proxy.hang()

    async with AsyncClient(proxy.url, tenant.token) as client:
        # More calls than the client has connections give up together.
        for _ in range(3):
            calls = [client.select_for_turn(message=ASK_TEA, timeout=1) for _ in range(200)]
            await asyncio.gather(*calls)
        proxy.forward()

        assert names_of(await client.select(message=ASK_TEA, timeout=30)) == ["brew-tea"]


async def test_a_turn_has_a_deadline_unasked(tenant, proxy):
    proxy.hang()

    async with AsyncClient(proxy.url, tenant.token) as client:
        reply = await client.select_for_turn(message=ASK_TEA)

    assert "did not answer within 3 s" in reply["warnings"][0]


def test_a_turn_goes_on_when_nothing_listens():
    with socket.create_server(("127.0.0.1", 0)) as closed:
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"

    with Client(url, "token") as client:
        reply = client.select_for_turn(message=ASK_TEA)

    assert reply["warnings"] == [f"No skills were selected. Cannot reach Skillplane at {url}."]


def test_a_turn_goes_on_when_tls_breaks_after_the_handshake(tmp_path, monkeypatch):
    certificate = tmp_path / "server.pem"
    write_certificate(certificate)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))

    with garbled_tls(certificate) as url, Client(url, "token") as client:
        reply = client.select_for_turn(message=ASK_TEA, timeout=30)

    assert reply["warnings"] == [f"No skills were selected. Cannot reach Skillplane at {url}."]


async def test_a_turn_goes_on_when_another_program_answers_in_json(proxied, proxy):
    proxy.answer(200, "application/json", '{"status": "down for maintenance"}')

    reply = await proxied.select_for_turn(message=ASK_TEA, timeout=30)

    assert (reply["prompt"], reply["scorer"]) == ("", "none")


async def test_a_read_asks_for_the_last_position_that_the_client_saw(proxied, proxy):
    first = await proxied.select(message=ASK_TEA)
    await proxied.select(message=ASK_BIKE)

    assert [request.body.get("after") for request in proxy.requests] == [None, first["position"]]


async def test_concurrent_calls_get_their_own_replies(tenant):
    async with AsyncClient(URL, tenant.token) as client:
        calls = [client.select(message=message) for message in [ASK_TEA, ASK_BIKE] * 5]
        replies = await asyncio.gather(*calls)

    assert [names_of(reply) for reply in replies] == [["brew-tea"], ["fix-puncture"]] * 5
