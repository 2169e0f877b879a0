"""The event loop on which every `Client` runs its calls, in one thread for the whole process.

A blocking socket has a timeout for each read, and none for a name lookup. On a loop, a call has one
deadline, and an outcome is retried while the caller goes on.
"""

import asyncio
import os
import threading
from collections.abc import Awaitable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")

_lock = threading.Lock()
_loop: asyncio.AbstractEventLoop | None = None


def wait_for(work: Awaitable[Result]) -> Result:
    future = submit(work)
    try:
        return future.result()
    finally:
        # This stops the work if the wait was interrupted, as by Ctrl-C.
        future.cancel()


def submit(work: Awaitable[Result]) -> Future[Result]:
    """The work sees the caller's context variables, and so its active span."""

    async def run() -> Result:
        return await work

    return asyncio.run_coroutine_threadsafe(run(), _running_loop())


def _running_loop() -> asyncio.AbstractEventLoop:
    global _loop
    with _lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="skillplane", daemon=True).start()
        return _loop


def _forget_loop() -> None:
    global _lock, _loop
    _lock, _loop = threading.Lock(), None


# A fork, such as a web server's worker, does not inherit the thread. Windows has no fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_loop)
