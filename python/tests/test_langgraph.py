import asyncio
import random
from typing import TypedDict

import pytest
from langgraph.graph import START, StateGraph
from langgraph.store.base import BaseStore, GetOp, ListNamespacesOp, MatchCondition, PutOp, SearchOp
from langgraph.store.memory import InMemoryStore

from stemma.langgraph import StemmaStore

NAMESPACES = [("a",), ("a", "b"), ("a", "b", "用户"), ("ab",), ("b", "a"), ("a/b", "b")]
KEYS = ["k", "K", "../ x"]
VALUES = ["red", "Red", " red", "", "é", "e\u0301", 1, 1.5, True, None, ["red"], [], {"x": 1}, {"x": {"y": "red"}}]


@pytest.fixture
def store(direct):
    return StemmaStore(direct)


def random_op(rng):
    namespace, key = rng.choice(NAMESPACES), rng.choice(KEYS)
    prefix = namespace[: rng.choice([0, 0, 1, 1, 2, 3])]
    match rng.choice(["put", "put", "put", "delete", "get", "search", "search", "list"]):
        case "put":
            value = {"n": rng.randint(0, 3)} | {field: rng.choice(VALUES) for field in "uv" if rng.random() < 0.8}
            return PutOp(namespace, key, value, index=rng.choice([None, None, False, ["u"]]))
        case "delete":
            return PutOp(namespace, key, None)
        case "get":
            return GetOp(namespace, key)
        case "search":
            filters = [
                None,
                {"u": rng.choice(VALUES)},
                {"v": {rng.choice(["$eq", "$ne"]): rng.choice(VALUES)}},
                {"n": {rng.choice(["$gt", "$gte", "$lt", "$lte"]): rng.randint(0, 3)}},
            ]
            return SearchOp(prefix, rng.choice(filters), limit=100, query=rng.choice([None, None, "red"]))
    paths = {"prefix": prefix, "suffix": namespace[-rng.randint(1, 2) :]}
    conditions = tuple(
        MatchCondition(kind, tuple(rng.choice([label, label, "*"]) for label in path))
        for kind, path in paths.items()
        if rng.random() < 0.5
    )
    return ListNamespacesOp(conditions, rng.choice([None, 1, 2]), rng.choice([2, 100]), rng.choice([0, 0, 1]))


def comparable(op, result):
    """Leave out times, scores and the order of a search, which LangGraph leaves to each store."""
    if isinstance(op, SearchOp):
        return sorted((item.namespace, item.key, repr(item.value)) for item in result)
    if isinstance(op, GetOp) and result:
        return result.namespace, result.key, repr(result.value)
    return result


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_the_in_memory_store(store, direct, seed):
    direct.remember("A red memory that is no item")
    rng, items = random.Random(seed), {}
    for step in range(50):
        ops = [random_op(rng) for _ in range(rng.choice([1, 1, 4]))]
        # An InMemoryStore goes on listing a namespace that was emptied or merely read, so each step gets a new one.
        reference = InMemoryStore()
        reference.batch([PutOp(item.namespace, item.key, item.value) for item in items])
        lists_first = sorted(range(len(ops)), key=lambda i, ops=ops: not isinstance(ops[i], ListNamespacesOp))
        expected = dict(zip(lists_first, reference.batch([ops[i] for i in lists_first]), strict=True))
        items = reference.search((), limit=100)

        results = asyncio.run(store.abatch(ops)) if step % 5 == 0 else store.batch(ops)
        for i, (op, result) in enumerate(zip(ops, results, strict=True)):
            assert comparable(op, result) == comparable(op, expected[i]), f"step {step}: {op}"
    assert comparable(SearchOp(()), store.search((), limit=100)) == comparable(SearchOp(()), items)


def test_pages_of_a_search_follow_each_other(store):
    for n in range(5):
        store.put(("u",), str(n), {"n": n})
    pages = [store.search(("u",), filter={"n": {"$ne": 1}}, limit=2, offset=offset) for offset in (0, 2, 4)]
    assert [[item.key for item in page] for page in pages] == [["0", "2"], ["3", "4"], []]


def test_a_query_ranks_the_indexed_fields(store, await_index):
    store.put(("u",), "hidden", {"text": "peanuts"}, index=False)
    store.put(("u",), "seat", {"text": "window seats", "note": "peanuts"}, index=["text"])
    store.put(("u",), "food", {"text": "allergic to peanuts"})
    store.put(("other",), "food", {"text": "peanuts"})
    await_index()
    found = store.search(("u",), query="peanuts")
    assert (found[0].key, len(found)) == ("food", 3)
    assert found[0].score > 0
    assert next(item for item in found if item.key == "hidden").score is None


def test_a_range_passes_over_items_without_a_number(store):
    store.put(("u",), "empty", {})
    assert store.get(("u",), "empty").value == {}
    assert store.search(("u",), filter={"n": {"$gt": 0}}) == []


def test_items_have_a_history_and_go_with_their_source(direct):
    store = StemmaStore(direct, source_id="run-1")
    store.put(("u",), "city", {"name": "Porto"})
    store.put(("u",), "city", {"name": "Lisbon"})
    assert [event.text for event in direct.history(store.memory_id(("u",), "city"))] == ["Porto", "Lisbon"]
    direct.revoke_source("run-1")
    assert store.get(("u",), "city") is None


class State(TypedDict):
    said: str
    recalled: list[str]


def test_a_graph_remembers_between_runs(direct, await_index):
    def recall(state: State, *, store: BaseStore):
        return {"recalled": [item.value["text"] for item in store.search(("emma",), query=state["said"], limit=1)]}

    def note(state: State, *, store: BaseStore):
        store.put(("emma", "notes"), state["said"], {"text": state["said"]})

    def graph():
        builder = StateGraph(State).add_sequence([recall, note]).add_edge(START, "recall")
        return builder.compile(store=StemmaStore(direct))

    assert graph().invoke({"said": "I like window seats"})["recalled"] == []
    graph().invoke({"said": "I am allergic to peanuts"})
    await_index()
    assert asyncio.run(graph().ainvoke({"said": "Any peanuts?"}))["recalled"] == ["I am allergic to peanuts"]
