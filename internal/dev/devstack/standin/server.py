"""The Qdrant stand-in: serves Qdrant's gRPC API from its embedded engine.

Usage: server.py HOST:PORT DATA_FOLDER

Like Qdrant, it asks for the API key in QDRANT__SERVICE__API_KEY, if there is one.
"""

import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import grpc
from qdrant_client.grpc.collections_service_pb2_grpc import add_CollectionsServicer_to_server
from qdrant_client.grpc.points_service_pb2_grpc import add_PointsServicer_to_server
from qdrant_client.grpc.qdrant_pb2_grpc import add_QdrantServicer_to_server

import services
from refusal import Refusal
from store import Store

Request = TypeVar("Request")
Response = TypeVar("Response")

_OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.so_reuseport", 0),
    # The Go client pings idle connections, which gRPC's defaults punish.
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_ping_strikes", 0),
]


class Gate(grpc.ServerInterceptor):
    """Checks the API key, and turns exceptions into gRPC statuses."""

    def __init__(self, api_key: str) -> None:
        self._api_key = api_key

    def intercept_service(
        self,
        continuation: "Callable[[grpc.HandlerCallDetails], grpc.RpcMethodHandler[Request, Response] | None]",
        handler_call_details: grpc.HandlerCallDetails,
    ) -> "grpc.RpcMethodHandler[Request, Response] | None":
        handler = continuation(handler_call_details)
        if handler is None or handler.unary_unary is None:
            return handler
        method, name = handler.unary_unary, handler_call_details.method
        allowed = (
            not self._api_key
            or name.endswith("/HealthCheck")
            or ("api-key", self._api_key) in handler_call_details.invocation_metadata
        )

        def answer(request: Request, context: grpc.ServicerContext) -> Response:
            try:
                if not allowed:
                    raise Refusal(grpc.StatusCode.UNAUTHENTICATED, "wrong or missing API key")
                return method(request, context)
            except Refusal as refusal:
                context.abort(refusal.code, f"stand-in: {refusal}")
            except NotImplementedError:
                context.abort(grpc.StatusCode.UNIMPLEMENTED, f"stand-in: {name} is not translated")
            except Exception as error:
                # The engine rejects input with a bare Exception or a ValueError.
                rejected = type(error) in (Exception, ValueError)
                code = grpc.StatusCode.INVALID_ARGUMENT if rejected else grpc.StatusCode.INTERNAL
                context.abort(code, f"stand-in: {error!r}")

        return grpc.unary_unary_rpc_method_handler(
            answer, handler.request_deserializer, handler.response_serializer
        )


def main(address: str, folder: str) -> None:
    store = Store(Path(folder))
    gate = Gate(os.environ.get("QDRANT__SERVICE__API_KEY", ""))
    server = grpc.server(ThreadPoolExecutor(4), interceptors=[gate], options=_OPTIONS)
    add_QdrantServicer_to_server(services.Health(), server)
    add_CollectionsServicer_to_server(services.Collections(store), server)
    add_PointsServicer_to_server(services.Points(store), server)
    server.add_insecure_port(address)
    server.start()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: server.stop(grace=5))
    print(f"Qdrant stand-in listening on {address}", flush=True)
    server.wait_for_termination()
    store.close()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
