import re
import secrets
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TypedDict, cast

from opentelemetry.trace import Span

from .._calls import Calls, fields_of
from .._options import TraceContext
from .._problem import Problem
from .._tracing import active_trace, name_span, new_trace, trace_headers
from ..types import Artifact, ExecutionError, FinishReport, ModelCall, StartReport, ToolCall
from .delivery import Deliveries, Listener, Outcome
from .instructions import Instructions
from .reporting import send_report, snapshot


@dataclass
class RunningSkill:
    """The skill as a run sees it. Its `outputs` and its lists are recorded with the outcome."""

    execution_id: str
    name: str
    ref: str
    """The exact version, unless Skillplane is down and this client has not run the skill before."""
    content: str
    """The instructions. Empty in that same case."""
    online: bool
    """Whether Skillplane answered the start, and so checked the inputs."""
    outputs: object = None
    model_calls: list[ModelCall] = field(default_factory=list)
    tool_calls: list[ToolCall] = field(default_factory=list)
    artifacts: list[Artifact] = field(default_factory=list)


class ExecuteOptions(TypedDict, total=False):
    agent: str | None
    session: str | None
    selection_id: str | None
    parent_execution_id: str | None
    context: object
    timeout_seconds: int | None
    """How long the run may take before it counts as abandoned."""
    trace: TraceContext | None
    """The trace to join, in an application that has no OpenTelemetry tracer."""
    on_recorded: Listener | None
    """Hears the validation result, or why the outcome could not be recorded."""


@dataclass(frozen=True)
class Run:
    skill: RunningSkill
    traceparent: str
    late_start: StartReport | None
    on_recorded: Listener | None
    began: float = field(default_factory=time.monotonic)


class Executions:
    """Records the start and the end of runs."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls
        self._instructions = Instructions(calls)
        self.deliveries = Deliveries(calls)

    async def start(self, span: Span, ref: str, inputs: object, options: ExecuteOptions) -> Run:
        """Raises a refusal. In an outage the run goes on, and its start is sent with its end."""
        start = _start_report(ref, inputs, options)
        skill = await self._begin(start)
        attributes = {
            "gen_ai.agent.name": options.get("agent"),
            "gen_ai.conversation.id": options.get("session"),
            "skillplane.execution.id": skill.execution_id,
            "skillplane.selection.id": options.get("selection_id"),
            "skillplane.skill.ref": skill.ref,
        }
        name_span(span, skill.name, attributes)

        late_start = None
        if not skill.online:
            late_start = snapshot(start)
            late_start["ref"] = skill.ref
            late_start["startedAt"] = _now()
        return Run(skill, start["traceparent"], late_start, options.get("on_recorded"))

    async def finish(self, run: Run, error: BaseException | None) -> None:
        report: FinishReport = {
            "kind": "finish",
            "executionId": run.skill.execution_id,
            "traceparent": run.traceparent,
            "durationMs": (time.monotonic() - run.began) * 1000,
            "modelCalls": run.skill.model_calls,
            "toolCalls": run.skill.tool_calls,
            "artifacts": run.skill.artifacts,
        }
        if error is not None:
            report["error"] = _described(error)
        elif run.skill.outputs is not None:
            report["outputs"] = run.skill.outputs
        await self.deliveries.deliver(Outcome(run.late_start, snapshot(report), run.on_recorded))

    async def _begin(self, start: StartReport) -> RunningSkill:
        request = (start["ref"], start.get("agent"))
        receipt = await send_report(self._calls, start)
        if not isinstance(receipt, Problem):
            ref = receipt["ref"]
            loaded = await self._instructions.load(request, ref)
        elif receipt.is_outage:
            loaded = self._instructions.last_known(request)
            ref = loaded["ref"] if loaded else start["ref"]
        else:
            raise receipt
        return RunningSkill(
            execution_id=start["executionId"],
            name=ref.partition("@")[0],
            ref=ref,
            content=loaded["content"] if loaded else "",
            online=not isinstance(receipt, Problem),
        )


def _start_report(ref: str, inputs: object, options: ExecuteOptions) -> StartReport:
    trace = active_trace() or trace_headers(options.get("trace")) or new_trace()
    arguments = {
        **options,
        "kind": "start",
        "execution_id": _new_execution_id(),
        "traceparent": trace["traceparent"],
        "ref": ref,
        "inputs": inputs,
    }
    arguments.pop("on_recorded", None)
    return cast(StartReport, fields_of(arguments))


def _new_execution_id() -> str:
    """Leads with the time, so that new rows go to the end of the server's indexes."""
    return f"{time.time_ns() // 1_000_000:012x}{secrets.token_hex(10)}"


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _described(error: BaseException) -> ExecutionError:
    name = type(error).__name__
    # The type is kept in the log, which takes only a short ASCII identifier.
    if re.fullmatch(r"\w{1,64}", name, re.ASCII):
        return {"type": name, "message": str(error)}
    return {"message": str(error)}
