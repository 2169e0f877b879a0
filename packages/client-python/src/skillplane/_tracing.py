"""Joins the application's OpenTelemetry traces. With no tracer set up, nothing is recorded."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from ._options import TraceContext
from ._transport import is_header_value

_TOOL = "skill"


def active_trace() -> TraceContext | None:
    headers: dict[str, str] = {}
    TraceContextTextMapPropagator().inject(headers)
    if "traceparent" not in headers:
        return None
    context: TraceContext = {"traceparent": headers["traceparent"]}
    if "tracestate" in headers:
        context["tracestate"] = headers["tracestate"]
    return context


def trace_headers(context: TraceContext | None) -> dict[str, str]:
    """A trace is often copied from a request, whose headers may be absent or malformed."""
    given: Mapping[str, object] = context or {}
    headers = {
        name: value
        for name in ("traceparent", "tracestate")
        if isinstance(value := given.get(name), str) and is_header_value(value)
    }
    return headers if "traceparent" in headers else {}


def new_trace() -> TraceContext:
    return {"traceparent": f"00-{secrets.token_hex(16)}-{secrets.token_hex(8)}-00"}


@contextmanager
def skill_span() -> Iterator[trace.Span]:
    """The span of one run. `name_span` names it, once the skill is known."""
    # An exception's message may quote an end user, so only its type goes on the span.
    with trace.get_tracer("skillplane").start_as_current_span(
        f"execute_tool {_TOOL}",
        attributes={"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": _TOOL},
        record_exception=False,
        set_status_on_exception=False,
    ) as span:
        try:
            yield span
        except BaseException as error:
            span.set_status(trace.StatusCode.ERROR)
            span.set_attribute("error.type", type(error).__name__)
            raise


def name_span(span: trace.Span, skill: str, attributes: dict[str, str | None]) -> None:
    span.update_name(f"execute_tool {_TOOL} {skill}")
    span.set_attribute("gen_ai.skill.name", skill)
    span.set_attributes({key: value for key, value in attributes.items() if value is not None})
