"""The tests need a service with keys and a journal. `go test ./e2e/python` provides one."""

import asyncio
import http.client
import inspect
import os
import threading
import time
import uuid
from collections.abc import AsyncIterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

import stemma


class Blocking:
    """Makes the async client look like the other, so that each test covers both."""

    def __init__(self, target, loop):
        self._target, self._loop = target, loop

    def __getattr__(self, name):
        def call(*args, **kwargs):
            result = getattr(self._target, name)(*args, **kwargs)
            if inspect.isawaitable(result):
                return self._loop.run_until_complete(result)
            return Blocking(result, self._loop) if isinstance(result, AsyncIterable | stemma.AsyncNamespace) else result

        return call

    def __iter__(self):
        items = aiter(self._target)
        while True:
            try:
                yield self._loop.run_until_complete(anext(items))
            except StopAsyncIteration:
                return


@pytest.fixture(scope="session")
def url():
    return os.environ["STEMMA_TEST_URL"]


@pytest.fixture(scope="session")
def key():
    return os.environ["STEMMA_TEST_ADMIN_KEY"]


@pytest.fixture
def name():
    return "py-" + uuid.uuid4().hex


@pytest.fixture(params=["sync", "async"])
def connect(request, url, key):
    """Return what makes clients of one kind, and closes them after the test."""
    loop, clients = asyncio.new_event_loop(), []

    def connect(url=url, key=key, **options):
        if request.param == "sync":
            clients.append(stemma.Client(url, key, **options))
        else:
            clients.append(Blocking(stemma.AsyncClient(url, key, **options), loop))
        return clients[-1]

    yield connect
    for client in clients:
        client.close()
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.close()


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def ns(client, name):
    return client.namespace(name)


@pytest.fixture(scope="session")
def sync_client(url, key):
    with stemma.Client(url, key) as client:
        yield client


@pytest.fixture
def direct(sync_client, name):
    """The test's namespace, through the blocking client and no proxy."""
    return sync_client.namespace(name)


@pytest.fixture
def await_index(direct):
    """Return what waits until a search sees every write. On a busy machine, a write may answer before that."""

    def wait():
        deadline = time.monotonic() + 120
        while direct.stats().pending_index:
            assert time.monotonic() < deadline, "the index does not catch up"
            time.sleep(0.05)

    return wait


class Relay(BaseHTTPRequestHandler):
    """Passes a request on, waits for the service's whole reply, and then does the next of `faults` to it."""

    def relay(self):
        proxy = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        proxy.requests += 1
        fault = proxy.faults.pop(0) if proxy.faults else None
        service = http.client.HTTPConnection(proxy.upstream)
        service.request(self.command, self.path, body, {"Authorization": self.headers["Authorization"]})
        reply = service.getresponse()
        status, content = reply.status, reply.read()
        service.close()
        if fault == "drop":
            return
        if fault == "503":
            status, content = 503, b'{"code": "unavailable", "detail": "the store failed after the commit"}'
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

    do_GET = do_POST = do_PATCH = do_DELETE = relay

    def log_message(self, *_):
        pass


@pytest.fixture
def proxy(url):
    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        server.upstream, server.faults, server.requests = urlsplit(url).netloc, [], 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
