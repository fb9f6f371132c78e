"""The I/O, once blocking and once for asyncio. Whatever there is to decide is in _call.py and _retry.py."""

import asyncio
import time
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Generic, TypeVar

import httpx

from ._call import Call, M, decode
from ._retry import Attempts, Retry
from .errors import TransportError

Page = TypeVar("Page")
Item = TypeVar("Item")


class Pager(Generic[Page, Item]):
    """The items of a list. Iterating fetches each page as it is needed, and starts afresh each time."""

    def __init__(self, pages: Callable[[], Iterator[Any]]) -> None:
        self._pages = pages

    def pages(self) -> Iterator[Page]:
        """Iterate over whole pages, each with its `items` and `next_cursor`."""
        return self._pages()

    def __iter__(self) -> Iterator[Item]:
        for page in self._pages():
            yield from page.items


class AsyncPager(Generic[Page, Item]):
    """A Pager for `async for`."""

    def __init__(self, pages: Callable[[], AsyncIterator[Any]]) -> None:
        self._pages = pages

    def pages(self) -> AsyncIterator[Page]:
        """Iterate over whole pages, each with its `items` and `next_cursor`."""
        return self._pages()

    async def __aiter__(self) -> AsyncIterator[Item]:
        async for page in self._pages():
            for item in page.items:
                yield item


def _following(call: Call, page: Any) -> Call | None:
    return call.at(page.next_cursor) if page.next_cursor else None


@contextmanager
def _streaming(call: Call) -> Iterator[None]:
    try:
        yield
    except httpx.RequestError as error:
        raise TransportError(f"{call.operation}: the stream broke off, and is incomplete: {error}") from error


class Session:
    def __init__(self, http: httpx.Client, retry: Retry) -> None:
        self.http = http
        self._retry = retry

    def _send(self, call: Call, *, stream: bool = False) -> httpx.Response:
        attempts = Attempts(call, self._retry)
        while True:
            try:
                response = self.http.send(attempts.call.request(self.http), stream=stream)
                if call.is_answered_by(response):
                    return response
                response.read()
                pause = attempts.after_refusal(response)
            except httpx.RequestError as error:
                pause = attempts.after_error(error)
            time.sleep(pause)

    def model(self, call: Call, model: type[M]) -> M:
        return decode(self._send(call), model)

    def text(self, call: Call) -> str:
        return self._send(call).text

    def json(self, call: Call) -> dict[str, Any]:
        return dict(self._send(call).json())

    def stream(self, call: Call) -> Iterator[bytes]:
        response = self._send(call, stream=True)
        try:
            with _streaming(call):
                yield from response.iter_bytes()
        finally:
            response.close()

    def pages(self, call: Call | None, model: type[M]) -> Iterator[M]:
        while call:
            page = self.model(call, model)
            call = _following(call, page)
            yield page

    def pager(self, call: Call, model: type[M]) -> Pager[M, Any]:
        return Pager(lambda: self.pages(call, model))


class AsyncSession:
    def __init__(self, http: httpx.AsyncClient, retry: Retry) -> None:
        self.http = http
        self._retry = retry

    async def _send(self, call: Call, *, stream: bool = False) -> httpx.Response:
        if call.lines is not None and not isinstance(call.lines, bytes | AsyncIterable):
            call = replace(call, lines=_in_thread(call.lines))
        attempts = Attempts(call, self._retry)
        while True:
            try:
                response = await self.http.send(attempts.call.request(self.http), stream=stream)
                if call.is_answered_by(response):
                    return response
                await response.aread()
                pause = attempts.after_refusal(response)
            except httpx.RequestError as error:
                pause = attempts.after_error(error)
            await asyncio.sleep(pause)

    async def model(self, call: Call, model: type[M]) -> M:
        return decode(await self._send(call), model)

    async def text(self, call: Call) -> str:
        return (await self._send(call)).text

    async def json(self, call: Call) -> dict[str, Any]:
        return dict((await self._send(call)).json())

    async def stream(self, call: Call) -> AsyncIterator[bytes]:
        response = await self._send(call, stream=True)
        try:
            with _streaming(call):
                async for chunk in response.aiter_bytes():
                    yield chunk
        finally:
            await response.aclose()

    async def pages(self, call: Call | None, model: type[M]) -> AsyncIterator[M]:
        while call:
            page = await self.model(call, model)
            call = _following(call, page)
            yield page

    def pager(self, call: Call, model: type[M]) -> AsyncPager[M, Any]:
        return AsyncPager(lambda: self.pages(call, model))


async def _in_thread(chunks: Iterable[bytes]) -> AsyncIterator[bytes]:
    """Read a file, or any other blocking source, without holding up the event loop."""
    source = iter(chunks)

    def read() -> bytes:
        buffer = bytearray()
        for chunk in source:
            buffer += chunk
            if len(buffer) >= 1 << 16:
                break
        return bytes(buffer)

    while chunk := await asyncio.to_thread(read):
        yield chunk
