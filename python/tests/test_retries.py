import time

import httpx
import pytest

import stemma

AT_ONCE = stemma.Retry(attempts=4, first_pause=0, longest_pause=0)
CHAT = [
    {"role": "system", "content": "Be brief"},
    {"role": "user", "content": "I moved to Lisbon"},
    {"role": "assistant", "content": "Nice city."},
]
REPEATED = {
    "remember": lambda ns: ns.remember("Likes jam"),
    "corroborate by text": lambda ns: ns.remember("Likes tea", source_id="b"),
    "edit": lambda ns: ns.remember("Likes coffee", id="tea", source_id="a"),
    "supersede": lambda ns: ns.remember("Likes tea", supersedes=["tea"]),
    "corroborate": lambda ns: ns.corroborate("tea", source_id="b"),
    "batch": lambda ns: ns.remember_batch([{"text": "One"}, {"text": "Two"}]),
    "batch with ids": lambda ns: ns.remember_batch(
        [{"id": "1", "text": "One"}, {"id": "2", "text": "Two", "supersedes": ["1"]}]
    ),
    "messages": lambda ns: ns.append_messages("chat", CHAT),
    "messages at an offset": lambda ns: ns.append_messages("chat", CHAT, offset=0),
    "graph": lambda ns: ns.assert_relation("Lin", "uses", "Go"),
    "entity": lambda ns: ns.assert_entity("person", "Lin", source_id="wiki"),
    "skill": lambda ns: ns.compound_skill("Review", projects=["Stemma"]),
    "import": lambda ns: ns.import_(b'{"text": "One"}\n{"id": "tea", "text": "Two"}\n'),
}
SENT_ONCE = {
    "delete": lambda ns: ns.delete_memory("tea"),
    "revoke": lambda ns: ns.revoke_source("a"),
    "patch": lambda ns: ns.patch_memory("tea", tags=["t"]),
    "edits of one memory": lambda ns: ns.remember_batch([{"id": "1", "text": "One"}, {"id": "1", "text": "Two"}]),
}


@pytest.fixture
def flaky(connect, proxy, name):
    return connect(proxy.url, retry=AT_ONCE).namespace(name)


def contents(ns):
    return (
        sorted((m.text, m.status, m.provenance.version, m.provenance.source_count) for m in ns.list_memories()),
        sorted((e.name, len(list(ns.entity_evidence(e.id)))) for e in ns.list_entities()),
        [conversation.messages for conversation in ns.list_conversations()],
    )


@pytest.mark.parametrize("write", REPEATED.values(), ids=REPEATED)
def test_a_write_whose_replies_are_lost_happens_once(write, flaky, proxy, direct, sync_client, name):
    control = sync_client.namespace(name + "-control")
    for ns in (direct, control):
        ns.remember("Likes tea", id="tea", source_id="a")
    write(control)
    proxy.faults = ["drop", "503", "cut"]
    write(flaky)
    assert proxy.requests == 4
    assert contents(direct) == contents(control)


@pytest.mark.parametrize("write", SENT_ONCE.values(), ids=SENT_ONCE)
def test_a_write_that_could_double_is_sent_once(write, flaky, proxy, direct):
    direct.remember("Likes tea", id="tea", source_id="a")
    proxy.faults = ["drop"]
    with pytest.raises(stemma.OutcomeUnknownError):
        write(flaky)
    assert proxy.requests == 1


def test_a_search_is_repeated_unless_it_is_recorded(flaky, proxy):
    proxy.faults = ["drop", None, "503"]
    flaky.search("tea")
    with pytest.raises(stemma.UnavailableError):
        flaky.search("tea", record=True)
    assert proxy.requests == 3


def test_a_conflict_with_a_lost_attempt_is_not_blamed_on_another_writer(flaky, proxy, direct):
    proxy.faults = ["drop"]
    with pytest.raises(stemma.OutcomeUnknownError):
        flaky.remember("Likes tea", id="tea", expected_version=0)
    assert direct.get_memory("tea").provenance.version == 1


def test_saying_the_same_twice_is_two_turns(ns):
    said = [{"role": "user", "content": "Yes"}]
    ns.append_messages("chat", said)
    assert len(ns.append_messages("chat", said).turns) == 1


def test_attempts_run_out(flaky, proxy):
    proxy.faults = ["drop"] * 9
    with pytest.raises(stemma.TransportError) as caught:
        flaky.stats()
    assert not isinstance(caught.value, stemma.OutcomeUnknownError)
    assert proxy.requests == 4


def test_a_broken_export_raises(flaky, proxy):
    proxy.faults = ["503", "cut"]
    with pytest.raises(stemma.TransportError, match="incomplete"):
        list(flaky.export())
    assert proxy.requests == 2


def test_what_never_left_is_tried_again_but_a_spent_stream_is_not(connect):
    failures = [httpx.ConnectError, httpx.ConnectTimeout, httpx.ReadError, httpx.ReadError]

    def fail(request):
        raise failures.pop(0)("no", request=request)

    ns = connect(transport=httpx.MockTransport(fail), retry=AT_ONCE).namespace("n")
    with pytest.raises(stemma.OutcomeUnknownError):
        ns.import_(iter([b"{}"]))
    assert len(failures) == 1


def test_retry_after_is_heeded_up_to_the_longest_pause(connect):
    replies = [
        httpx.Response(503, headers={"Retry-After": "86400"}),
        httpx.Response(200, json={"status": "ok", "version": "1"}),
    ]
    retry = stemma.Retry(first_pause=0, longest_pause=0.2)
    client = connect(transport=httpx.MockTransport(lambda _: replies.pop(0)), retry=retry)
    start = time.monotonic()
    client.health()
    assert time.monotonic() - start > 0.15
