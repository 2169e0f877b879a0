import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from skillplane import AsyncClient, Client, Problem
from support.skills import ASK_BIKE, ASK_TEA, names_of
from support.tenant import URL


def public(kind):
    return {name for name in dir(kind) if not name.startswith("_")}


def test_both_clients_have_the_same_methods():
    assert public(Client) - {"close"} == public(AsyncClient) - {"aclose"}


def test_the_address_and_token_come_from_the_environment(tenant, monkeypatch):
    monkeypatch.setenv("SKILLPLANE_URL", f"{URL}/")
    monkeypatch.setenv("SKILLPLANE_TOKEN", f"{tenant.token}\n")

    with Client() as client:
        assert names_of(client.select(message=ASK_TEA)) == ["brew-tea"]


@pytest.mark.parametrize(
    ("url", "token", "advice"),
    [
        (URL, "", "SKILLPLANE_TOKEN"),
        (URL, "secret\r\nx-other: 1", "one line"),
        ("127.0.0.1:4280", "secret", "http://"),
    ],
)
def test_a_wrong_setting_fails_at_once_without_showing_the_token(url, token, advice):
    with pytest.raises(ValueError, match=advice) as refused:
        Client(url, token)

    assert "secret" not in str(refused.value)


async def test_an_idempotency_key_is_sent_and_must_fit_a_header(proxied, proxy):
    await proxied.update_session(session="chat", mode="off", idempotency_key="edit 17")
    with pytest.raises(Problem, match="idempotency_key"):
        await proxied.update_session(session="chat", idempotency_key="a\r\nx-other: 1")

    assert [request.headers["idempotency-key"] for request in proxy.requests] == ["edit 17"]


def test_threads_share_a_client(tenant):
    with Client(URL, tenant.token) as client, ThreadPoolExecutor(4) as threads:
        replies = threads.map(lambda text: client.select(message=text), [ASK_TEA, ASK_BIKE] * 4)

        assert [names_of(reply) for reply in replies] == [["brew-tea"], ["fix-puncture"]] * 4


def test_an_async_client_outlives_an_event_loop(tenant):
    client = AsyncClient(URL, tenant.token)

    replies = [asyncio.run(client.select(message=ASK_TEA)) for _ in range(2)]

    assert [names_of(reply) for reply in replies] == [["brew-tea"]] * 2


FORKING = """
import os, sys
from skillplane import Client

client = Client(*sys.argv[1:3])
def show(who):
    print(who, client.select(message=sys.argv[3])["selected"][0]["name"], flush=True)

show("parent")
if os.fork() == 0:
    show("child")
    client.close()
else:
    os.wait()
    show("parent")
"""


def test_a_client_works_after_a_fork_and_keeps_no_process_alive(tenant):
    command = [sys.executable, "-c", FORKING, URL, tenant.token, ASK_TEA]

    output = subprocess.check_output(command, text=True, timeout=60)

    assert output.splitlines() == ["parent brew-tea", "child brew-tea", "parent brew-tea"]


STREAMING = """
import gc, sys
from skillplane import Client
from skillplane._background import wait_for

client = Client(*sys.argv[1:3])
def stream():
    with client.execute("brew-tea"):
        yield "Warm"

async def collect():
    gc.collect()

# The collector runs in whichever thread happens to allocate, and closes a generator there.
gc.disable()
cycle = [stream()]
cycle.append(cycle)
next(cycle[0])
del cycle
wait_for(collect())
client.close()

left_at_exit = stream()
next(left_at_exit)
"""


def test_a_run_in_an_abandoned_generator_blocks_neither_the_client_nor_the_exit(tenant):
    command = [sys.executable, "-c", STREAMING, URL, tenant.token]

    subprocess.run(command, capture_output=True, timeout=60, check=True)

    assert "failed" in [execution["status"] for execution in tenant.executions()]
