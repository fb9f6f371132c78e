"""How the stand-in says no."""

import grpc
from google.protobuf.message import Message


class Refusal(Exception):
    """An error that reaches the client with the given gRPC status."""

    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code


def unsupported(what: str) -> Refusal:
    return Refusal(grpc.StatusCode.UNIMPLEMENTED, f"{what} is not translated")


def only(message: Message, *known: str) -> None:
    """Refuses any other field, since ignoring one would let a test pass wrongly."""
    for field, _ in message.ListFields():
        if field.name not in known:
            raise unsupported(field.full_name)
