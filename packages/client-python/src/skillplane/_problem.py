from collections.abc import Mapping
from typing import Any, Self

_STANDARD_FIELDS = {"type", "title", "status", "detail", "code", "retryable"}


class Problem(Exception):
    """A refusal, or an outage. `code` names the kind, and `detail` is safe to show."""

    def __init__(
        self,
        code: str,
        detail: str,
        status: int,
        retryable: bool = False,
        extensions: Mapping[str, Any] | None = None,
    ) -> None:
        # Pickle rebuilds an exception from these, as when a task queue passes it on.
        super().__init__(code, detail, status, retryable, extensions)
        self.code = code
        self.detail = detail
        self.status = status
        self.retryable = retryable
        self.extensions = dict(extensions or {})

    def __str__(self) -> str:
        return self.detail

    @property
    def is_outage(self) -> bool:
        """Whether Skillplane cannot answer just now, whatever the request holds."""
        return self.status >= 500 or self.code == "rate_limited"

    @classmethod
    def from_details(cls, details: Mapping[str, Any]) -> Self:
        """Reads RFC 9457 problem details as Skillplane writes them."""
        extensions = {key: details[key] for key in details.keys() - _STANDARD_FIELDS}
        return cls(
            details["code"], details["detail"], details["status"], details["retryable"], extensions
        )


def invalid_input(detail: str) -> Problem:
    return Problem("invalid_input", detail, 400)


def unavailable(detail: str) -> Problem:
    return Problem("unavailable", detail, 503, retryable=True)


def timed_out(seconds: float) -> Problem:
    detail = f"Skillplane did not answer within {seconds:g} s."
    return Problem("timeout", detail, 504, retryable=True)
