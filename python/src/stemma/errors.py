"""What the client raises. There is a class for each `code` of the API."""

import httpx


class StemmaError(Exception):
    """The base of all the others."""


class TransportError(StemmaError):
    """The service could not be reached, or its reply was lost or unreadable."""


class OutcomeUnknownError(TransportError):
    """A write was sent, and may or may not have been applied. Read before you send it again."""


class APIError(StemmaError):
    """An error reply. One with a code that this client does not know, or with none, has just this class."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(status, code, detail)
        self.status = status
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.code or self.status}: {self.detail}"


class MalformedError(APIError):
    """The body is missing or is not JSON."""


class UnauthenticatedError(APIError):
    """The key is missing or unknown."""


class ForbiddenError(APIError):
    """The key lacks the role or the namespace."""


class NotFoundError(APIError):
    """There is no such item or route."""


class MethodNotAllowedError(APIError):
    """The route takes other methods."""


class VersionConflictError(APIError):
    """`expected_version` does not match."""


class SourceRevokedError(APIError):
    """The write's source is blocked."""


class PlanChangedError(APIError):
    """What would go is not what `expect` confirmed."""


class MessageConflictError(APIError):
    """The conversation has other content under that id or position."""


class AmbiguousError(APIError):
    """A reference fits several entities."""


class TooLargeError(APIError):
    """The body is over its limit."""


class InvalidError(APIError):
    """A value is bad, or over a limit."""


class UnknownParentError(APIError):
    """`derived_from` or `supersedes` names no memory."""


class CycleError(APIError):
    """A link would lead back to the memory."""


class InternalError(APIError):
    """The service failed, and its log has the cause."""


class UnavailableError(APIError):
    """A store is down or the namespace is busy. A write may have been committed."""


BY_CODE: dict[str, type[APIError]] = {
    "malformed": MalformedError,
    "unauthenticated": UnauthenticatedError,
    "forbidden": ForbiddenError,
    "not_found": NotFoundError,
    "method_not_allowed": MethodNotAllowedError,
    "version_conflict": VersionConflictError,
    "source_revoked": SourceRevokedError,
    "plan_changed": PlanChangedError,
    "message_conflict": MessageConflictError,
    "ambiguous": AmbiguousError,
    "too_large": TooLargeError,
    "invalid": InvalidError,
    "unknown_parent": UnknownParentError,
    "cycle": CycleError,
    "internal": InternalError,
    "unavailable": UnavailableError,
}


def from_response(response: httpx.Response) -> APIError:
    """Return the exception for an error reply, which may be a proxy's."""
    try:
        problem = response.json()
        code, detail = str(problem["code"]), str(problem["detail"])
    except (ValueError, KeyError, TypeError):
        code, detail = "", response.text[:200].strip() or response.reason_phrase
    return BY_CODE.get(code, APIError)(response.status_code, code, detail)
