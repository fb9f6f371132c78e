"""Which calls may be sent again, and when. No I/O."""

import random
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import httpx

from . import errors
from ._call import Call, plain

# A second delivery of these changes nothing. An operation that is not named in this
# file is sent again only if it is a GET, a dry run, or never left this machine.
_REPEATABLE = {
    "find",
    "find-across",
    "extract",
    "verify",
    # The service knows a statement by its id, or else by its text. Making an id up
    # would keep a second source from corroborating the first.
    "remember",
    "corroborate",
    "assert-entity",
    "assert-entities",
    "assert-relation",
    "assert-relations",
    "compound-skill",
    # Each message has an id or a position: see with_message_ids.
    "append-messages",
}
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_PASSING = {httpx.codes.BAD_GATEWAY, httpx.codes.SERVICE_UNAVAILABLE, httpx.codes.GATEWAY_TIMEOUT}


@dataclass(frozen=True)
class Retry:
    """How often a call is tried. The pause doubles each time, and is at least what `Retry-After` asks."""

    attempts: int = 4
    """In all, so 1 turns retries off."""
    first_pause: float = 0.5
    longest_pause: float = 8.0


def with_message_ids(call: Call) -> Call:
    """Give an id to each message that the service could not recognise a second time."""
    if call.operation != "append-messages" or call.body is None or call.body["offset"] is not None:
        return call
    messages = [plain(message) for message in call.body["messages"]]
    for message in messages:
        if message.get("id") is None:
            message["id"] = uuid.uuid4().hex
    return replace(call, body={**call.body, "messages": messages})


def is_repeatable(call: Call) -> bool:
    """Say whether delivering the call twice does what delivering it once does."""
    arguments = {**call.query, **(call.body or {})}
    if call.method == "GET" or arguments.get("dry_run"):
        return True
    match call.operation:
        case "search" | "context":
            return not arguments["record"]
        case "patch-memory":
            return arguments["expected_version"] is not None
        case "remember-batch":
            return _are_independent(arguments["memories"])
        case "import" | "apply-journal":
            return isinstance(call.lines, bytes)  # A stream can be read only once.
    return call.operation in _REPEATABLE


def _are_independent(statements: Sequence[Mapping[str, Any]]) -> bool:
    """Say whether no statement of a batch can undo another, which a second delivery would then redo."""
    ids = [statement["id"] for statement in statements if statement.get("id") is not None]
    if len(set(ids)) < len(ids):
        return False
    if len(ids) == len(statements):
        return True
    # One without an id goes to whichever memory has its text, which the others may edit or supersede.
    texts = {statement.get("text", "").strip() for statement in statements}
    return not ids and len(texts) == len(statements) and not any(s.get("supersedes") for s in statements)


def _is_read(call: Call) -> bool:
    return call.method == "GET" or call.operation in ("search", "context", "find", "find-across", "extract")


class Attempts:
    """The attempts at one call. After a failure it returns the pause before the next, or raises."""

    def __init__(self, call: Call, retry: Retry) -> None:
        self.call = with_message_ids(call)
        self._retry = retry
        self._failures = 0
        self._may_have_arrived = False

    def after_error(self, error: httpx.RequestError) -> float:
        self._may_have_arrived |= not isinstance(error, _NEVER_SENT)
        if self._may_go_on():
            return self._pause(0)
        cause = f"{self.call.operation}: {type(error).__name__} from {error.request.url.netloc.decode()}: {error}"
        if self._may_have_arrived and not _is_read(self.call):
            raise errors.OutcomeUnknownError(f"{cause}; it may have been applied") from error
        raise errors.TransportError(cause) from error

    def after_refusal(self, response: httpx.Response) -> float:
        error = errors.from_response(response)
        if self._may_have_arrived and isinstance(error, errors.VersionConflictError):
            raise errors.OutcomeUnknownError(
                f"{self.call.operation}: the version has moved on, perhaps through an attempt whose reply was lost"
            ) from error
        if response.status_code not in _PASSING:
            raise error
        self._may_have_arrived = True  # A 503 can follow a commit.
        if not self._may_go_on():
            raise error
        asked = response.headers.get("Retry-After", "")
        return self._pause(int(asked) if asked.isdecimal() else 0)

    def _may_go_on(self) -> bool:
        self._failures += 1
        return self._failures < self._retry.attempts and (not self._may_have_arrived or is_repeatable(self.call))

    def _pause(self, asked: float) -> float:
        grown = self._retry.first_pause * 2.0 ** min(self._failures - 1, 32) * random.uniform(0.75, 1.25)
        return min(max(grown, asked), self._retry.longest_pause)
