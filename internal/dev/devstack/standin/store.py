"""Keeps each collection as one engine shard in a folder of its own."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import grpc
import qdrant_edge as edge

from refusal import Refusal

# A folder is a collection only while it holds this file, so a kill in the
# middle of creating or deleting one leaves nothing half made.
_MARKER = "complete"


class Store:
    """The collections under one folder. It serves one call at a time."""

    def __init__(self, root: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self._root = root
        self._lock = threading.Lock()
        self._shards = {
            bytes.fromhex(marker.parent.name).decode(): edge.EdgeShard.load(str(marker.parent))
            for marker in root.glob(f"*/{_MARKER}")
        }

    def names(self) -> list[str]:
        with self._lock:
            return sorted(self._shards)

    def create(self, name: str, config: edge.EdgeConfig) -> None:
        if not name:
            raise Refusal(grpc.StatusCode.INVALID_ARGUMENT, "the collection has no name")
        with self._lock:
            if name in self._shards:
                raise Refusal(grpc.StatusCode.ALREADY_EXISTS, f"collection {name} already exists")
            folder = self._folder(name)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            self._shards[name] = edge.EdgeShard.create(str(folder), config)
            (folder / _MARKER).touch()

    def delete(self, name: str) -> bool:
        with self._lock:
            shard = self._shards.pop(name, None)
            if shard is None:
                return False
            (self._folder(name) / _MARKER).unlink()
            shard.close()
            shutil.rmtree(self._folder(name))
            return True

    @contextmanager
    def shard(self, name: str) -> Iterator[edge.EdgeShard]:
        with self._lock:
            if name not in self._shards:
                raise Refusal(grpc.StatusCode.NOT_FOUND, f"there is no collection {name}")
            yield self._shards[name]

    def close(self) -> None:
        with self._lock:
            while self._shards:
                self._shards.popitem()[1].close()

    def _folder(self, name: str) -> Path:
        return self._root / name.encode().hex()
