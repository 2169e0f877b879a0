from typing import NotRequired, TypedDict


class TraceContext(TypedDict):
    """W3C Trace Context."""

    traceparent: str
    tracestate: NotRequired[str]


class CallOptions(TypedDict, total=False):
    """The arguments that every operation takes beside its own."""

    timeout: float | None
    """The deadline of the whole call, in seconds."""
    idempotency_key: str | None
    """Repeating a write with the same key returns the first outcome, and changes nothing."""
    trace: TraceContext | None
    """The trace to continue. It is that of the active OpenTelemetry span unless given."""
