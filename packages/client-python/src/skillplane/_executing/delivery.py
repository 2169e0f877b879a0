import asyncio
import inspect
import logging
from collections.abc import Callable
from dataclasses import dataclass

from .._calls import Calls
from .._problem import Problem
from ..types import FinishReport, Receipt, StartReport
from .reporting import send_report

Listener = Callable[[Receipt | Problem], object]

_RETRY_PAUSES = (1, 4, 15, 40)

_logger = logging.getLogger("skillplane")


@dataclass(frozen=True)
class Outcome:
    late_start: StartReport | None
    """The run's start, if Skillplane did not answer it."""
    finish: FinishReport
    on_recorded: Listener | None


class Deliveries:
    """Reports the outcomes of runs, and retries in the background during an outage."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls
        # An event loop holds its tasks only weakly, so this also keeps them alive.
        self._tasks: set[asyncio.Task[None]] = set()
        self._pauses: set[asyncio.Future[None]] = set()
        self._is_closing = False

    async def deliver(self, outcome: Outcome) -> None:
        """Waits for one attempt at most. Cancelling the caller does not stop the delivery."""
        attempted = asyncio.Event()
        task = asyncio.create_task(self._deliver(outcome, attempted))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: attempted.set())
        # If the start already timed out, do not make the caller wait for a second timeout.
        if outcome.late_start is None:
            await attempted.wait()

    async def flush(self) -> None:
        """Gives each outcome that waits for a retry its last attempt now, and waits for all."""
        # After a fork, the parent's tasks are still listed, and belong to its loop.
        loop = asyncio.get_running_loop()
        self._is_closing = True
        for pause in list(self._pauses):
            if pause.get_loop() is loop:
                pause.cancel()
        try:
            await asyncio.gather(*(task for task in list(self._tasks) if task.get_loop() is loop))
        finally:
            self._is_closing = False

    async def _deliver(self, outcome: Outcome, attempted: asyncio.Event) -> None:
        result = await self._send(outcome)
        for seconds in _RETRY_PAUSES:
            if self._is_closing or not (isinstance(result, Problem) and result.is_outage):
                break
            attempted.set()
            await self._pause(seconds)
            result = await self._send(outcome)
        await _notify(outcome.on_recorded, result)

    async def _pause(self, seconds: float) -> None:
        """A sleep that `flush` cuts short."""
        pause = asyncio.get_running_loop().create_future()
        self._pauses.add(pause)
        try:
            await asyncio.wait([pause], timeout=seconds)
        finally:
            self._pauses.discard(pause)

    async def _send(self, outcome: Outcome) -> Receipt | Problem:
        if outcome.late_start:
            started = await send_report(self._calls, outcome.late_start)
            if isinstance(started, Problem):
                return started
        result = await send_report(self._calls, outcome.finish)
        # Outputs that are too large, or are not JSON, must not leave a run looking abandoned.
        is_unfit = isinstance(result, Problem) and result.code in (
            "invalid_input",
            "limit_exceeded",
        )
        if is_unfit and "outputs" in outcome.finish:
            without_outputs = outcome.finish.copy()
            del without_outputs["outputs"]
            return await send_report(self._calls, without_outputs)
        return result


async def _notify(listener: Listener | None, result: Receipt | Problem) -> None:
    if listener is None:
        if isinstance(result, Problem):
            _logger.warning("Skillplane did not record a run. %s", result)
        return
    try:
        returned = listener(result)
        if inspect.isawaitable(returned):
            await returned
    except Exception:
        _logger.exception("The on_recorded listener failed.")
