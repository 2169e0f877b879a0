from contextlib import asynccontextmanager
from dataclasses import replace


class Awaited:
    """Gives a `Client` the shape of an `AsyncClient`, so that one test covers both."""

    def __init__(self, client):
        self._client = client

    def __getattr__(self, name):
        return _awaitable(getattr(self._client, name))

    async def aclose(self):
        self._client.close()

    def skill_tools(self, **scope):
        tools = self._client.skill_tools(**scope)
        return [replace(tool, run=_awaitable(tool.run)) for tool in tools]

    @asynccontextmanager
    async def execute(self, *args, **options):
        with self._client.execute(*args, **options) as skill:
            yield skill


def _awaitable(function):
    async def call(*args, **kwargs):
        return function(*args, **kwargs)

    return call
