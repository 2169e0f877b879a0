import json
from typing import TypeVar, cast

from .. import _routes
from .._calls import DEFAULT_TIMEOUT, Calls
from .._problem import Problem
from .._transport import encode
from ..types import (
    FinishReport,
    Receipt,
    RecordedExecutions,
    RecordExecutionsRequest,
    RefusedReport,
    StartReport,
)

Report = TypeVar("Report", StartReport, FinishReport)

TIMEOUT = 3.0
"""How long a run waits for Skillplane, at its start and at its end."""

# A larger report may need longer than that to travel.
_LARGE_REPORT_BYTES = 512 * 1024


async def send_report(calls: Calls, report: StartReport | FinishReport) -> Receipt | Problem:
    """The report's receipt or its refusal, which is not raised."""
    try:
        request: RecordExecutionsRequest = {
            "reports": [report],
            "trace": {"traceparent": report["traceparent"]},
            "timeout": DEFAULT_TIMEOUT if len(encode(report)) > _LARGE_REPORT_BYTES else TIMEOUT,
        }
        reply = await calls.make(_routes.RECORD_EXECUTIONS, request, RecordedExecutions)
    except Problem as problem:
        return problem
    [result] = reply["results"]
    if "problem" in result:
        return Problem.from_details(cast(RefusedReport, result)["problem"])
    return result


def snapshot(report: Report) -> Report:
    """A report may be sent long after it is made, and its objects may change meanwhile."""
    try:
        copy: Report = json.loads(encode(report))
    except Problem:
        # Sending it is refused, with the reason.
        return report
    return copy
