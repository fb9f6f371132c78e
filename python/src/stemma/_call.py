"""How arguments become a request, and a reply becomes a value. No I/O."""

import json
from collections.abc import AsyncIterable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

from .errors import TransportError

M = TypeVar("M", bound=BaseModel)

# The service gives these from 30 minutes to 6 hours, and is silent meanwhile.
_LONG = {"find", "forget", "find-across", "forget-across", "import", "apply-journal", "verify", "reindex"}


@dataclass(frozen=True)
class Call:
    """One use of an operation. An argument that is None is absent."""

    operation: str
    method: str
    template: str
    path: Mapping[str, str] = field(default_factory=dict)
    query: Mapping[str, Any] = field(default_factory=dict)
    body: Mapping[str, Any] | None = None
    lines: bytes | Iterable[bytes] | AsyncIterable[bytes] | None = None

    def at(self, cursor: str) -> "Call":
        """Return the call for another page."""
        if self.body is None:
            return replace(self, query={**self.query, "cursor": cursor})
        return replace(self, body={**self.body, "cursor": cursor})

    def request(self, http: httpx.Client | httpx.AsyncClient) -> httpx.Request:
        content, headers = self.lines, {}
        if self.body is not None:
            content = encode({name: value for name, value in self.body.items() if value is not None}).encode()
            headers["Content-Type"] = "application/json"
        elif self.lines is not None:
            headers["Content-Type"] = "application/x-ndjson"
        timeout = httpx.Timeout(http.timeout)
        if self.operation in _LONG:
            timeout.read = None
        return http.build_request(
            self.method,
            self.template.format_map({name: _segment(name, value) for name, value in self.path.items()}),
            params={name: _parameter(value) for name, value in self.query.items() if value is not None},
            content=content,
            headers=headers,
            timeout=timeout,
        )

    def is_answered_by(self, response: httpx.Response) -> bool:
        if self.operation == "readiness" and response.status_code == httpx.codes.SERVICE_UNAVAILABLE:
            # "down" is an answer, unless a proxy says it.
            return bool(response.headers.get("Content-Type", "").startswith("application/json"))
        return response.is_success


def _segment(name: str, value: str) -> str:
    # A URL drops these, so that deleting the memory ".." would erase its namespace.
    if value in ("", ".", ".."):
        raise ValueError(f"{name} can't be {value!r}")
    return quote(value, safe="")


def _parameter(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, date):
        return _time(value)
    if isinstance(value, Sequence):
        return ",".join(value)
    return encode(value)


def _time(value: date) -> str:
    if isinstance(value, datetime) and value.utcoffset() is None:
        raise ValueError(f"{value} has no time zone; give it a tzinfo")
    return value.isoformat()


def plain(value: Any) -> Any:
    """Return what stands for a value in JSON."""
    if isinstance(value, date):
        return _time(value)
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", by_alias=True, exclude_none=True)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"a {type(value).__name__} can't be sent as JSON")


def encode(value: Any) -> str:
    return json.dumps(value, default=plain, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def decode(response: httpx.Response, model: type[M]) -> M:
    try:
        return model.model_validate_json(response.content)
    except ValidationError as error:
        raise TransportError(f"the reply from {response.url} is no {model.__name__}; is that Stemma?") from error
