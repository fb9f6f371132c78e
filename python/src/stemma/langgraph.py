"""A LangGraph store that keeps its items as memories. It needs the extra `langgraph`."""

import asyncio
import hashlib
import json
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

try:
    from langgraph.store.base import (
        BaseStore,
        GetOp,
        Item,
        ListNamespacesOp,
        MatchCondition,
        Op,
        PutOp,
        Result,
        SearchItem,
        SearchOp,
        get_text_at_path,
    )
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("stemma.langgraph needs LangGraph; install stemma with the extra [langgraph]") from error

from ._client import Namespace
from .errors import NotFoundError
from .models import Memory

__all__ = ["StemmaStore"]

_I = TypeVar("_I", bound=Item)
_MOST_HITS = 200
_ORDERINGS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}


class StemmaStore(BaseStore):
    """Keeps each item as a durable memory in one Stemma namespace, and leaves its other memories alone.

    Args:
        namespace: Of a `Client`. The async methods use it from a thread.
        source_id: The source of what this store writes; revoking it forgets those items.
            By default each item is its own source.
        index: The paths of the fields that a query searches, unless a put names its own. By default, all.
    """

    def __init__(self, namespace: Namespace, *, source_id: str | None = None, index: Sequence[str] | None = None):
        if not isinstance(namespace, Namespace):
            raise TypeError("StemmaStore takes Client(...).namespace(name), also in an async graph")
        self._memories = namespace
        self._source_id = source_id
        self._index = index

    @staticmethod
    def memory_id(namespace: Sequence[str], key: str) -> str:
        """Return the id of the memory that holds an item, to ask for its history or derive from it."""
        return "langgraph-" + _digest([list(namespace), key], 32)

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        # As in LangGraph's own stores, reads see none of their batch's writes, and an item's last write wins.
        results: list[Result] = []
        puts: dict[str, PutOp] = {}
        for op in ops:
            if isinstance(op, GetOp):
                results.append(self._get(op))
            elif isinstance(op, SearchOp):
                results.append(self._search(op))
            elif isinstance(op, ListNamespacesOp):
                results.append(self._list_namespaces(op))
            elif isinstance(op, PutOp):
                puts[self.memory_id(op.namespace, op.key)] = op
                results.append(None)
            else:
                raise ValueError(f"unknown operation: {type(op).__name__}")
        for memory_id, put in puts.items():
            self._put(memory_id, put)
        return results

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, list(ops))

    def _get(self, op: GetOp) -> Item | None:
        try:
            return _item(Item, self._memories.get_memory(self.memory_id(op.namespace, op.key)))
        except NotFoundError:
            return None

    def _put(self, memory_id: str, op: PutOp) -> None:
        if op.value is None:
            with suppress(NotFoundError):
                self._memories.delete_memory(memory_id)
            return
        value = dict(op.value)
        text = "" if op.index is False else _searchable_text(value, self._index if op.index is None else op.index)
        metadata = {
            # As a string, a value keeps its order of keys, and may be of any depth.
            "langgraph.item": json.dumps([op.namespace, op.key, value], ensure_ascii=False, separators=(",", ":")),
            "langgraph.searchable": bool(text),
            **_conditions(op.namespace, value),
        }
        self._memories.remember(
            text or f"LangGraph item {op.key}",
            id=memory_id,
            source_id=self._source_id,
            source_type="agent",
            durable=True,
            metadata=metadata,
        )

    def _search(self, op: SearchOp) -> list[SearchItem]:
        wanted = op.filter or {}
        candidates = self._candidates(op, _conditions(op.namespace_prefix, wanted))
        found = (item for item in candidates if all(_meets(item.value.get(k), v) for k, v in wanted.items()))
        return list(islice(found, op.offset, op.offset + op.limit))

    def _candidates(self, op: SearchOp, conditions: dict[str, Any]) -> Iterator[SearchItem]:
        """Yield the query's hits, best first, and then the rest without a score, oldest first."""
        ranked: set[str] = set()
        if op.query and op.query.strip():
            # A higher limit only adds hits, so pages agree with each other.
            limit = _MOST_HITS if op.filter else max(1, min(op.offset + op.limit, _MOST_HITS))
            searchable = {**conditions, "langgraph.searchable": True}
            for hit in self._memories.search(op.query, filter=searchable, limit=limit, touch=False).hits:
                ranked.add(hit.memory.id)
                yield _item(SearchItem, hit.memory, score=hit.score)
        for memory in self._memories.list_memories(filter=conditions):
            if memory.id not in ranked:
                yield _item(SearchItem, memory)

    def _list_namespaces(self, op: ListNamespacesOp) -> list[tuple[str, ...]]:
        matches = op.match_conditions or ()
        conditions = _conditions((), {})
        for match in matches:
            if match.match_type == "prefix":
                conditions |= {_label(i): label for i, label in enumerate(match.path) if label != "*"}
        every = {_item(Item, m).namespace for m in self._memories.list_memories(filter=conditions, page_size=1000)}
        found = {labels[: op.max_depth] for labels in every if all(_fits(labels, match) for match in matches)}
        return sorted(found)[op.offset : op.offset + op.limit]


def _digest(value: Any, length: int) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:length]


def _label(position: int) -> str:
    return f"langgraph.namespace.{position}"


def _conditions(namespace: Sequence[str], fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return what an item has in its metadata, and what a search asks of it: its labels and its strings.

    The service narrows a search by these. Its filters differ from LangGraph's on
    lists, null and nesting, so _meets has the last word.
    """
    return {
        "langgraph": True,
        **{_label(position): label for position, label in enumerate(namespace)},
        **{"has." + _digest([name, value], 8): True for name, value in fields.items() if isinstance(value, str)},
    }


def _item(kind: type[_I], memory: Memory, **extra: Any) -> _I:
    namespace, key, value = json.loads(memory.metadata["langgraph.item"])
    created, updated = memory.provenance.created_at, memory.provenance.updated_at
    return kind(namespace=tuple(namespace), key=key, value=value, created_at=created, updated_at=updated, **extra)


def _searchable_text(value: dict[str, Any], paths: Sequence[str] | None) -> str:
    if paths is None:
        return "\n".join(_leaves(value)).strip()
    return "\n".join(text for path in paths for text in get_text_at_path(value, path)).strip()


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _leaves(member)
    elif value is not None:
        yield str(value)


def _fits(labels: tuple[str, ...], match: MatchCondition) -> bool:
    if match.match_type not in ("prefix", "suffix"):
        raise ValueError(f"unsupported match type: {match.match_type}")
    if len(labels) < len(match.path):
        return False
    start = 0 if match.match_type == "prefix" else len(labels) - len(match.path)
    return all(wanted in ("*", label) for wanted, label in zip(match.path, labels[start:], strict=False))


def _meets(value: Any, condition: Any) -> bool:
    if isinstance(condition, dict):
        if any(name.startswith("$") for name in condition):
            return all(_compare(value, name, operand) for name, operand in condition.items())
        return isinstance(value, dict) and all(_meets(value.get(name), inner) for name, inner in condition.items())
    if isinstance(condition, list | tuple):
        return isinstance(value, list) and len(value) == len(condition) and all(map(_meets, value, condition))
    return bool(value == condition)


def _compare(value: Any, name: str, operand: Any) -> bool:
    if name in ("$eq", "$ne"):
        return bool(value == operand) == (name == "$eq")
    if name not in _ORDERINGS:
        raise ValueError(f"unsupported operator: {name}")
    bound = float(operand)
    try:
        return bool(_ORDERINGS[name](float(value), bound))
    except (TypeError, ValueError):
        return False  # The item lacks the field, or has no number there.
