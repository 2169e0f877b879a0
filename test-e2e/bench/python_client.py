"""Times a selection through each client and through bare httpx, and prints the medians as JSON."""

import asyncio
import inspect
import json
import os
import statistics
import sys
import time
from collections.abc import Callable

import httpx

from skillplane import AsyncClient, Client

WARM_UP_ROUNDS = 100
ROUNDS = 500

URL = f"{os.environ['SKILLPLANE_URL']}/api/v1/select"
HEADERS = {"authorization": f"Bearer {os.environ['SKILLPLANE_TOKEN']}"}


async def main(message: str) -> None:
    bare, bare_async = httpx.Client(headers=HEADERS), httpx.AsyncClient(headers=HEADERS)
    client, async_client = Client(), AsyncClient()

    def with_bare() -> object:
        return bare.post(URL, json={"message": message}).raise_for_status().json()

    async def with_bare_async() -> object:
        return (await bare_async.post(URL, json={"message": message})).raise_for_status().json()

    ways: dict[str, Callable[[], object]] = {
        "httpx.Client": with_bare,
        "Client": lambda: client.select(message=message),
        "httpx.AsyncClient": with_bare_async,
        "AsyncClient": lambda: async_client.select(message=message),
    }
    times: dict[str, list[float]] = {name: [] for name in ways}
    # The ways take turns, so that a change in the machine's load reaches them all.
    for _ in range(WARM_UP_ROUNDS + ROUNDS):
        for name, select in ways.items():
            began = time.perf_counter()
            if inspect.isawaitable(reply := select()):
                await reply
            times[name].append((time.perf_counter() - began) * 1000)
    rows = {name: {"median ms": statistics.median(times[name][WARM_UP_ROUNDS:])} for name in ways}
    print(json.dumps(rows))


asyncio.run(main(sys.argv[1]))
