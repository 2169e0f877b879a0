import asyncio
import contextlib

import nats
import pytest

from skillplane import AsyncClient
from skillplane.nats import NatsTransport
from support.broken_servers import stalled_nats
from support.skills import ASK_TEA


def over(connection, tenant):
    return AsyncClient(transport=NatsTransport(connection, token=tenant.token, tenant=tenant.name))


async def test_bodies_past_the_bus_limit_travel_in_parts(connection, tenant):
    text = "A line of a long file, é.\n" * 50_000
    resources = [{"path": "long.md", "content": text}]
    tenant.create({"name": "long", "summary": "Long.", "content": "Read.", "resources": resources})
    client = over(connection, tenant)

    async with client.execute("long") as skill:
        skill.outputs = (await client.read_skill_resource(ref="long", path="long.md"))["content"]

    assert len(text) > connection.max_payload
    assert tenant.payloads(skill.execution_id)["outputs"] == text


async def test_closing_the_client_leaves_the_connection_open(connection, tenant):
    await over(connection, tenant).aclose()

    assert connection.is_connected


async def test_a_turn_goes_on_when_the_connection_is_closed(connection, tenant):
    await connection.close()

    reply = await over(connection, tenant).select_for_turn(message=ASK_TEA)

    assert reply["scorer"] == "none"
    assert "Nothing answers" in reply["warnings"][0]


async def test_a_call_has_a_deadline(connection, tenant):
    reply = await over(connection, tenant).select_for_turn(message=ASK_TEA, timeout=0)

    assert "did not answer" in reply["warnings"][0]


async def test_the_deadline_holds_while_the_bus_reads_nothing():
    async with stalled_nats() as url:
        connection = await nats.connect(url, pending_size=1, allow_reconnect=False)
        filling = asyncio.create_task(connection.publish("filler", bytes(32 * 1024 * 1024)))
        client = AsyncClient(transport=NatsTransport(connection, token="token"))

        selecting = asyncio.create_task(client.select_for_turn(message=ASK_TEA, timeout=0.2))
        await asyncio.wait([selecting], timeout=30)

        was_stalled, has_answered = not filling.done(), selecting.done()
    with contextlib.suppress(ConnectionError):
        await connection.close()
    selecting.cancel()

    assert (was_stalled, has_answered) == (True, True)
    assert "did not answer" in selecting.result()["warnings"][0]


@pytest.mark.parametrize("name", ["a.b", "*", ">", "a b", "a\n", ""])
async def test_a_tenants_name_cannot_change_the_subject(connection, name):
    with pytest.raises(ValueError, match="tenant"):
        NatsTransport(connection, token="token", tenant=name)
