import os
from typing import Any

import httpx
from typing_extensions import Self

from ._operations import AsyncNamespaceOperations, AsyncServiceOperations, NamespaceOperations, ServiceOperations
from ._retry import Retry
from ._session import AsyncSession, Session

# The service may queue a request for 30 seconds, and then gives it a minute.
_TIMEOUT = httpx.Timeout(100, connect=10)
_RETRY = Retry()


def _settings(url: str | None, api_key: str | None, timeout: float | httpx.Timeout | None) -> dict[str, Any]:
    url = url or os.environ.get("STEMMA_URL") or "http://127.0.0.1:8080"
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError(f"the URL {url!r} must begin with http:// or https://")
    api_key = (os.environ.get("STEMMA_API_KEY", "") if api_key is None else api_key).strip()
    if not api_key.isprintable():
        raise ValueError("the API key has a control character")
    return {"base_url": url, "headers": {"Authorization": f"Bearer {api_key}"} if api_key else {}, "timeout": timeout}


class Namespace(NamespaceOperations):
    """One tenant's memories. `Client.namespace` makes it."""

    def __init__(self, session: Session, name: str) -> None:
        self._session = session
        self.name = name


class AsyncNamespace(AsyncNamespaceOperations):
    """One tenant's memories. `AsyncClient.namespace` makes it."""

    def __init__(self, session: AsyncSession, name: str) -> None:
        self._session = session
        self.name = name


class Client(ServiceOperations):
    """A connection pool to a service. Threads may share it.

    Args:
        url: By default STEMMA_URL, or else http://127.0.0.1:8080.
        api_key: By default STEMMA_API_KEY.
        timeout: In seconds, for each attempt.
        transport: For TLS settings, a proxy, or a mock.
    """

    def __init__(
        self,
        url: str | None = None,
        api_key: str | None = None,
        *,
        timeout: float | httpx.Timeout | None = _TIMEOUT,
        retry: Retry = _RETRY,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self._session = Session(httpx.Client(transport=transport, **_settings(url, api_key, timeout)), retry)

    def namespace(self, name: str) -> Namespace:
        """Return a namespace. It needs no creating, so this sends nothing."""
        return Namespace(self._session, name)

    def close(self) -> None:
        self._session.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(AsyncServiceOperations):
    """A Client for asyncio, with the same arguments and methods."""

    def __init__(
        self,
        url: str | None = None,
        api_key: str | None = None,
        *,
        timeout: float | httpx.Timeout | None = _TIMEOUT,
        retry: Retry = _RETRY,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._session = AsyncSession(httpx.AsyncClient(transport=transport, **_settings(url, api_key, timeout)), retry)

    def namespace(self, name: str) -> AsyncNamespace:
        """Return a namespace. It needs no creating, so this sends nothing."""
        return AsyncNamespace(self._session, name)

    async def close(self) -> None:
        await self._session.http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
