"""Runs Mem0 for bench/peers: one JSON request on each input line, one reply on each output line.

Times are taken here, around Mem0's own calls, so the pipe is not counted against it.
"""

import base64
import functools
import hashlib
import importlib.metadata
import json
import os
import sys
import time
import uuid
from array import array
from collections.abc import Callable
from datetime import datetime, timezone
from typing import TypedDict

LOOPBACK = "127.0.0.1"
HOME = sys.argv[1]
# Qdrant's HTTP and gRPC ports, or none for Mem0's embedded mode.
PORTS = [int(port) for port in sys.argv[2:]]


def keep_to_loopback(event: str, args: tuple[object, ...]) -> None:
    target = args[0] if event == "socket.getaddrinfo" else None
    if event == "socket.connect" and isinstance(args[1], tuple):
        target = args[1][0]
    if target not in (None, LOOPBACK):
        raise PermissionError(f"the benchmark makes no connection to {target}")


# Mem0 reads these when it is imported.
os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=HOME, HF_HUB_OFFLINE="1", NO_PROXY=LOOPBACK, no_proxy=LOOPBACK)
sys.addaudithook(keep_to_loopback)

import spacy
from fastembed import SparseTextEmbedding
from mem0 import Memory
from mem0.utils.lemmatization import lemmatize_for_bm25
from qdrant_client import QdrantClient, grpc
from qdrant_client.conversions.conversion import GrpcToRest
from spacy.lang.en.stop_words import STOP_WORDS


class Request(TypedDict):
    op: str
    collection: str
    embedder: str
    dimensions: int
    user: str
    texts: list[str]
    limit: int
    pieces: list[list[str]]
    vectors: str


class Reply(TypedDict, total=False):
    description: str
    ids: list[str]
    seconds: float


class Peer:
    """Mem0 on one collection."""

    def __init__(self, request: Request) -> None:
        # Without its model, Mem0 would try a download and then search without lemmas.
        if not spacy.util.is_package("en_core_web_sm"):
            sys.exit("Mem0 needs spaCy's English model: python -m spacy download en_core_web_sm")
        self.collection, self.dimensions = request["collection"], request["dimensions"]
        endpoint = {"api_key": "none", "openai_base_url": request["embedder"]}
        place = {"host": LOOPBACK, "port": PORTS[0]} if PORTS else {"path": os.path.join(HOME, self.collection)}
        self.memory = Memory.from_config({
            "vector_store": {"provider": "qdrant", "config": {
                "collection_name": self.collection, "embedding_model_dims": self.dimensions, **place,
            }},
            "embedder": {"provider": "openai", "config": endpoint},
            "llm": {"provider": "openai", "config": endpoint},  # never called with infer=False
            "history_db_path": os.path.join(HOME, self.collection + ".db"),
        })  # fmt: skip
        # Mem0's own encoder, but for the stop list that it would download. Its
        # lemmatizer has already dropped the words of this one.
        self.bm25 = SparseTextEmbedding("Qdrant/bm25", cache_dir=HOME, specific_model_path=HOME, stopwords=STOP_WORDS)
        self.memory.vector_store._bm25_encoder = self.bm25
        self.direct: QdrantClient = self.memory.vector_store.client
        if PORTS:
            self.direct = QdrantClient(LOOPBACK, grpc_port=PORTS[1], prefer_grpc=True, check_compatibility=False)

        self.embedding = 0.0
        embed: Callable[[str, str], list[float]] = self.memory.embedding_model.embed

        def timed(text: str, memory_action: str) -> list[float]:
            start = time.perf_counter()
            vector = embed(text, memory_action)
            self.embedding += time.perf_counter() - start
            return vector

        self.memory.embedding_model.embed = timed
        lemmatize_for_bm25("loads the model")

    def add(self, request: Request) -> Reply:
        """Stores texts through Mem0's API. The time leaves out its calls to the embedder."""
        messages = [{"role": "user", "content": text} for text in request["texts"]]
        self.embedding, start = 0.0, time.perf_counter()
        results = self.memory.add(messages, user_id=request["user"], infer=False)["results"]
        return {"seconds": time.perf_counter() - start - self.embedding, "ids": [r["id"] for r in results]}

    def search(self, request: Request) -> Reply:
        start = time.perf_counter()
        found = self.memory.search(request["texts"][0], top_k=request["limit"], filters={"user_id": request["user"]})
        return {"seconds": time.perf_counter() - start, "ids": [r["id"] for r in found["results"]]}

    def plant(self, request: Request) -> Reply:
        """Writes the points that add would, straight to Qdrant. A text's lemmas are those of its pieces."""
        values = array("f", base64.b64decode(request["vectors"]))
        lemmas = [" ".join(map(lemmatize_piece, pieces)) for pieces in request["pieces"]]
        now, points = datetime.now(timezone.utc).isoformat(), []
        for i, (text, lemmatized, sparse) in enumerate(zip(request["texts"], lemmas, self.bm25.embed(lemmas))):
            point = grpc.PointStruct(id=grpc.PointId(uuid=str(uuid.uuid4())))
            for key, value in {
                "user_id": request["user"], "role": "user", "data": text, "text_lemmatized": lemmatized,
                "hash": hashlib.md5(text.encode()).hexdigest(), "created_at": now, "updated_at": now,
            }.items():  # fmt: skip
                point.payload[key].string_value = value
            vectors = point.vectors.vectors.vectors
            vectors[""].dense.data.extend(values[i * self.dimensions : (i + 1) * self.dimensions])
            vectors["bm25"].sparse.indices.extend(sparse.indices.tolist())
            vectors["bm25"].sparse.values.extend(sparse.values.tolist())
            points.append(point)
        if PORTS:
            self.direct.grpc_points.Upsert(grpc.UpsertPoints(collection_name=self.collection, points=points, wait=True))
        else:
            self.direct.upsert(self.collection, [GrpcToRest.convert_point_struct(point) for point in points])
        return {}


@functools.cache
def lemmatize_piece(piece: str) -> str:
    return piece if piece.isdigit() else str(lemmatize_for_bm25(piece))


def main() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    operations: dict[str, Callable[[Request], Reply]] = {}
    for line in sys.stdin:
        request: Request = json.loads(line)
        if request["op"] == "open":
            peer = Peer(request)
            operations = {"add": peer.add, "search": peer.search, "plant": peer.plant}
            packages = ("mem0ai", "fastembed", "spacy", "en_core_web_sm", "qdrant-client")
            reply = Reply(description=", ".join(f"{p} {importlib.metadata.version(p)}" for p in packages))
        else:
            reply = operations[request["op"]](request)
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
