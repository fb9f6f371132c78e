import asyncio
import io
import keyword
import os
import pickle
import re
import subprocess
import sys
from datetime import date, datetime, timezone
from pathlib import Path

import httpx
import pydantic
import pytest

import stemma

PROJECT = Path(__file__).resolve().parent.parent


def test_the_package_is_installed_and_typed():
    package = Path(stemma.__file__).resolve().parent
    assert PROJECT not in package.parents
    assert (package / "py.typed").exists()


def test_every_operation_has_a_method(sync_client):
    for path, operations in sync_client.openapi()["paths"].items():
        scoped = "{ns}" in path
        owners = (stemma.Namespace, stemma.AsyncNamespace) if scoped else (stemma.Client, stemma.AsyncClient)
        for operation in operations.values():
            method = operation["operationId"].replace("-", "_")
            method += "_" * keyword.iskeyword(method)
            assert method == "mcp" or all(hasattr(owner, method) for owner in owners), method


def test_every_documented_code_has_an_exception():
    page = (PROJECT.parent / "docs" / "api.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| [45]\d\d \| `(\w+)`", page, re.MULTILINE)) == set(stemma.errors.BY_CODE)
    assert all(getattr(stemma, error.__name__) is error for error in stemma.errors.BY_CODE.values())


def test_a_conversation_is_learnt_and_forgotten(ns):
    class Message(pydantic.BaseModel):
        role: str
        content: str
        refusal: str | None = None

    said = [{"role": "user", "content": "I moved to Lisbon"}, Message(role="assistant", content="Nice city.")]
    (fact,) = ns.append_messages("chat", said, user="Emma").facts
    assert "id" not in said[0]
    assert fact.text in ns.context("Where does she live?", subject="Emma").text
    assert [memory.id for memory in ns.profile(subject="Emma")] == [fact.id]
    assert sum(len(page.turns) for page in ns.get_conversation_pages("chat", page_size=1)) == 2

    plan = ns.revoke_source("chat", dry_run=True).plan
    assert ns.revoke_source("chat", expect=plan).counts.deleted == 3
    assert list(ns.list_memories()) == []


def test_values_survive_the_trip(client, name):
    awkward = "a/b c+d%2F?#{窗口}"
    ns = client.namespace(name + awkward)
    then = datetime(2024, 5, 6, 7, 8, tzinfo=timezone.utc)
    ns.remember("靠窗 <seat>", id=awkward, observed_at=then, metadata={"n": None}, claim={"key": "k", "value": "v"})
    memory = ns.get_memory(awkward)
    assert (memory.text, memory.metadata, memory.provenance.observed_at) == ("靠窗 <seat>", {"n": None}, then)
    assert memory.valid[0].from_ == then
    assert list(ns.list_memories(as_of=date(2024, 1, 1))) == []
    assert ns.remember("Again", claim=memory.claim).claim == memory.claim


def test_bad_arguments_are_not_sent(connect):
    ns = connect(transport=httpx.MockTransport(lambda request: pytest.fail(f"sent {request}"))).namespace("n")
    for memory_id in ("", ".", ".."):
        with pytest.raises(ValueError, match="id can't be"):
            ns.delete_memory(memory_id)
    with pytest.raises(ValueError, match="no time zone"):
        ns.remember("x", observed_at=datetime(2024, 1, 1))


def test_the_same_text_from_another_source_corroborates(ns):
    ns.remember("Likes tea", source_id="a")
    assert ns.remember("Likes tea", source_id="b").provenance.sources == ["a", "b"]


def test_lists_are_fetched_page_by_page(connect, proxy, name):
    ns = connect(proxy.url).namespace(name)
    ids = list("abcde")
    ns.remember_batch([{"id": i, "text": "Note " + i, "tags": ["t"], "metadata": {"late": i > "b"}} for i in ids])
    memories = ns.list_memories(page_size=2, kinds=["note", "fact"])
    proxy.requests = 0
    items = iter(memories)
    assert next(items).id == "a"
    assert proxy.requests == 1
    assert [memory.id for memory in items] == ids[1:]
    assert [len(page.items) for page in memories.pages()] == [2, 2, 1]
    assert [m.id for m in ns.list_memories(page_size=2, newest_first=True, filter={"late": True})] == list("edc")
    assert [found.id for found in ns.find({"tags": ["t"]}, page_size=2)] == ids


def test_the_graph(ns):
    ns.assert_relation("Lin#person", "works_on", "Stemma#project", source_id="wiki")
    assert [edge.target_name for edge in ns.traverse("Lin")] == ["Stemma"]
    assert ns.path("Lin", "Stemma").found
    assert "works_on" in ns.draw_path("Lin", "Stemma", "mermaid")


def test_the_service(client):
    assert client.health().status == "ok"
    assert "# HELP" in client.metrics()


def test_refusals(connect, ns, name):
    ns.remember("Likes tea", id="tea")
    ns.revoke_source("gone")
    reader = connect(key=os.environ["STEMMA_TEST_READ_KEY"]).namespace(name)
    for error, call in {
        stemma.UnauthenticatedError: connect(key="").namespace(name).stats,
        stemma.ForbiddenError: lambda: reader.remember("x"),
        stemma.NotFoundError: lambda: ns.get_memory("none"),
        stemma.VersionConflictError: lambda: ns.patch_memory("tea", tags=["t"], expected_version=9),
        stemma.SourceRevokedError: lambda: ns.remember("x", source_id="gone"),
        stemma.UnknownParentError: lambda: ns.remember("x", derived_from=["none"]),
        stemma.InvalidError: lambda: ns.search("x", limit=9999),
    }.items():
        with pytest.raises(error) as caught:
            call()
        assert 400 < caught.value.status < 500
        assert str(pickle.loads(pickle.dumps(caught.value))) == f"{caught.value.code}: {caught.value.detail}"


def answering(connect, status, **content):
    return connect(transport=httpx.MockTransport(lambda _: httpx.Response(status, **content)), retry=stemma.Retry(1))


def test_a_later_release_may_add_fields_values_and_codes(connect, direct):
    reply = direct.remember("Likes tea").model_dump(mode="json", by_alias=True) | {"kind": "dream", "mood": "calm"}
    memory = answering(connect, 200, json=reply).namespace("n").get_memory("id")
    assert (memory.kind, memory.model_extra) == ("dream", {"mood": "calm"})
    with pytest.raises(stemma.APIError, match="over_quota: wait"):
        answering(connect, 429, json={"code": "over_quota", "detail": "wait"}).health()


def test_replies_of_another_server(connect):
    with pytest.raises(stemma.APIError, match="503: <h1>No upstream"):
        answering(connect, 503, html="<h1>No upstream</h1>").readiness()
    with pytest.raises(stemma.TransportError, match="is no Health"):
        answering(connect, 200, html="<h1>Log in</h1>").health()


def test_down_is_an_answer(connect):
    reply = {"status": "down", "graph": "neo4j", "vectors": "qdrant", "embedder": "none", "problems": ["starting"]}
    assert answering(connect, 503, json=reply).readiness().status == "down"


def test_an_export_imports_from_a_file(client, ns, name):
    ns.remember("Line\u2028separator", id="one")
    exported = b"".join(ns.export())
    copy = client.namespace(name + "-copy")
    assert copy.import_(io.BytesIO(exported)).imported == 1
    assert copy.get_memory("one").text == "Line\u2028separator"
    assert copy.import_(exported).reasons == {"exists": 1}


def test_an_export_streams_into_an_import(url, key, sync_client, direct, name):
    async def copy():
        async with stemma.AsyncClient(url, key) as client:
            return await client.namespace(name + "-async").import_(client.namespace(name).export())

    direct.remember("Likes tea")
    assert sync_client.namespace(name + "-sync").import_(direct.export()).imported == 1
    assert asyncio.run(copy()).imported == 1


def test_the_example_remembers_between_runs(url, key):
    def say(message):
        command = [sys.executable, "-I", "-B", PROJECT / "examples" / "assistant.py", message]
        return subprocess.check_output(command, env=os.environ | {"STEMMA_URL": url, "STEMMA_API_KEY": key}, text=True)

    say("I moved to Lisbon last week.")
    assert "Emma lives in Lisbon" in say("Where do I live?")
