# Generated from the OpenAPI document by `make python-models`. Do not edit.
"""The replies of the API."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from pydantic import Field

from ._model import Model


class Appended(Model):
    facts: list[Memory]
    """The new and the corroborated. At most 1000."""
    pending: int
    """Turns of the conversation that the language model has yet to read."""
    skipped: int
    """Messages that the conversation had seen."""
    truncated: bool = False
    """There are more facts; the conversation lists them all."""
    turns: list[str]
    """The ids of the new turns."""


class Assertion(Model):
    aliases: list[str] = []
    asserted_at: datetime
    memory_id: str | None = None
    """Absent if it was asserted outside any memory."""
    meta: dict[str, Any]
    relation_id: str | None = None
    """The relation that it asserts. Absent if it asserts the entity itself."""
    source_id: str | None = None
    """Absent if it was asserted without a source."""
    weight: float | None = None


class BatchResult(Model):
    items: list[Memory]


class Claim(Model):
    key: str
    value: str


class Conflict(Model):
    key: str
    memories: list[str]
    """All with this key that are not superseded: the winner, and then the strongest first. At most 1000."""
    truncated: bool = False
    """There are more; the winner's rivals lists those with another value."""
    values: list[str]
    """The value that each of those gives the key, cut to 200 bytes."""
    winner: str


class Context(Model):
    degraded: list[str]
    """What the search had to do without, wholly or in part. Known values: embedder, reranker."""
    memories: list[str]
    """The ids of its lines, in order."""
    recall_id: str | None = None
    """With record."""
    text: str
    """Empty if nothing is known or fits."""
    tokens: int
    """As OpenAI's cl100k_base counts them."""


class Conversation(Model):
    failed: int
    """Turns on which it has given up. POST conversations/{id}/extract tries them again."""
    id: str
    memories: int
    """Its turns and facts."""
    messages: int
    """The position that the next message gets."""
    pending: int
    """Turns that the language model has yet to read."""


class ConversationPage(Model):
    facts: list[Memory]
    failed: int
    """Turns on which it has given up. POST conversations/{id}/extract tries them again."""
    failures: list[Failure]
    """Up to 100 turns whose last extraction failed."""
    id: str
    memories: int
    """Its turns and facts."""
    messages: int
    """The position that the next message gets."""
    next_cursor: str | None = None
    """Absent on the last page."""
    pending: int
    """Turns that the language model has yet to read."""
    turns: list[Memory]


class Counts(Model):
    deleted: int
    entities: int
    relations: int
    weakened: int


class Drift(Model):
    missing: int
    """Memories without a point."""
    orphaned: int
    """Points without a memory."""
    outdated: int
    """Points that differ from their memory."""
    pending: int
    """Index work that is known and under way, which is not drift."""
    repaired: bool


class Duplicate(Model):
    entity: Node
    """The one to merge away, if they are."""
    into: Node
    reason: str
    """Known values: same_name, alias, spelling, short_name, initials."""


class Edge(Model):
    id: str
    inferred: bool = False
    """A rule implies it, and it is not stored."""
    memories: list[str]
    """At most the latest 1000, sorted."""
    memory_count: int
    """How many memories there are in all. On a truncated inferred edge, there may be more."""
    meta: dict[str, Any]
    rel: str
    rule: str | None = None
    source: str
    source_count: int
    """How many sources there are in all. On a truncated inferred edge, there may be more."""
    source_name: str
    source_type: str
    sources: list[str]
    """At most the latest 1000, sorted."""
    status: str
    """Outdated if every assertion of it comes from an outdated memory. Known values: current, outdated."""
    target: str
    target_name: str
    target_type: str
    truncated: bool = False
    """Older sources, memories, aliases or meta may be left out. The evidence route pages them all."""
    updated_at: datetime
    valid: list[Period]
    """The periods in which any of its assertions was current. At most the latest 1000."""
    via: list[str] = []
    """The ids of the stored edges that imply it."""
    weight: float


class Entity(Model):
    aliases: list[str]
    id: str
    memories: list[str]
    """At most the latest 1000, sorted."""
    memory_count: int
    """How many memories there are in all. On a truncated inferred edge, there may be more."""
    merged: list[Node] = []
    """The entities that have been merged into it. At most 1000."""
    meta: dict[str, Any]
    name: str
    source_count: int
    """How many sources there are in all. On a truncated inferred edge, there may be more."""
    sources: list[str]
    """At most the latest 1000, sorted."""
    truncated: bool = False
    """Older sources, memories, aliases or meta may be left out. The evidence route pages them all."""
    type: str
    updated_at: datetime


class Event(Model):
    at: datetime
    event: str
    """Known values: created, corroborated, edited, updated, retracted."""
    source_id: str | None = None
    """Absent for a patch."""
    text: str | None = None
    """Absent for a retraction, and where the text has been forgotten."""
    version: int


class Factors(Model):
    access: float
    base: float
    corroboration: float
    decay: float


class Facts(Model):
    entities: list[Entity]
    relations: list[Edge]


class Failure(Model):
    attempts: int
    error: str
    given_up: bool
    memory_id: str


class Forgotten(Model):
    actor: str
    """The key's name or fingerprint; local for a service without keys, and schedule for its own pruning."""
    at: datetime
    counts: Counts
    deleted: list[str]
    dry_run: bool
    id: str
    operation: str
    """delete, revoke, prune, erase, delete_entity, delete_relation or forget. Empty on a receipt of format 1."""
    plan: str | None = None
    """Of a dry run: what to send as expect."""
    reason: str | None = None
    truncated: bool = False
    """A list was cut at 100000 ids. The counts are exact, and all of it is forgotten."""
    vectors_purged: bool
    """The vector store has confirmed."""
    weakened: list[str]


class ForgottenAcross(Model):
    plan: str | None = None
    """Of a dry run: what to send as expect. It also fits what a run that was cut short has left."""
    receipts: list[ForgottenIn]
    """Their lists hold 100000 ids in all."""


class ForgottenIn(Model):
    actor: str
    """The key's name or fingerprint; local for a service without keys, and schedule for its own pruning."""
    at: datetime
    counts: Counts
    deleted: list[str]
    dry_run: bool
    id: str
    namespace: str
    operation: str
    """delete, revoke, prune, erase, delete_entity, delete_relation or forget. Empty on a receipt of format 1."""
    plan: str | None = None
    """Of a dry run: what to send as expect."""
    reason: str | None = None
    truncated: bool = False
    """A list was cut at 100000 ids. The counts are exact, and all of it is forgotten."""
    vectors_purged: bool
    """The vector store has confirmed."""
    weakened: list[str]


class Found(Model):
    claim: Claim | None = None
    derived_from: list[str]
    """At most 1000."""
    derived_from_truncated: bool = False
    """derived_from leaves some out. The lineage has them."""
    durable: bool
    """A statement of its text does not decay."""
    expired: bool
    expires_at: datetime | None
    """Null unless all statements of its text expire."""
    history: list[Event]
    """Its latest 100 versions, oldest first."""
    history_truncated: bool = False
    """It has earlier ones, which GET memories/{id}/history lists."""
    id: str
    indexed: bool
    """The next search sees this version."""
    kind: str
    """A note was written directly. Known values: note, turn, fact."""
    metadata: dict[str, Any]
    namespace: str
    outranked_by: list[str]
    """While it is outranked, the memory that took its place."""
    position: int | None = None
    """That of a turn's message in its conversation."""
    provenance: Provenance
    quotes: list[Quote] = []
    """The words that a fact rests on. At most the latest 10."""
    speaker: str | None = None
    """Who said a turn, or the turns of a fact."""
    stale: bool
    """An ancestor was edited, superseded or outranked after this text was written."""
    status: str
    """Known values: current, superseded, outranked."""
    superseded_by: list[str]
    """At most 1000."""
    supersedes: list[str]
    """At most 1000."""
    text: str
    truncated: bool = False
    """valid, supersedes or superseded_by leaves some out."""
    valid: list[Period]
    """The periods in which it was current, by observed_at. At most the latest 1000."""


class GraphStats(Model):
    by_rel: dict[str, int]
    by_type: dict[str, int]
    edges: int
    nodes: int
    truncated: bool = False
    """by_type or by_rel has only its 1000 most common names."""


class Health(Model):
    status: str
    """Known values: ok."""
    version: str


class Hit(Model):
    excerpt: str | None = None
    """Of a long text, the part that matched."""
    memory: Memory
    relevance: float
    """From 0 to 1."""
    score: float
    """relevance × (1 − w + w × confidence)"""
    signals: list[Signal] = []
    """With explain, what each part of the ranking gave it, the most first."""
    via: list[Edge] = []
    """With expand, the edges that led to it."""


class Imported(Model):
    imported: int
    lost: int | None = None
    """Those of the skipped lines that the namespace should have gained."""
    reasons: dict[str, int] | None = None
    """The number of skipped lines for each reason."""
    skipped: int
    """All lines that were left out, for any reason."""
    skips: list[Skip] = []
    """Up to 1,000 of the skipped lines: the lost ones first, and those that exist last."""
    withheld: int | None = None
    """Those that the journal says have been forgotten."""


class ItemsEdge(Model):
    items: list[Edge]


class ItemsEntity(Model):
    items: list[Entity]


class JournalApplied(Model):
    applied: int
    known: int
    """Those that the record had already."""


class Key(Model):
    actor: str
    """As receipts name it."""
    role: str
    """read, write or admin in the namespace, or empty for none."""


class Lineage(Model):
    ancestor_count: int
    ancestors: list[str]
    depth: int
    """The longest way to a root."""
    descendant_count: int
    descendants: list[str]
    edges: list[LineageEdge]
    truncated: bool = False
    """It has more than 10000 ancestors, 10000 descendants or 20000 edges. The nearest are shown; ask for the lineage of those to go on."""


class LineageEdge(Model):
    child: str
    parent: str


class Memory(Model):
    claim: Claim | None = None
    derived_from: list[str]
    """At most 1000."""
    derived_from_truncated: bool = False
    """derived_from leaves some out. The lineage has them."""
    durable: bool
    """A statement of its text does not decay."""
    expired: bool
    expires_at: datetime | None
    """Null unless all statements of its text expire."""
    id: str
    indexed: bool
    """The next search sees this version."""
    kind: str
    """A note was written directly. Known values: note, turn, fact."""
    metadata: dict[str, Any]
    outranked_by: list[str]
    """While it is outranked, the memory that took its place."""
    position: int | None = None
    """That of a turn's message in its conversation."""
    provenance: Provenance
    quotes: list[Quote] = []
    """The words that a fact rests on. At most the latest 10."""
    speaker: str | None = None
    """Who said a turn, or the turns of a fact."""
    stale: bool
    """An ancestor was edited, superseded or outranked after this text was written."""
    status: str
    """Known values: current, superseded, outranked."""
    superseded_by: list[str]
    """At most 1000."""
    supersedes: list[str]
    """At most 1000."""
    text: str
    truncated: bool = False
    """valid, supersedes or superseded_by leaves some out."""
    valid: list[Period]
    """The periods in which it was current, by observed_at. At most the latest 1000."""


class MemorySource(Model):
    id: str


class MemoryStats(Model):
    by_source_type: dict[str, int]
    by_tier: dict[str, int]
    derived: int
    max_depth: int
    roots: int
    total: int


class Namespace(Model):
    id: str


class Node(Model):
    id: str
    name: str
    type: str


class PageAssertion(Model):
    items: list[Assertion]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageConflict(Model):
    items: list[Conflict]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageConversation(Model):
    items: list[Conversation]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageDuplicate(Model):
    items: list[Duplicate]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageEdge(Model):
    items: list[Edge]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageEntity(Model):
    items: list[Entity]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageEvent(Model):
    items: list[Event]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageFound(Model):
    items: list[Found]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageMemory(Model):
    items: list[Memory]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageMemorySource(Model):
    items: list[MemorySource]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageNamespace(Model):
    items: list[Namespace]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageRecall(Model):
    items: list[Recall]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageReceipt(Model):
    items: list[Receipt]
    next_cursor: str | None = None
    """Absent on the last page."""


class PageSource(Model):
    items: list[Source]
    next_cursor: str | None = None
    """Absent on the last page."""


class Path(Model):
    edges: list[Edge]
    found: bool
    nodes: list[Node]


class Period(Model):
    from_: datetime = Field(alias="from")
    to: datetime | None
    """Exclusive, and null while it has no end."""


class Problem(Model):
    code: str
    """What went wrong, for programs."""
    detail: str
    """The field at fault and the remedy."""
    status: int
    title: str


class Provenance(Model):
    confidence: float
    corroboration_count: int
    created_at: datetime
    factors: Factors
    is_explicit: bool
    last_accessed_at: datetime | None
    observed_at: datetime
    source_count: int
    """How many sources it has in all."""
    source_type: str
    """Known values: bootstrapped, user_input, agent, tool_output."""
    sources: list[str]
    """The sources with a statement, of old texts too, in the order in which they came. At most 1000."""
    sources_truncated: bool = False
    """sources leaves some out. GET memories/{id}/sources lists them all."""
    tags: list[str]
    tier: str
    """Known values: very_high, high, medium, low, very_low."""
    updated_at: datetime
    version: int


class Quote(Model):
    memory_id: str
    text: str


class Readiness(Model):
    embedder: str
    """Known values: local, openai, none."""
    graph: str
    """Known values: neo4j, sqlite."""
    problems: list[str]
    """Why the status is not ok."""
    status: str
    """Known values: ok, degraded, down."""
    vectors: str
    """Known values: qdrant, embedded."""


class Recall(Model):
    at: datetime
    hits: list[RecallHit]
    """In the order in which they were given."""
    id: str
    reference: str | None = None


class RecallHit(Model):
    forgotten: bool = False
    memory_id: str | None = None
    score: float | None = None
    """0 for a line of a context that was no hit of its search."""
    version: int | None = None


class Receipt(Model):
    actor: str
    """The key's name or fingerprint; local for a service without keys, and schedule for its own pruning."""
    at: datetime
    counts: Counts
    dry_run: bool
    id: str
    operation: str
    """delete, revoke, prune, erase, delete_entity, delete_relation or forget. Empty on a receipt of format 1."""
    plan: str | None = None
    """Of a dry run: what to send as expect."""
    reason: str | None = None
    vectors_purged: bool
    """The vector store has confirmed."""


class Reindexing(Model):
    memories: int
    pending: int
    """What goes on in the background."""


class SearchResult(Model):
    degraded: list[str]
    """What the search had to do without, wholly or in part. Known values: embedder, reranker."""
    hits: list[Hit]
    recall_id: str | None = None
    """With record."""


class Signal(Model):
    name: str
    points: float
    """The value times the signal's weight. Relevance rises with the sum of a hit's points."""
    value: float
    """What was measured."""


class Skip(Model):
    id: str | None = None
    """That of the memory, or of the revoked source."""
    line: int
    """Counted from 1."""
    reason: str
    """exists, revoked, withheld, source_in_use or concurrent; or, if it is lost, id_taken, differs, missing or too_large."""
    type: str
    """The line's type, which for a plain line is memory."""


class Source(Model):
    id: str
    memories: int
    """How many memories have a statement from it."""
    revoked: bool


class Stats(Model):
    counted_at: datetime | None = None
    """When the counts were made, if they are kept ones. Nothing has been forgotten since."""
    graph: GraphStats
    memories: MemoryStats
    pending_index: int
    """Memories that the index has yet to write or purge."""
