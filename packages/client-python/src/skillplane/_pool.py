import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx

_CONNECTIONS = 100
_IDLE_CONNECTIONS = 20


class Pool:
    """The HTTP connections of one event loop, each in an httpx client of its own.

    In httpx's own pool, a request that is cancelled at its deadline may leave its connection taken
    for good. A busy client would lose them all in an outage, and never recover.
    """

    def __init__(self, ssl_context: ssl.SSLContext) -> None:
        self._ssl_context = ssl_context
        self._slots = asyncio.Semaphore(_CONNECTIONS)
        self._idle: list[httpx.AsyncClient] = []
        self._is_closed = False

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[httpx.AsyncClient]:
        """Lends a connection for one request. It is used again only if that succeeds."""
        async with self._slots:
            client = self._idle.pop() if self._idle else self._new_client()
            try:
                yield client
            except BaseException:
                await client.aclose()
                raise
            if self._is_closed or len(self._idle) >= _IDLE_CONNECTIONS:
                await client.aclose()
            else:
                self._idle.append(client)

    async def aclose(self) -> None:
        self._is_closed = True
        while self._idle:
            await self._idle.pop().aclose()

    def _new_client(self) -> httpx.AsyncClient:
        # httpx's own timeouts are for each read and write. The caller's covers the whole call.
        return httpx.AsyncClient(verify=self._ssl_context, timeout=None)
