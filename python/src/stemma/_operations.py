# Generated from the OpenAPI document by `make python-models`. Do not edit.
"""A method for each operation of the API. The rules are in _call.py and _retry.py."""

from __future__ import annotations

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, Literal

from pydantic import BaseModel

from . import models, params
from ._call import Call
from ._session import AsyncPager, AsyncSession, Pager, Session


class ServiceOperations:
    _session: Session

    def health(
        self,
    ) -> models.Health:
        """Say that the process is alive. Needs no key."""
        call = Call(
            "health", "GET", "/healthz",
        )
        return self._session.model(call, models.Health)

    def metrics(
        self,
    ) -> str:
        """Report metrics for Prometheus."""
        call = Call(
            "metrics", "GET", "/metrics",
        )
        return self._session.text(call)

    def openapi(
        self,
    ) -> dict[str, Any]:
        """Describe this API. Needs the role read."""
        call = Call(
            "openapi", "GET", "/openapi.json",
        )
        return self._session.json(call)

    def readiness(
        self,
    ) -> models.Readiness:
        """Say what works. Needs no key."""
        call = Call(
            "readiness", "GET", "/readyz",
        )
        return self._session.model(call, models.Readiness)

    def read_journal(
        self,
    ) -> Iterator[bytes]:
        """Stream the journal of what has been forgotten. Needs the role admin."""
        call = Call(
            "read-journal", "GET", "/v1/admin/journal",
        )
        return self._session.stream(call)

    def apply_journal(
        self,
        lines: bytes | Iterable[bytes],
    ) -> models.JournalApplied:
        """Forget what the lines of a journal name. Needs the role admin."""
        call = Call(
            "apply-journal", "POST", "/v1/admin/journal",
            lines=lines,
        )
        return self._session.model(call, models.JournalApplied)

    def reindex(
        self,
    ) -> models.Reindexing:
        """Rebuild the index while search goes on. Needs the role admin."""
        call = Call(
            "reindex", "POST", "/v1/admin/reindex",
            body={},
        )
        return self._session.model(call, models.Reindexing)

    def verify(
        self,
        *,
        repair: bool | None = None,
    ) -> models.Drift:
        """Compare the index with the record. Needs the role admin.

        Args:
            repair: Also mend what is found.
        """
        call = Call(
            "verify", "POST", "/v1/admin/verify",
            body={"repair": repair},
        )
        return self._session.model(call, models.Drift)

    def find_across(
        self,
        namespaces: str,
        select: params.Selector,
        *,
        cursor: str | None = None,
        page_size: int | None = None,
    ) -> Pager[models.PageFound, models.Found]:
        """Find in the namespaces that the key may read. Needs the role read.

        Args:
            namespaces: A glob, in which only * is special. Namespaces in which the key lacks the role are passed over.
            cursor: The next_cursor of the page before.
            page_size: From 1 to 1000; 100 by default.
        """
        call = Call(
            "find-across", "POST", "/v1/find",
            body={"namespaces": namespaces, "select": select, "cursor": cursor, "limit": page_size},
        )
        return self._session.pager(call, models.PageFound)

    def forget_across(
        self,
        namespaces: str,
        select: params.Selector,
        *,
        cascade: bool | None = None,
        dry_run: bool | None = None,
        expect: str | None = None,
        reason: str | None = None,
        with_turns: bool | None = None,
    ) -> models.ForgottenAcross:
        """Forget in the namespaces that the key may write. Needs the role write.

        Args:
            namespaces: A glob, in which only * is special. Namespaces in which the key lacks the role are passed over.
            cascade: Also their descendants; true by default.
            dry_run: Change nothing.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            with_turns: Also the turns that selected facts came from, and the assistant's replies to those; true by default.
        """
        call = Call(
            "forget-across", "POST", "/v1/forget",
            body={"namespaces": namespaces, "select": select, "cascade": cascade, "dry_run": dry_run, "expect": expect, "reason": reason, "with_turns": with_turns},
        )
        return self._session.model(call, models.ForgottenAcross)

    def get_key(
        self,
        *,
        namespace: str | None = None,
    ) -> models.Key:
        """Say what the caller's key may do in a namespace. Needs the role read.

        Args:
            namespace: Without one, the role is that in every namespace.
        """
        call = Call(
            "get-key", "GET", "/v1/key",
            query={"namespace": namespace},
        )
        return self._session.model(call, models.Key)

    def list_namespaces(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Pager[models.PageNamespace, models.Namespace]:
        """List the namespaces that hold anything. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-namespaces", "GET", "/v1/namespaces",
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageNamespace)


class NamespaceOperations:
    _session: Session
    name: str

    def erase_namespace(
        self,
        *,
        dry_run: bool | None = None,
        reason: str | None = None,
        expect: str | None = None,
    ) -> models.Forgotten:
        """Forget all that a namespace holds. Needs the role admin.

        Args:
            dry_run: Change nothing.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
        """
        call = Call(
            "erase-namespace", "DELETE", "/v1/namespaces/{ns}",
            path={"ns": self.name},
            query={"dry_run": dry_run, "reason": reason, "expect": expect},
        )
        return self._session.model(call, models.Forgotten)

    def list_conflicts(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        as_of: str | date | None = None,
    ) -> Pager[models.PageConflict, models.Conflict]:
        """List the claim keys that have an outranked memory. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            as_of: RFC 3339 or a date. List the conflicts of that time; a page may then be short and have a next one.
        """
        call = Call(
            "list-conflicts", "GET", "/v1/namespaces/{ns}/conflicts",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor, "as_of": as_of},
        )
        return self._session.pager(call, models.PageConflict)

    def context(
        self,
        query: str | None = None,
        *,
        as_of: str | date | None = None,
        confidence_weight: float | None = None,
        expand: bool | None = None,
        explain: bool | None = None,
        filter: Mapping[str, Any] | None = None,
        include_outdated: bool | None = None,
        kinds: Sequence[Literal["note", "turn", "fact"]] | None = None,
        limit: int | None = None,
        max_tokens: int | None = None,
        min_confidence: float | None = None,
        min_relevance: float | None = None,
        observed_after: str | date | None = None,
        observed_before: str | date | None = None,
        record: bool | None = None,
        reference: str | None = None,
        rerank: bool | None = None,
        source_ids: Sequence[str] | None = None,
        source_types: Sequence[Literal["bootstrapped", "user_input", "agent", "tool_output"]] | None = None,
        subject: str | None = None,
        tags: Sequence[str] | None = None,
        time_zone: str | None = None,
        touch: bool | None = None,
    ) -> models.Context:
        """Make a block of text for a prompt. Needs the role read.

        Args:
            query: Without one, the block has only the profile.
            as_of: Answer with what was valid then. A bare date is midnight in time_zone.
            confidence_weight: 0 ranks by relevance alone, 1 by relevance times confidence. Without it, confidence only settles near ties.
            expand: Also follow the entity graph, up to two hops from the entities that the query names.
            explain: Give each hit its signals.
            filter: For top-level keys of the metadata: a string, number or boolean that the key equals or its list holds, or an object of the operators in, ne, exists, gt, gte, lt and lte.
            include_outdated: Also return superseded, outranked and expired memories.
            kinds: Any of these.
            limit: From 1 to 200; 5 by default.
            max_tokens: From 1 to 100000; 1000 by default.
            min_confidence: From 0 to 1; 0 by default.
            min_relevance: From 0 to 1; 0 by default. 0.2 drops what is off the topic.
            observed_after: Inclusive. A bare date is midnight in time_zone.
            observed_before: Exclusive. A bare date is midnight in time_zone.
            record: Keep a record of what was returned, without the query.
            reference: With record: your own name for the answer, kept as sent. At most 512 bytes.
            rerank: Let a cross-encoder reorder the best candidates.
            source_ids: Any of these.
            source_types: Any of these.
            subject: Whose profile it has: an entity's id, name#type or name. By default, the one user who speaks in the hits.
            tags: All of these.
            time_zone: An IANA name, for dates in the query and bare dates in filters. The service's by default.
            touch: Count the hits as accessed; true by default.
        """
        call = Call(
            "context", "POST", "/v1/namespaces/{ns}/context",
            path={"ns": self.name},
            body={"as_of": as_of, "confidence_weight": confidence_weight, "expand": expand, "explain": explain, "filter": filter, "include_outdated": include_outdated, "kinds": kinds, "limit": limit, "max_tokens": max_tokens, "min_confidence": min_confidence, "min_relevance": min_relevance, "observed_after": observed_after, "observed_before": observed_before, "query": query, "record": record, "reference": reference, "rerank": rerank, "source_ids": source_ids, "source_types": source_types, "subject": subject, "tags": tags, "time_zone": time_zone, "touch": touch},
        )
        return self._session.model(call, models.Context)

    def list_conversations(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Pager[models.PageConversation, models.Conversation]:
        """List conversations; a page may be short and have a next one. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-conversations", "GET", "/v1/namespaces/{ns}/conversations",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageConversation)

    def get_conversation(
        self,
        id: str,
        *,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> models.ConversationPage:
        """Read a conversation's turns and facts, and how its extraction stands. Needs the role read.

        Args:
            limit: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "get-conversation", "GET", "/v1/namespaces/{ns}/conversations/{id}",
            path={"ns": self.name, "id": id},
            query={"limit": limit, "cursor": cursor},
        )
        return self._session.model(call, models.ConversationPage)

    def get_conversation_pages(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Iterator[models.ConversationPage]:
        """Read a conversation's turns and facts, and how its extraction stands. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "get-conversation", "GET", "/v1/namespaces/{ns}/conversations/{id}",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pages(call, models.ConversationPage)

    def retry_extraction(
        self,
        id: str,
    ) -> models.Conversation:
        """Have the language model try again the turns on which it has failed. Needs the role write."""
        call = Call(
            "retry-extraction", "POST", "/v1/namespaces/{ns}/conversations/{id}/extract",
            path={"ns": self.name, "id": id},
            body={},
        )
        return self._session.model(call, models.Conversation)

    def append_messages(
        self,
        id: str,
        messages: Sequence[params.Message | Mapping[str, Any] | BaseModel],
        *,
        extract: Literal["auto", "rules", "llm", "none"] | None = None,
        metadata: Mapping[str, Any] | None = None,
        offset: int | None = None,
        time_zone: str | None = None,
        user: str | None = None,
        wait: bool | None = None,
    ) -> models.Appended:
        """Store a conversation's new messages, and learn facts from them. Needs the role write.

        Args:
            messages: At most 1000.
            extract: How facts are found. auto, the default, is llm if the service has a language model, and else rules.
            metadata: For the turns and the facts. Its user_id keeps people's facts apart.
            offset: The position of the first message, counted from 0. A message whose position is taken is skipped.
            time_zone: An IANA name, for dates in the messages. The service's by default.
            user: Who "I" is; user by default. At most 200 bytes.
            wait: Wait for the language model, for up to 50 seconds.
        """
        call = Call(
            "append-messages", "POST", "/v1/namespaces/{ns}/conversations/{id}/messages",
            path={"ns": self.name, "id": id},
            body={"messages": messages, "extract": extract, "metadata": metadata, "offset": offset, "time_zone": time_zone, "user": user, "wait": wait},
        )
        return self._session.model(call, models.Appended)

    def list_entities(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        q: str | None = None,
        type: str | None = None,
    ) -> Pager[models.PageEntity, models.Entity]:
        """Look entities up, exact matches first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            q: A part of a name or an alias, ignoring case and width.
        """
        call = Call(
            "list-entities", "GET", "/v1/namespaces/{ns}/entities",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor, "q": q, "type": type},
        )
        return self._session.pager(call, models.PageEntity)

    def assert_entity(
        self,
        type: str,
        name: str,
        *,
        aliases: Sequence[str] | None = None,
        meta: Mapping[str, Any] | None = None,
        source_id: str | None = None,
    ) -> models.Entity:
        """Assert an entity. Needs the role write.

        Args:
            type: Free text without : or #.
            source_id: Revoking this source takes the assertion back.
        """
        call = Call(
            "assert-entity", "POST", "/v1/namespaces/{ns}/entities",
            path={"ns": self.name},
            body={"type": type, "name": name, "aliases": aliases, "meta": meta, "source_id": source_id},
        )
        return self._session.model(call, models.Entity)

    def assert_entities(
        self,
        entities: Sequence[params.EntityAssertion],
    ) -> models.ItemsEntity:
        """Assert several entities, all or none. Needs the role write.

        Args:
            entities: At most 1000.
        """
        call = Call(
            "assert-entities", "POST", "/v1/namespaces/{ns}/entities/batch",
            path={"ns": self.name},
            body={"entities": entities},
        )
        return self._session.model(call, models.ItemsEntity)

    def list_duplicates(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Pager[models.PageDuplicate, models.Duplicate]:
        """List pairs of entities that may be one; a page may be short and have a next one. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-duplicates", "GET", "/v1/namespaces/{ns}/entities/duplicates",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageDuplicate)

    def delete_entity(
        self,
        id: str,
        *,
        dry_run: bool | None = None,
        reason: str | None = None,
        expect: str | None = None,
    ) -> models.Forgotten:
        """Forget an entity and its relations. Needs the role write.

        Args:
            dry_run: Change nothing.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
        """
        call = Call(
            "delete-entity", "DELETE", "/v1/namespaces/{ns}/entities/{id}",
            path={"ns": self.name, "id": id},
            query={"dry_run": dry_run, "reason": reason, "expect": expect},
        )
        return self._session.model(call, models.Forgotten)

    def get_entity(
        self,
        id: str,
    ) -> models.Entity:
        """Read an entity. Needs the role read."""
        call = Call(
            "get-entity", "GET", "/v1/namespaces/{ns}/entities/{id}",
            path={"ns": self.name, "id": id},
        )
        return self._session.model(call, models.Entity)

    def remove_alias(
        self,
        id: str,
        alias: str,
    ) -> models.Entity:
        """Remove an alias. Needs the role write."""
        call = Call(
            "remove-alias", "DELETE", "/v1/namespaces/{ns}/entities/{id}/aliases/{alias}",
            path={"ns": self.name, "id": id, "alias": alias},
        )
        return self._session.model(call, models.Entity)

    def entity_evidence(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Pager[models.PageAssertion, models.Assertion]:
        """List the assertions of an entity and its relations, newest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "entity-evidence", "GET", "/v1/namespaces/{ns}/entities/{id}/evidence",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageAssertion)

    def merge_entity(
        self,
        id: str,
        into: str,
        *,
        source_id: str | None = None,
    ) -> models.Entity:
        """Assert that an entity is another one. Needs the role write.

        Args:
            into: The entity that stays: its id, name#type or name.
            source_id: Revoking this source takes the assertion back.
        """
        call = Call(
            "merge-entity", "POST", "/v1/namespaces/{ns}/entities/{id}/merge",
            path={"ns": self.name, "id": id},
            body={"into": into, "source_id": source_id},
        )
        return self._session.model(call, models.Entity)

    def unmerge_entity(
        self,
        id: str,
    ) -> models.Entity:
        """Make an entity that was merged away its own again. Needs the role write."""
        call = Call(
            "unmerge-entity", "POST", "/v1/namespaces/{ns}/entities/{id}/unmerge",
            path={"ns": self.name, "id": id},
        )
        return self._session.model(call, models.Entity)

    def export(
        self,
    ) -> Iterator[bytes]:
        """Stream all that a namespace holds, as JSON Lines. Needs the role read."""
        call = Call(
            "export", "GET", "/v1/namespaces/{ns}/export",
            path={"ns": self.name},
        )
        return self._session.stream(call)

    def extract(
        self,
        text: str,
        *,
        observed_at: str | date | None = None,
    ) -> models.Facts:
        """Show the entities and relations in a text, storing nothing. Needs the role read.

        Args:
            observed_at: What relative dates are read against; now by default.
        """
        call = Call(
            "extract", "POST", "/v1/namespaces/{ns}/extract",
            path={"ns": self.name},
            body={"text": text, "observed_at": observed_at},
        )
        return self._session.model(call, models.Facts)

    def find(
        self,
        select: params.Selector,
        *,
        cursor: str | None = None,
        page_size: int | None = None,
    ) -> Pager[models.PageFound, models.Found]:
        """List exactly the memories that a selector selects. Needs the role read.

        Args:
            cursor: The next_cursor of the page before.
            page_size: From 1 to 1000; 100 by default.
        """
        call = Call(
            "find", "POST", "/v1/namespaces/{ns}/find",
            path={"ns": self.name},
            body={"select": select, "cursor": cursor, "limit": page_size},
        )
        return self._session.pager(call, models.PageFound)

    def forget(
        self,
        select: params.Selector,
        *,
        cascade: bool | None = None,
        dry_run: bool | None = None,
        expect: str | None = None,
        reason: str | None = None,
        with_turns: bool | None = None,
    ) -> models.Forgotten:
        """Forget the memories that a selector selects. Needs the role write.

        Args:
            cascade: Also their descendants; true by default.
            dry_run: Change nothing.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            with_turns: Also the turns that selected facts came from, and the assistant's replies to those; true by default.
        """
        call = Call(
            "forget", "POST", "/v1/namespaces/{ns}/forget",
            path={"ns": self.name},
            body={"select": select, "cascade": cascade, "dry_run": dry_run, "expect": expect, "reason": reason, "with_turns": with_turns},
        )
        return self._session.model(call, models.Forgotten)

    def import_(
        self,
        lines: bytes | Iterable[bytes],
        *,
        resurrect: bool | None = None,
    ) -> models.Imported:
        """Read an export, or lines that are each a memory. Needs the role write.

        Args:
            resurrect: Also bring back what the journal says has been forgotten. Needs the role admin.
        """
        call = Call(
            "import", "POST", "/v1/namespaces/{ns}/import",
            path={"ns": self.name},
            query={"resurrect": resurrect},
            lines=lines,
        )
        return self._session.model(call, models.Imported)

    def list_memories(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        source_id: str | None = None,
        source_type: Literal["bootstrapped", "user_input", "agent", "tool_output"] | None = None,
        tag: str | None = None,
        tier: Literal["very_high", "high", "medium", "low", "very_low"] | None = None,
        status: Literal["current", "superseded", "outranked"] | None = None,
        claim_key: str | None = None,
        kinds: Sequence[str] | None = None,
        filter: Mapping[str, Any] | None = None,
        newest_first: bool | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
    ) -> Pager[models.PageMemory, models.Memory]:
        """List memories, oldest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            claim_key: Only memories whose claim has this key.
            kinds: Any of note, turn and fact, with commas between.
            filter: On the metadata: a search's filter, as JSON.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
        """
        call = Call(
            "list-memories", "GET", "/v1/namespaces/{ns}/memories",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor, "source_id": source_id, "source_type": source_type, "tag": tag, "tier": tier, "status": status, "claim_key": claim_key, "kinds": kinds, "filter": filter, "newest_first": newest_first, "as_of": as_of, "include_outdated": include_outdated},
        )
        return self._session.pager(call, models.PageMemory)

    def remember(
        self,
        text: str,
        *,
        claim: params.Claim | None = None,
        confidence: float | None = None,
        derived_from: Sequence[str] | None = None,
        durable: bool | None = None,
        entities: Sequence[params.EntityFact] | None = None,
        expected_version: int | None = None,
        expires_at: str | date | None = None,
        extract: bool | None = None,
        id: str | None = None,
        is_explicit: bool | None = None,
        metadata: Mapping[str, Any] | None = None,
        observed_at: str | date | None = None,
        relations: Sequence[params.RelationFact] | None = None,
        source_id: str | None = None,
        source_type: Literal["bootstrapped", "user_input", "agent", "tool_output"] | None = None,
        supersedes: Sequence[str] | None = None,
        tags: Sequence[str] | None = None,
    ) -> models.Memory:
        """Create, corroborate or edit a memory. Needs the role write.

        Args:
            text: At most 64 KiB.
            confidence: From 0 to 1. Replaces the base confidence of the source type.
            derived_from: The ids of the memories that it was derived from.
            durable: It does not decay, and is never pruned.
            expected_version: Refuse unless the memory is at this version; 0 if it must not exist.
            expires_at: RFC 3339 or a date, from which it is outdated; or never.
            extract: Also assert the entities and relations that rules find in the text.
            id: The memory to create, corroborate or edit.
            is_explicit: The user asked for it to be remembered.
            metadata: At most 16 KiB and 8 levels.
            observed_at: RFC 3339 or a date; now by default.
            source_id: The conversation, document or tool that it came from. Without one, a memory is its own source.
            supersedes: The ids of the memories that it replaces.
        """
        call = Call(
            "remember", "POST", "/v1/namespaces/{ns}/memories",
            path={"ns": self.name},
            body={"text": text, "claim": claim, "confidence": confidence, "derived_from": derived_from, "durable": durable, "entities": entities, "expected_version": expected_version, "expires_at": expires_at, "extract": extract, "id": id, "is_explicit": is_explicit, "metadata": metadata, "observed_at": observed_at, "relations": relations, "source_id": source_id, "source_type": source_type, "supersedes": supersedes, "tags": tags},
        )
        return self._session.model(call, models.Memory)

    def remember_batch(
        self,
        memories: Sequence[params.Statement],
    ) -> models.BatchResult:
        """Write several memories, all or none. Needs the role write.

        Args:
            memories: At most 1000.
        """
        call = Call(
            "remember-batch", "POST", "/v1/namespaces/{ns}/memories/batch",
            path={"ns": self.name},
            body={"memories": memories},
        )
        return self._session.model(call, models.BatchResult)

    def delete_memory(
        self,
        id: str,
        *,
        cascade: bool | None = None,
        dry_run: bool | None = None,
        reason: str | None = None,
        expect: str | None = None,
    ) -> models.Forgotten:
        """Forget a memory, or it and its descendants. Needs the role write.

        Args:
            cascade: Also delete all its descendants.
            dry_run: Change nothing.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
        """
        call = Call(
            "delete-memory", "DELETE", "/v1/namespaces/{ns}/memories/{id}",
            path={"ns": self.name, "id": id},
            query={"cascade": cascade, "dry_run": dry_run, "reason": reason, "expect": expect},
        )
        return self._session.model(call, models.Forgotten)

    def get_memory(
        self,
        id: str,
    ) -> models.Memory:
        """Read a memory. Needs the role read."""
        call = Call(
            "get-memory", "GET", "/v1/namespaces/{ns}/memories/{id}",
            path={"ns": self.name, "id": id},
        )
        return self._session.model(call, models.Memory)

    def patch_memory(
        self,
        id: str,
        *,
        durable: bool | None = None,
        expected_version: int | None = None,
        expires_at: str | date | None = None,
        metadata: Mapping[str, Any] | None = None,
        tags: Sequence[str] | None = None,
    ) -> models.Memory:
        """Replace a memory's tags or metadata. Needs the role write.

        Args:
            durable: It does not decay, and is never pruned.
            expires_at: RFC 3339 or a date, from which it is outdated; or never.
        """
        call = Call(
            "patch-memory", "PATCH", "/v1/namespaces/{ns}/memories/{id}",
            path={"ns": self.name, "id": id},
            body={"durable": durable, "expected_version": expected_version, "expires_at": expires_at, "metadata": metadata, "tags": tags},
        )
        return self._session.model(call, models.Memory)

    def corroborate(
        self,
        id: str,
        *,
        is_explicit: bool | None = None,
        observed_at: str | date | None = None,
        source_id: str | None = None,
        source_type: Literal["bootstrapped", "user_input", "agent", "tool_output"] | None = None,
    ) -> models.Memory:
        """State a memory's current text from another source. Needs the role write.

        Args:
            is_explicit: The user asked for it to be remembered.
            observed_at: RFC 3339 or a date; now by default.
            source_id: The conversation, document or tool that it came from. Without one, a memory is its own source.
        """
        call = Call(
            "corroborate", "POST", "/v1/namespaces/{ns}/memories/{id}/corroborate",
            path={"ns": self.name, "id": id},
            body={"is_explicit": is_explicit, "observed_at": observed_at, "source_id": source_id, "source_type": source_type},
        )
        return self._session.model(call, models.Memory)

    def history(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        newest_first: bool | None = None,
    ) -> Pager[models.PageEvent, models.Event]:
        """List a memory's versions, oldest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            newest_first: Start with the latest version.
        """
        call = Call(
            "history", "GET", "/v1/namespaces/{ns}/memories/{id}/history",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor, "newest_first": newest_first},
        )
        return self._session.pager(call, models.PageEvent)

    def lineage(
        self,
        id: str,
        *,
        limit: int | None = None,
    ) -> models.Lineage:
        """Show a memory's ancestors and descendants. Needs the role read.

        Args:
            limit: Show only this many of the nearest ancestors, and as many descendants.
        """
        call = Call(
            "lineage", "GET", "/v1/namespaces/{ns}/memories/{id}/lineage",
            path={"ns": self.name, "id": id},
            query={"limit": limit},
        )
        return self._session.model(call, models.Lineage)

    def draw_lineage(
        self,
        id: str,
        format: Literal["mermaid", "dot"],
        *,
        limit: int | None = None,
    ) -> str:
        """Show a memory's ancestors and descendants. Needs the role read.

        Args:
            limit: Show only this many of the nearest ancestors, and as many descendants.
        """
        call = Call(
            "lineage", "GET", "/v1/namespaces/{ns}/memories/{id}/lineage",
            path={"ns": self.name, "id": id},
            query={"limit": limit, "format": format},
        )
        return self._session.text(call)

    def rivals(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Pager[models.PageMemory, models.Memory]:
        """List the memories that give a memory's claim key another value, strongest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "rivals", "GET", "/v1/namespaces/{ns}/memories/{id}/rivals",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageMemory)

    def list_memory_sources(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Pager[models.PageMemorySource, models.MemorySource]:
        """List all of a memory's sources. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-memory-sources", "GET", "/v1/namespaces/{ns}/memories/{id}/sources",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageMemorySource)

    def path(
        self,
        from_: str,
        to: str,
        *,
        max_depth: int | None = None,
        direction: Literal["out", "in", "both"] | None = None,
        rel: str | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
    ) -> models.Path:
        """Find a path with the fewest hops. Needs the role read.

        Args:
            from_: An entity's id, name#type or name.
            to: An entity's id, name#type or name.
            max_depth: From 1 to 15. The default is 3.
            direction: The default is both.
            rel: Follow only this relation.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
        """
        call = Call(
            "path", "GET", "/v1/namespaces/{ns}/path",
            path={"ns": self.name},
            query={"from": from_, "to": to, "max_depth": max_depth, "direction": direction, "rel": rel, "as_of": as_of, "include_outdated": include_outdated},
        )
        return self._session.model(call, models.Path)

    def draw_path(
        self,
        from_: str,
        to: str,
        format: Literal["mermaid", "dot"],
        *,
        max_depth: int | None = None,
        direction: Literal["out", "in", "both"] | None = None,
        rel: str | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
    ) -> str:
        """Find a path with the fewest hops. Needs the role read.

        Args:
            from_: An entity's id, name#type or name.
            to: An entity's id, name#type or name.
            max_depth: From 1 to 15. The default is 3.
            direction: The default is both.
            rel: Follow only this relation.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
        """
        call = Call(
            "path", "GET", "/v1/namespaces/{ns}/path",
            path={"ns": self.name},
            query={"from": from_, "to": to, "max_depth": max_depth, "direction": direction, "rel": rel, "as_of": as_of, "include_outdated": include_outdated, "format": format},
        )
        return self._session.text(call)

    def profile(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        subject: str | None = None,
        filter: Mapping[str, Any] | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
    ) -> Pager[models.PageMemory, models.Memory]:
        """List the facts and notes about an entity, durable ones first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            subject: An entity's id, name#type or name. The default is user.
            filter: As in a search.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
        """
        call = Call(
            "profile", "GET", "/v1/namespaces/{ns}/profile",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor, "subject": subject, "filter": filter, "as_of": as_of, "include_outdated": include_outdated},
        )
        return self._session.pager(call, models.PageMemory)

    def prune(
        self,
        *,
        dry_run: bool | None = None,
        expect: str | None = None,
        reason: str | None = None,
    ) -> models.Forgotten:
        """Forget the memories whose confidence has faded. Needs the role write.

        Args:
            dry_run: Change nothing.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
        """
        call = Call(
            "prune", "POST", "/v1/namespaces/{ns}/prune",
            path={"ns": self.name},
            body={"dry_run": dry_run, "expect": expect, "reason": reason},
        )
        return self._session.model(call, models.Forgotten)

    def list_recalls(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        reference: str | None = None,
        memory_id: str | None = None,
    ) -> Pager[models.PageRecall, models.Recall]:
        """List the records of searches, newest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            memory_id: Only those that returned this memory.
        """
        call = Call(
            "list-recalls", "GET", "/v1/namespaces/{ns}/recalls",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor, "reference": reference, "memory_id": memory_id},
        )
        return self._session.pager(call, models.PageRecall)

    def get_recall(
        self,
        id: str,
    ) -> models.Recall:
        """Read the record of a search. Needs the role read."""
        call = Call(
            "get-recall", "GET", "/v1/namespaces/{ns}/recalls/{id}",
            path={"ns": self.name, "id": id},
        )
        return self._session.model(call, models.Recall)

    def list_receipts(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Pager[models.PageReceipt, models.Receipt]:
        """List receipts, oldest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-receipts", "GET", "/v1/namespaces/{ns}/receipts",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageReceipt)

    def get_receipt(
        self,
        id: str,
    ) -> models.Receipt:
        """Read a receipt. Needs the role read."""
        call = Call(
            "get-receipt", "GET", "/v1/namespaces/{ns}/receipts/{id}",
            path={"ns": self.name, "id": id},
        )
        return self._session.model(call, models.Receipt)

    def assert_relation(
        self,
        source: str,
        rel: str,
        target: str,
        *,
        meta: Mapping[str, Any] | None = None,
        source_id: str | None = None,
        weight: float | None = None,
    ) -> models.Edge:
        """Assert a relation. Needs the role write.

        Args:
            source: An entity's id, name#type or name.
            target: An entity's id, name#type or name.
            source_id: Revoking this source takes the assertion back.
            weight: From 0 to 1; 1 by default.
        """
        call = Call(
            "assert-relation", "POST", "/v1/namespaces/{ns}/relations",
            path={"ns": self.name},
            body={"source": source, "rel": rel, "target": target, "meta": meta, "source_id": source_id, "weight": weight},
        )
        return self._session.model(call, models.Edge)

    def assert_relations(
        self,
        relations: Sequence[params.RelationAssertion],
    ) -> models.ItemsEdge:
        """Assert several relations, all or none. Needs the role write.

        Args:
            relations: At most 1000.
        """
        call = Call(
            "assert-relations", "POST", "/v1/namespaces/{ns}/relations/batch",
            path={"ns": self.name},
            body={"relations": relations},
        )
        return self._session.model(call, models.ItemsEdge)

    def delete_relation(
        self,
        id: str,
        *,
        dry_run: bool | None = None,
        reason: str | None = None,
        expect: str | None = None,
    ) -> models.Forgotten:
        """Forget a relation. Needs the role write.

        Args:
            dry_run: Change nothing.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
        """
        call = Call(
            "delete-relation", "DELETE", "/v1/namespaces/{ns}/relations/{id}",
            path={"ns": self.name, "id": id},
            query={"dry_run": dry_run, "reason": reason, "expect": expect},
        )
        return self._session.model(call, models.Forgotten)

    def get_relation(
        self,
        id: str,
    ) -> models.Edge:
        """Read a relation. Needs the role read."""
        call = Call(
            "get-relation", "GET", "/v1/namespaces/{ns}/relations/{id}",
            path={"ns": self.name, "id": id},
        )
        return self._session.model(call, models.Edge)

    def relation_evidence(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Pager[models.PageAssertion, models.Assertion]:
        """List the assertions of a relation, newest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "relation-evidence", "GET", "/v1/namespaces/{ns}/relations/{id}/evidence",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageAssertion)

    def search(
        self,
        query: str,
        *,
        as_of: str | date | None = None,
        confidence_weight: float | None = None,
        expand: bool | None = None,
        explain: bool | None = None,
        filter: Mapping[str, Any] | None = None,
        include_outdated: bool | None = None,
        kinds: Sequence[Literal["note", "turn", "fact"]] | None = None,
        limit: int | None = None,
        min_confidence: float | None = None,
        min_relevance: float | None = None,
        observed_after: str | date | None = None,
        observed_before: str | date | None = None,
        record: bool | None = None,
        reference: str | None = None,
        rerank: bool | None = None,
        source_ids: Sequence[str] | None = None,
        source_types: Sequence[Literal["bootstrapped", "user_input", "agent", "tool_output"]] | None = None,
        tags: Sequence[str] | None = None,
        time_zone: str | None = None,
        touch: bool | None = None,
    ) -> models.SearchResult:
        """Find memories by meaning and keywords. Needs the role read.

        Args:
            as_of: Answer with what was valid then. A bare date is midnight in time_zone.
            confidence_weight: 0 ranks by relevance alone, 1 by relevance times confidence. Without it, confidence only settles near ties.
            expand: Also follow the entity graph, up to two hops from the entities that the query names.
            explain: Give each hit its signals.
            filter: For top-level keys of the metadata: a string, number or boolean that the key equals or its list holds, or an object of the operators in, ne, exists, gt, gte, lt and lte.
            include_outdated: Also return superseded, outranked and expired memories.
            kinds: Any of these.
            limit: From 1 to 200; 5 by default.
            min_confidence: From 0 to 1; 0 by default.
            min_relevance: From 0 to 1; 0 by default. 0.2 drops what is off the topic.
            observed_after: Inclusive. A bare date is midnight in time_zone.
            observed_before: Exclusive. A bare date is midnight in time_zone.
            record: Keep a record of what was returned, without the query.
            reference: With record: your own name for the answer, kept as sent. At most 512 bytes.
            rerank: Let a cross-encoder reorder the best candidates.
            source_ids: Any of these.
            source_types: Any of these.
            tags: All of these.
            time_zone: An IANA name, for dates in the query and bare dates in filters. The service's by default.
            touch: Count the hits as accessed; true by default.
        """
        call = Call(
            "search", "POST", "/v1/namespaces/{ns}/search",
            path={"ns": self.name},
            body={"query": query, "as_of": as_of, "confidence_weight": confidence_weight, "expand": expand, "explain": explain, "filter": filter, "include_outdated": include_outdated, "kinds": kinds, "limit": limit, "min_confidence": min_confidence, "min_relevance": min_relevance, "observed_after": observed_after, "observed_before": observed_before, "record": record, "reference": reference, "rerank": rerank, "source_ids": source_ids, "source_types": source_types, "tags": tags, "time_zone": time_zone, "touch": touch},
        )
        return self._session.model(call, models.SearchResult)

    def compound_skill(
        self,
        skill_name: str,
        *,
        decisions: Sequence[str] | None = None,
        projects: Sequence[str] | None = None,
        source_id: str | None = None,
        trigger: str | None = None,
    ) -> models.Facts:
        """Record a skill with its trigger, projects and decisions. Needs the role write.

        Args:
            source_id: Revoking this source takes the assertion back.
        """
        call = Call(
            "compound-skill", "POST", "/v1/namespaces/{ns}/skill-compounding",
            path={"ns": self.name},
            body={"skill_name": skill_name, "decisions": decisions, "projects": projects, "source_id": source_id, "trigger": trigger},
        )
        return self._session.model(call, models.Facts)

    def list_sources(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Pager[models.PageSource, models.Source]:
        """List sources. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-sources", "GET", "/v1/namespaces/{ns}/sources",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageSource)

    def get_source(
        self,
        id: str,
    ) -> models.Source:
        """Read a source. Needs the role read."""
        call = Call(
            "get-source", "GET", "/v1/namespaces/{ns}/sources/{id}",
            path={"ns": self.name, "id": id},
        )
        return self._session.model(call, models.Source)

    def restore_source(
        self,
        id: str,
    ) -> models.Source:
        """Let a revoked source write again. Needs the role write."""
        call = Call(
            "restore-source", "POST", "/v1/namespaces/{ns}/sources/{id}/restore",
            path={"ns": self.name, "id": id},
            body={},
        )
        return self._session.model(call, models.Source)

    def revoke_source(
        self,
        id: str,
        *,
        dry_run: bool | None = None,
        expect: str | None = None,
        keep_corroborated: bool | None = None,
        reason: str | None = None,
    ) -> models.Forgotten:
        """Forget all that came from a source, and block it. Needs the role write.

        Args:
            dry_run: Change nothing.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
            keep_corroborated: Remove only this source's statements from memories that others stated too.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
        """
        call = Call(
            "revoke-source", "POST", "/v1/namespaces/{ns}/sources/{id}/revoke",
            path={"ns": self.name, "id": id},
            body={"dry_run": dry_run, "expect": expect, "keep_corroborated": keep_corroborated, "reason": reason},
        )
        return self._session.model(call, models.Forgotten)

    def stats(
        self,
        *,
        fresh: bool | None = None,
    ) -> models.Stats:
        """Count what a namespace holds. Needs the role read.

        Args:
            fresh: Count anew, even if the namespace is large enough for its counts to be kept.
        """
        call = Call(
            "stats", "GET", "/v1/namespaces/{ns}/stats",
            path={"ns": self.name},
            query={"fresh": fresh},
        )
        return self._session.model(call, models.Stats)

    def traverse(
        self,
        start: str,
        *,
        rel: str | None = None,
        direction: Literal["out", "in", "both"] | None = None,
        depth: int | None = None,
        infer: bool | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> Pager[models.PageEdge, models.Edge]:
        """List the edges around an entity. Needs the role read.

        Args:
            start: An entity's id, name#type or name.
            rel: Follow only this relation.
            direction: The default is out.
            depth: From 1 to 15. The default is 1.
            infer: Add the edges that rules imply.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "traverse", "GET", "/v1/namespaces/{ns}/traverse",
            path={"ns": self.name},
            query={"start": start, "rel": rel, "direction": direction, "depth": depth, "infer": infer, "as_of": as_of, "include_outdated": include_outdated, "limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageEdge)

    def draw_traverse(
        self,
        start: str,
        format: Literal["mermaid", "dot"],
        *,
        rel: str | None = None,
        direction: Literal["out", "in", "both"] | None = None,
        depth: int | None = None,
        infer: bool | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> str:
        """List the edges around an entity. Needs the role read.

        Args:
            start: An entity's id, name#type or name.
            rel: Follow only this relation.
            direction: The default is out.
            depth: From 1 to 15. The default is 1.
            infer: Add the edges that rules imply.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
            limit: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "traverse", "GET", "/v1/namespaces/{ns}/traverse",
            path={"ns": self.name},
            query={"start": start, "rel": rel, "direction": direction, "depth": depth, "infer": infer, "as_of": as_of, "include_outdated": include_outdated, "limit": limit, "cursor": cursor, "format": format},
        )
        return self._session.text(call)


class AsyncServiceOperations:
    _session: AsyncSession

    async def health(
        self,
    ) -> models.Health:
        """Say that the process is alive. Needs no key."""
        call = Call(
            "health", "GET", "/healthz",
        )
        return await self._session.model(call, models.Health)

    async def metrics(
        self,
    ) -> str:
        """Report metrics for Prometheus."""
        call = Call(
            "metrics", "GET", "/metrics",
        )
        return await self._session.text(call)

    async def openapi(
        self,
    ) -> dict[str, Any]:
        """Describe this API. Needs the role read."""
        call = Call(
            "openapi", "GET", "/openapi.json",
        )
        return await self._session.json(call)

    async def readiness(
        self,
    ) -> models.Readiness:
        """Say what works. Needs no key."""
        call = Call(
            "readiness", "GET", "/readyz",
        )
        return await self._session.model(call, models.Readiness)

    def read_journal(
        self,
    ) -> AsyncIterator[bytes]:
        """Stream the journal of what has been forgotten. Needs the role admin."""
        call = Call(
            "read-journal", "GET", "/v1/admin/journal",
        )
        return self._session.stream(call)

    async def apply_journal(
        self,
        lines: bytes | Iterable[bytes] | AsyncIterable[bytes],
    ) -> models.JournalApplied:
        """Forget what the lines of a journal name. Needs the role admin."""
        call = Call(
            "apply-journal", "POST", "/v1/admin/journal",
            lines=lines,
        )
        return await self._session.model(call, models.JournalApplied)

    async def reindex(
        self,
    ) -> models.Reindexing:
        """Rebuild the index while search goes on. Needs the role admin."""
        call = Call(
            "reindex", "POST", "/v1/admin/reindex",
            body={},
        )
        return await self._session.model(call, models.Reindexing)

    async def verify(
        self,
        *,
        repair: bool | None = None,
    ) -> models.Drift:
        """Compare the index with the record. Needs the role admin.

        Args:
            repair: Also mend what is found.
        """
        call = Call(
            "verify", "POST", "/v1/admin/verify",
            body={"repair": repair},
        )
        return await self._session.model(call, models.Drift)

    def find_across(
        self,
        namespaces: str,
        select: params.Selector,
        *,
        cursor: str | None = None,
        page_size: int | None = None,
    ) -> AsyncPager[models.PageFound, models.Found]:
        """Find in the namespaces that the key may read. Needs the role read.

        Args:
            namespaces: A glob, in which only * is special. Namespaces in which the key lacks the role are passed over.
            cursor: The next_cursor of the page before.
            page_size: From 1 to 1000; 100 by default.
        """
        call = Call(
            "find-across", "POST", "/v1/find",
            body={"namespaces": namespaces, "select": select, "cursor": cursor, "limit": page_size},
        )
        return self._session.pager(call, models.PageFound)

    async def forget_across(
        self,
        namespaces: str,
        select: params.Selector,
        *,
        cascade: bool | None = None,
        dry_run: bool | None = None,
        expect: str | None = None,
        reason: str | None = None,
        with_turns: bool | None = None,
    ) -> models.ForgottenAcross:
        """Forget in the namespaces that the key may write. Needs the role write.

        Args:
            namespaces: A glob, in which only * is special. Namespaces in which the key lacks the role are passed over.
            cascade: Also their descendants; true by default.
            dry_run: Change nothing.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            with_turns: Also the turns that selected facts came from, and the assistant's replies to those; true by default.
        """
        call = Call(
            "forget-across", "POST", "/v1/forget",
            body={"namespaces": namespaces, "select": select, "cascade": cascade, "dry_run": dry_run, "expect": expect, "reason": reason, "with_turns": with_turns},
        )
        return await self._session.model(call, models.ForgottenAcross)

    async def get_key(
        self,
        *,
        namespace: str | None = None,
    ) -> models.Key:
        """Say what the caller's key may do in a namespace. Needs the role read.

        Args:
            namespace: Without one, the role is that in every namespace.
        """
        call = Call(
            "get-key", "GET", "/v1/key",
            query={"namespace": namespace},
        )
        return await self._session.model(call, models.Key)

    def list_namespaces(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncPager[models.PageNamespace, models.Namespace]:
        """List the namespaces that hold anything. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-namespaces", "GET", "/v1/namespaces",
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageNamespace)


class AsyncNamespaceOperations:
    _session: AsyncSession
    name: str

    async def erase_namespace(
        self,
        *,
        dry_run: bool | None = None,
        reason: str | None = None,
        expect: str | None = None,
    ) -> models.Forgotten:
        """Forget all that a namespace holds. Needs the role admin.

        Args:
            dry_run: Change nothing.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
        """
        call = Call(
            "erase-namespace", "DELETE", "/v1/namespaces/{ns}",
            path={"ns": self.name},
            query={"dry_run": dry_run, "reason": reason, "expect": expect},
        )
        return await self._session.model(call, models.Forgotten)

    def list_conflicts(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        as_of: str | date | None = None,
    ) -> AsyncPager[models.PageConflict, models.Conflict]:
        """List the claim keys that have an outranked memory. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            as_of: RFC 3339 or a date. List the conflicts of that time; a page may then be short and have a next one.
        """
        call = Call(
            "list-conflicts", "GET", "/v1/namespaces/{ns}/conflicts",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor, "as_of": as_of},
        )
        return self._session.pager(call, models.PageConflict)

    async def context(
        self,
        query: str | None = None,
        *,
        as_of: str | date | None = None,
        confidence_weight: float | None = None,
        expand: bool | None = None,
        explain: bool | None = None,
        filter: Mapping[str, Any] | None = None,
        include_outdated: bool | None = None,
        kinds: Sequence[Literal["note", "turn", "fact"]] | None = None,
        limit: int | None = None,
        max_tokens: int | None = None,
        min_confidence: float | None = None,
        min_relevance: float | None = None,
        observed_after: str | date | None = None,
        observed_before: str | date | None = None,
        record: bool | None = None,
        reference: str | None = None,
        rerank: bool | None = None,
        source_ids: Sequence[str] | None = None,
        source_types: Sequence[Literal["bootstrapped", "user_input", "agent", "tool_output"]] | None = None,
        subject: str | None = None,
        tags: Sequence[str] | None = None,
        time_zone: str | None = None,
        touch: bool | None = None,
    ) -> models.Context:
        """Make a block of text for a prompt. Needs the role read.

        Args:
            query: Without one, the block has only the profile.
            as_of: Answer with what was valid then. A bare date is midnight in time_zone.
            confidence_weight: 0 ranks by relevance alone, 1 by relevance times confidence. Without it, confidence only settles near ties.
            expand: Also follow the entity graph, up to two hops from the entities that the query names.
            explain: Give each hit its signals.
            filter: For top-level keys of the metadata: a string, number or boolean that the key equals or its list holds, or an object of the operators in, ne, exists, gt, gte, lt and lte.
            include_outdated: Also return superseded, outranked and expired memories.
            kinds: Any of these.
            limit: From 1 to 200; 5 by default.
            max_tokens: From 1 to 100000; 1000 by default.
            min_confidence: From 0 to 1; 0 by default.
            min_relevance: From 0 to 1; 0 by default. 0.2 drops what is off the topic.
            observed_after: Inclusive. A bare date is midnight in time_zone.
            observed_before: Exclusive. A bare date is midnight in time_zone.
            record: Keep a record of what was returned, without the query.
            reference: With record: your own name for the answer, kept as sent. At most 512 bytes.
            rerank: Let a cross-encoder reorder the best candidates.
            source_ids: Any of these.
            source_types: Any of these.
            subject: Whose profile it has: an entity's id, name#type or name. By default, the one user who speaks in the hits.
            tags: All of these.
            time_zone: An IANA name, for dates in the query and bare dates in filters. The service's by default.
            touch: Count the hits as accessed; true by default.
        """
        call = Call(
            "context", "POST", "/v1/namespaces/{ns}/context",
            path={"ns": self.name},
            body={"as_of": as_of, "confidence_weight": confidence_weight, "expand": expand, "explain": explain, "filter": filter, "include_outdated": include_outdated, "kinds": kinds, "limit": limit, "max_tokens": max_tokens, "min_confidence": min_confidence, "min_relevance": min_relevance, "observed_after": observed_after, "observed_before": observed_before, "query": query, "record": record, "reference": reference, "rerank": rerank, "source_ids": source_ids, "source_types": source_types, "subject": subject, "tags": tags, "time_zone": time_zone, "touch": touch},
        )
        return await self._session.model(call, models.Context)

    def list_conversations(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncPager[models.PageConversation, models.Conversation]:
        """List conversations; a page may be short and have a next one. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-conversations", "GET", "/v1/namespaces/{ns}/conversations",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageConversation)

    async def get_conversation(
        self,
        id: str,
        *,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> models.ConversationPage:
        """Read a conversation's turns and facts, and how its extraction stands. Needs the role read.

        Args:
            limit: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "get-conversation", "GET", "/v1/namespaces/{ns}/conversations/{id}",
            path={"ns": self.name, "id": id},
            query={"limit": limit, "cursor": cursor},
        )
        return await self._session.model(call, models.ConversationPage)

    def get_conversation_pages(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[models.ConversationPage]:
        """Read a conversation's turns and facts, and how its extraction stands. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "get-conversation", "GET", "/v1/namespaces/{ns}/conversations/{id}",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pages(call, models.ConversationPage)

    async def retry_extraction(
        self,
        id: str,
    ) -> models.Conversation:
        """Have the language model try again the turns on which it has failed. Needs the role write."""
        call = Call(
            "retry-extraction", "POST", "/v1/namespaces/{ns}/conversations/{id}/extract",
            path={"ns": self.name, "id": id},
            body={},
        )
        return await self._session.model(call, models.Conversation)

    async def append_messages(
        self,
        id: str,
        messages: Sequence[params.Message | Mapping[str, Any] | BaseModel],
        *,
        extract: Literal["auto", "rules", "llm", "none"] | None = None,
        metadata: Mapping[str, Any] | None = None,
        offset: int | None = None,
        time_zone: str | None = None,
        user: str | None = None,
        wait: bool | None = None,
    ) -> models.Appended:
        """Store a conversation's new messages, and learn facts from them. Needs the role write.

        Args:
            messages: At most 1000.
            extract: How facts are found. auto, the default, is llm if the service has a language model, and else rules.
            metadata: For the turns and the facts. Its user_id keeps people's facts apart.
            offset: The position of the first message, counted from 0. A message whose position is taken is skipped.
            time_zone: An IANA name, for dates in the messages. The service's by default.
            user: Who "I" is; user by default. At most 200 bytes.
            wait: Wait for the language model, for up to 50 seconds.
        """
        call = Call(
            "append-messages", "POST", "/v1/namespaces/{ns}/conversations/{id}/messages",
            path={"ns": self.name, "id": id},
            body={"messages": messages, "extract": extract, "metadata": metadata, "offset": offset, "time_zone": time_zone, "user": user, "wait": wait},
        )
        return await self._session.model(call, models.Appended)

    def list_entities(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        q: str | None = None,
        type: str | None = None,
    ) -> AsyncPager[models.PageEntity, models.Entity]:
        """Look entities up, exact matches first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            q: A part of a name or an alias, ignoring case and width.
        """
        call = Call(
            "list-entities", "GET", "/v1/namespaces/{ns}/entities",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor, "q": q, "type": type},
        )
        return self._session.pager(call, models.PageEntity)

    async def assert_entity(
        self,
        type: str,
        name: str,
        *,
        aliases: Sequence[str] | None = None,
        meta: Mapping[str, Any] | None = None,
        source_id: str | None = None,
    ) -> models.Entity:
        """Assert an entity. Needs the role write.

        Args:
            type: Free text without : or #.
            source_id: Revoking this source takes the assertion back.
        """
        call = Call(
            "assert-entity", "POST", "/v1/namespaces/{ns}/entities",
            path={"ns": self.name},
            body={"type": type, "name": name, "aliases": aliases, "meta": meta, "source_id": source_id},
        )
        return await self._session.model(call, models.Entity)

    async def assert_entities(
        self,
        entities: Sequence[params.EntityAssertion],
    ) -> models.ItemsEntity:
        """Assert several entities, all or none. Needs the role write.

        Args:
            entities: At most 1000.
        """
        call = Call(
            "assert-entities", "POST", "/v1/namespaces/{ns}/entities/batch",
            path={"ns": self.name},
            body={"entities": entities},
        )
        return await self._session.model(call, models.ItemsEntity)

    def list_duplicates(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncPager[models.PageDuplicate, models.Duplicate]:
        """List pairs of entities that may be one; a page may be short and have a next one. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-duplicates", "GET", "/v1/namespaces/{ns}/entities/duplicates",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageDuplicate)

    async def delete_entity(
        self,
        id: str,
        *,
        dry_run: bool | None = None,
        reason: str | None = None,
        expect: str | None = None,
    ) -> models.Forgotten:
        """Forget an entity and its relations. Needs the role write.

        Args:
            dry_run: Change nothing.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
        """
        call = Call(
            "delete-entity", "DELETE", "/v1/namespaces/{ns}/entities/{id}",
            path={"ns": self.name, "id": id},
            query={"dry_run": dry_run, "reason": reason, "expect": expect},
        )
        return await self._session.model(call, models.Forgotten)

    async def get_entity(
        self,
        id: str,
    ) -> models.Entity:
        """Read an entity. Needs the role read."""
        call = Call(
            "get-entity", "GET", "/v1/namespaces/{ns}/entities/{id}",
            path={"ns": self.name, "id": id},
        )
        return await self._session.model(call, models.Entity)

    async def remove_alias(
        self,
        id: str,
        alias: str,
    ) -> models.Entity:
        """Remove an alias. Needs the role write."""
        call = Call(
            "remove-alias", "DELETE", "/v1/namespaces/{ns}/entities/{id}/aliases/{alias}",
            path={"ns": self.name, "id": id, "alias": alias},
        )
        return await self._session.model(call, models.Entity)

    def entity_evidence(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncPager[models.PageAssertion, models.Assertion]:
        """List the assertions of an entity and its relations, newest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "entity-evidence", "GET", "/v1/namespaces/{ns}/entities/{id}/evidence",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageAssertion)

    async def merge_entity(
        self,
        id: str,
        into: str,
        *,
        source_id: str | None = None,
    ) -> models.Entity:
        """Assert that an entity is another one. Needs the role write.

        Args:
            into: The entity that stays: its id, name#type or name.
            source_id: Revoking this source takes the assertion back.
        """
        call = Call(
            "merge-entity", "POST", "/v1/namespaces/{ns}/entities/{id}/merge",
            path={"ns": self.name, "id": id},
            body={"into": into, "source_id": source_id},
        )
        return await self._session.model(call, models.Entity)

    async def unmerge_entity(
        self,
        id: str,
    ) -> models.Entity:
        """Make an entity that was merged away its own again. Needs the role write."""
        call = Call(
            "unmerge-entity", "POST", "/v1/namespaces/{ns}/entities/{id}/unmerge",
            path={"ns": self.name, "id": id},
        )
        return await self._session.model(call, models.Entity)

    def export(
        self,
    ) -> AsyncIterator[bytes]:
        """Stream all that a namespace holds, as JSON Lines. Needs the role read."""
        call = Call(
            "export", "GET", "/v1/namespaces/{ns}/export",
            path={"ns": self.name},
        )
        return self._session.stream(call)

    async def extract(
        self,
        text: str,
        *,
        observed_at: str | date | None = None,
    ) -> models.Facts:
        """Show the entities and relations in a text, storing nothing. Needs the role read.

        Args:
            observed_at: What relative dates are read against; now by default.
        """
        call = Call(
            "extract", "POST", "/v1/namespaces/{ns}/extract",
            path={"ns": self.name},
            body={"text": text, "observed_at": observed_at},
        )
        return await self._session.model(call, models.Facts)

    def find(
        self,
        select: params.Selector,
        *,
        cursor: str | None = None,
        page_size: int | None = None,
    ) -> AsyncPager[models.PageFound, models.Found]:
        """List exactly the memories that a selector selects. Needs the role read.

        Args:
            cursor: The next_cursor of the page before.
            page_size: From 1 to 1000; 100 by default.
        """
        call = Call(
            "find", "POST", "/v1/namespaces/{ns}/find",
            path={"ns": self.name},
            body={"select": select, "cursor": cursor, "limit": page_size},
        )
        return self._session.pager(call, models.PageFound)

    async def forget(
        self,
        select: params.Selector,
        *,
        cascade: bool | None = None,
        dry_run: bool | None = None,
        expect: str | None = None,
        reason: str | None = None,
        with_turns: bool | None = None,
    ) -> models.Forgotten:
        """Forget the memories that a selector selects. Needs the role write.

        Args:
            cascade: Also their descendants; true by default.
            dry_run: Change nothing.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            with_turns: Also the turns that selected facts came from, and the assistant's replies to those; true by default.
        """
        call = Call(
            "forget", "POST", "/v1/namespaces/{ns}/forget",
            path={"ns": self.name},
            body={"select": select, "cascade": cascade, "dry_run": dry_run, "expect": expect, "reason": reason, "with_turns": with_turns},
        )
        return await self._session.model(call, models.Forgotten)

    async def import_(
        self,
        lines: bytes | Iterable[bytes] | AsyncIterable[bytes],
        *,
        resurrect: bool | None = None,
    ) -> models.Imported:
        """Read an export, or lines that are each a memory. Needs the role write.

        Args:
            resurrect: Also bring back what the journal says has been forgotten. Needs the role admin.
        """
        call = Call(
            "import", "POST", "/v1/namespaces/{ns}/import",
            path={"ns": self.name},
            query={"resurrect": resurrect},
            lines=lines,
        )
        return await self._session.model(call, models.Imported)

    def list_memories(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        source_id: str | None = None,
        source_type: Literal["bootstrapped", "user_input", "agent", "tool_output"] | None = None,
        tag: str | None = None,
        tier: Literal["very_high", "high", "medium", "low", "very_low"] | None = None,
        status: Literal["current", "superseded", "outranked"] | None = None,
        claim_key: str | None = None,
        kinds: Sequence[str] | None = None,
        filter: Mapping[str, Any] | None = None,
        newest_first: bool | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
    ) -> AsyncPager[models.PageMemory, models.Memory]:
        """List memories, oldest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            claim_key: Only memories whose claim has this key.
            kinds: Any of note, turn and fact, with commas between.
            filter: On the metadata: a search's filter, as JSON.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
        """
        call = Call(
            "list-memories", "GET", "/v1/namespaces/{ns}/memories",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor, "source_id": source_id, "source_type": source_type, "tag": tag, "tier": tier, "status": status, "claim_key": claim_key, "kinds": kinds, "filter": filter, "newest_first": newest_first, "as_of": as_of, "include_outdated": include_outdated},
        )
        return self._session.pager(call, models.PageMemory)

    async def remember(
        self,
        text: str,
        *,
        claim: params.Claim | None = None,
        confidence: float | None = None,
        derived_from: Sequence[str] | None = None,
        durable: bool | None = None,
        entities: Sequence[params.EntityFact] | None = None,
        expected_version: int | None = None,
        expires_at: str | date | None = None,
        extract: bool | None = None,
        id: str | None = None,
        is_explicit: bool | None = None,
        metadata: Mapping[str, Any] | None = None,
        observed_at: str | date | None = None,
        relations: Sequence[params.RelationFact] | None = None,
        source_id: str | None = None,
        source_type: Literal["bootstrapped", "user_input", "agent", "tool_output"] | None = None,
        supersedes: Sequence[str] | None = None,
        tags: Sequence[str] | None = None,
    ) -> models.Memory:
        """Create, corroborate or edit a memory. Needs the role write.

        Args:
            text: At most 64 KiB.
            confidence: From 0 to 1. Replaces the base confidence of the source type.
            derived_from: The ids of the memories that it was derived from.
            durable: It does not decay, and is never pruned.
            expected_version: Refuse unless the memory is at this version; 0 if it must not exist.
            expires_at: RFC 3339 or a date, from which it is outdated; or never.
            extract: Also assert the entities and relations that rules find in the text.
            id: The memory to create, corroborate or edit.
            is_explicit: The user asked for it to be remembered.
            metadata: At most 16 KiB and 8 levels.
            observed_at: RFC 3339 or a date; now by default.
            source_id: The conversation, document or tool that it came from. Without one, a memory is its own source.
            supersedes: The ids of the memories that it replaces.
        """
        call = Call(
            "remember", "POST", "/v1/namespaces/{ns}/memories",
            path={"ns": self.name},
            body={"text": text, "claim": claim, "confidence": confidence, "derived_from": derived_from, "durable": durable, "entities": entities, "expected_version": expected_version, "expires_at": expires_at, "extract": extract, "id": id, "is_explicit": is_explicit, "metadata": metadata, "observed_at": observed_at, "relations": relations, "source_id": source_id, "source_type": source_type, "supersedes": supersedes, "tags": tags},
        )
        return await self._session.model(call, models.Memory)

    async def remember_batch(
        self,
        memories: Sequence[params.Statement],
    ) -> models.BatchResult:
        """Write several memories, all or none. Needs the role write.

        Args:
            memories: At most 1000.
        """
        call = Call(
            "remember-batch", "POST", "/v1/namespaces/{ns}/memories/batch",
            path={"ns": self.name},
            body={"memories": memories},
        )
        return await self._session.model(call, models.BatchResult)

    async def delete_memory(
        self,
        id: str,
        *,
        cascade: bool | None = None,
        dry_run: bool | None = None,
        reason: str | None = None,
        expect: str | None = None,
    ) -> models.Forgotten:
        """Forget a memory, or it and its descendants. Needs the role write.

        Args:
            cascade: Also delete all its descendants.
            dry_run: Change nothing.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
        """
        call = Call(
            "delete-memory", "DELETE", "/v1/namespaces/{ns}/memories/{id}",
            path={"ns": self.name, "id": id},
            query={"cascade": cascade, "dry_run": dry_run, "reason": reason, "expect": expect},
        )
        return await self._session.model(call, models.Forgotten)

    async def get_memory(
        self,
        id: str,
    ) -> models.Memory:
        """Read a memory. Needs the role read."""
        call = Call(
            "get-memory", "GET", "/v1/namespaces/{ns}/memories/{id}",
            path={"ns": self.name, "id": id},
        )
        return await self._session.model(call, models.Memory)

    async def patch_memory(
        self,
        id: str,
        *,
        durable: bool | None = None,
        expected_version: int | None = None,
        expires_at: str | date | None = None,
        metadata: Mapping[str, Any] | None = None,
        tags: Sequence[str] | None = None,
    ) -> models.Memory:
        """Replace a memory's tags or metadata. Needs the role write.

        Args:
            durable: It does not decay, and is never pruned.
            expires_at: RFC 3339 or a date, from which it is outdated; or never.
        """
        call = Call(
            "patch-memory", "PATCH", "/v1/namespaces/{ns}/memories/{id}",
            path={"ns": self.name, "id": id},
            body={"durable": durable, "expected_version": expected_version, "expires_at": expires_at, "metadata": metadata, "tags": tags},
        )
        return await self._session.model(call, models.Memory)

    async def corroborate(
        self,
        id: str,
        *,
        is_explicit: bool | None = None,
        observed_at: str | date | None = None,
        source_id: str | None = None,
        source_type: Literal["bootstrapped", "user_input", "agent", "tool_output"] | None = None,
    ) -> models.Memory:
        """State a memory's current text from another source. Needs the role write.

        Args:
            is_explicit: The user asked for it to be remembered.
            observed_at: RFC 3339 or a date; now by default.
            source_id: The conversation, document or tool that it came from. Without one, a memory is its own source.
        """
        call = Call(
            "corroborate", "POST", "/v1/namespaces/{ns}/memories/{id}/corroborate",
            path={"ns": self.name, "id": id},
            body={"is_explicit": is_explicit, "observed_at": observed_at, "source_id": source_id, "source_type": source_type},
        )
        return await self._session.model(call, models.Memory)

    def history(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        newest_first: bool | None = None,
    ) -> AsyncPager[models.PageEvent, models.Event]:
        """List a memory's versions, oldest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            newest_first: Start with the latest version.
        """
        call = Call(
            "history", "GET", "/v1/namespaces/{ns}/memories/{id}/history",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor, "newest_first": newest_first},
        )
        return self._session.pager(call, models.PageEvent)

    async def lineage(
        self,
        id: str,
        *,
        limit: int | None = None,
    ) -> models.Lineage:
        """Show a memory's ancestors and descendants. Needs the role read.

        Args:
            limit: Show only this many of the nearest ancestors, and as many descendants.
        """
        call = Call(
            "lineage", "GET", "/v1/namespaces/{ns}/memories/{id}/lineage",
            path={"ns": self.name, "id": id},
            query={"limit": limit},
        )
        return await self._session.model(call, models.Lineage)

    async def draw_lineage(
        self,
        id: str,
        format: Literal["mermaid", "dot"],
        *,
        limit: int | None = None,
    ) -> str:
        """Show a memory's ancestors and descendants. Needs the role read.

        Args:
            limit: Show only this many of the nearest ancestors, and as many descendants.
        """
        call = Call(
            "lineage", "GET", "/v1/namespaces/{ns}/memories/{id}/lineage",
            path={"ns": self.name, "id": id},
            query={"limit": limit, "format": format},
        )
        return await self._session.text(call)

    def rivals(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncPager[models.PageMemory, models.Memory]:
        """List the memories that give a memory's claim key another value, strongest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "rivals", "GET", "/v1/namespaces/{ns}/memories/{id}/rivals",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageMemory)

    def list_memory_sources(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncPager[models.PageMemorySource, models.MemorySource]:
        """List all of a memory's sources. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-memory-sources", "GET", "/v1/namespaces/{ns}/memories/{id}/sources",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageMemorySource)

    async def path(
        self,
        from_: str,
        to: str,
        *,
        max_depth: int | None = None,
        direction: Literal["out", "in", "both"] | None = None,
        rel: str | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
    ) -> models.Path:
        """Find a path with the fewest hops. Needs the role read.

        Args:
            from_: An entity's id, name#type or name.
            to: An entity's id, name#type or name.
            max_depth: From 1 to 15. The default is 3.
            direction: The default is both.
            rel: Follow only this relation.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
        """
        call = Call(
            "path", "GET", "/v1/namespaces/{ns}/path",
            path={"ns": self.name},
            query={"from": from_, "to": to, "max_depth": max_depth, "direction": direction, "rel": rel, "as_of": as_of, "include_outdated": include_outdated},
        )
        return await self._session.model(call, models.Path)

    async def draw_path(
        self,
        from_: str,
        to: str,
        format: Literal["mermaid", "dot"],
        *,
        max_depth: int | None = None,
        direction: Literal["out", "in", "both"] | None = None,
        rel: str | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
    ) -> str:
        """Find a path with the fewest hops. Needs the role read.

        Args:
            from_: An entity's id, name#type or name.
            to: An entity's id, name#type or name.
            max_depth: From 1 to 15. The default is 3.
            direction: The default is both.
            rel: Follow only this relation.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
        """
        call = Call(
            "path", "GET", "/v1/namespaces/{ns}/path",
            path={"ns": self.name},
            query={"from": from_, "to": to, "max_depth": max_depth, "direction": direction, "rel": rel, "as_of": as_of, "include_outdated": include_outdated, "format": format},
        )
        return await self._session.text(call)

    def profile(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        subject: str | None = None,
        filter: Mapping[str, Any] | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
    ) -> AsyncPager[models.PageMemory, models.Memory]:
        """List the facts and notes about an entity, durable ones first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            subject: An entity's id, name#type or name. The default is user.
            filter: As in a search.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
        """
        call = Call(
            "profile", "GET", "/v1/namespaces/{ns}/profile",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor, "subject": subject, "filter": filter, "as_of": as_of, "include_outdated": include_outdated},
        )
        return self._session.pager(call, models.PageMemory)

    async def prune(
        self,
        *,
        dry_run: bool | None = None,
        expect: str | None = None,
        reason: str | None = None,
    ) -> models.Forgotten:
        """Forget the memories whose confidence has faded. Needs the role write.

        Args:
            dry_run: Change nothing.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
        """
        call = Call(
            "prune", "POST", "/v1/namespaces/{ns}/prune",
            path={"ns": self.name},
            body={"dry_run": dry_run, "expect": expect, "reason": reason},
        )
        return await self._session.model(call, models.Forgotten)

    def list_recalls(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
        reference: str | None = None,
        memory_id: str | None = None,
    ) -> AsyncPager[models.PageRecall, models.Recall]:
        """List the records of searches, newest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
            memory_id: Only those that returned this memory.
        """
        call = Call(
            "list-recalls", "GET", "/v1/namespaces/{ns}/recalls",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor, "reference": reference, "memory_id": memory_id},
        )
        return self._session.pager(call, models.PageRecall)

    async def get_recall(
        self,
        id: str,
    ) -> models.Recall:
        """Read the record of a search. Needs the role read."""
        call = Call(
            "get-recall", "GET", "/v1/namespaces/{ns}/recalls/{id}",
            path={"ns": self.name, "id": id},
        )
        return await self._session.model(call, models.Recall)

    def list_receipts(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncPager[models.PageReceipt, models.Receipt]:
        """List receipts, oldest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-receipts", "GET", "/v1/namespaces/{ns}/receipts",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageReceipt)

    async def get_receipt(
        self,
        id: str,
    ) -> models.Receipt:
        """Read a receipt. Needs the role read."""
        call = Call(
            "get-receipt", "GET", "/v1/namespaces/{ns}/receipts/{id}",
            path={"ns": self.name, "id": id},
        )
        return await self._session.model(call, models.Receipt)

    async def assert_relation(
        self,
        source: str,
        rel: str,
        target: str,
        *,
        meta: Mapping[str, Any] | None = None,
        source_id: str | None = None,
        weight: float | None = None,
    ) -> models.Edge:
        """Assert a relation. Needs the role write.

        Args:
            source: An entity's id, name#type or name.
            target: An entity's id, name#type or name.
            source_id: Revoking this source takes the assertion back.
            weight: From 0 to 1; 1 by default.
        """
        call = Call(
            "assert-relation", "POST", "/v1/namespaces/{ns}/relations",
            path={"ns": self.name},
            body={"source": source, "rel": rel, "target": target, "meta": meta, "source_id": source_id, "weight": weight},
        )
        return await self._session.model(call, models.Edge)

    async def assert_relations(
        self,
        relations: Sequence[params.RelationAssertion],
    ) -> models.ItemsEdge:
        """Assert several relations, all or none. Needs the role write.

        Args:
            relations: At most 1000.
        """
        call = Call(
            "assert-relations", "POST", "/v1/namespaces/{ns}/relations/batch",
            path={"ns": self.name},
            body={"relations": relations},
        )
        return await self._session.model(call, models.ItemsEdge)

    async def delete_relation(
        self,
        id: str,
        *,
        dry_run: bool | None = None,
        reason: str | None = None,
        expect: str | None = None,
    ) -> models.Forgotten:
        """Forget a relation. Needs the role write.

        Args:
            dry_run: Change nothing.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
        """
        call = Call(
            "delete-relation", "DELETE", "/v1/namespaces/{ns}/relations/{id}",
            path={"ns": self.name, "id": id},
            query={"dry_run": dry_run, "reason": reason, "expect": expect},
        )
        return await self._session.model(call, models.Forgotten)

    async def get_relation(
        self,
        id: str,
    ) -> models.Edge:
        """Read a relation. Needs the role read."""
        call = Call(
            "get-relation", "GET", "/v1/namespaces/{ns}/relations/{id}",
            path={"ns": self.name, "id": id},
        )
        return await self._session.model(call, models.Edge)

    def relation_evidence(
        self,
        id: str,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncPager[models.PageAssertion, models.Assertion]:
        """List the assertions of a relation, newest first. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "relation-evidence", "GET", "/v1/namespaces/{ns}/relations/{id}/evidence",
            path={"ns": self.name, "id": id},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageAssertion)

    async def search(
        self,
        query: str,
        *,
        as_of: str | date | None = None,
        confidence_weight: float | None = None,
        expand: bool | None = None,
        explain: bool | None = None,
        filter: Mapping[str, Any] | None = None,
        include_outdated: bool | None = None,
        kinds: Sequence[Literal["note", "turn", "fact"]] | None = None,
        limit: int | None = None,
        min_confidence: float | None = None,
        min_relevance: float | None = None,
        observed_after: str | date | None = None,
        observed_before: str | date | None = None,
        record: bool | None = None,
        reference: str | None = None,
        rerank: bool | None = None,
        source_ids: Sequence[str] | None = None,
        source_types: Sequence[Literal["bootstrapped", "user_input", "agent", "tool_output"]] | None = None,
        tags: Sequence[str] | None = None,
        time_zone: str | None = None,
        touch: bool | None = None,
    ) -> models.SearchResult:
        """Find memories by meaning and keywords. Needs the role read.

        Args:
            as_of: Answer with what was valid then. A bare date is midnight in time_zone.
            confidence_weight: 0 ranks by relevance alone, 1 by relevance times confidence. Without it, confidence only settles near ties.
            expand: Also follow the entity graph, up to two hops from the entities that the query names.
            explain: Give each hit its signals.
            filter: For top-level keys of the metadata: a string, number or boolean that the key equals or its list holds, or an object of the operators in, ne, exists, gt, gte, lt and lte.
            include_outdated: Also return superseded, outranked and expired memories.
            kinds: Any of these.
            limit: From 1 to 200; 5 by default.
            min_confidence: From 0 to 1; 0 by default.
            min_relevance: From 0 to 1; 0 by default. 0.2 drops what is off the topic.
            observed_after: Inclusive. A bare date is midnight in time_zone.
            observed_before: Exclusive. A bare date is midnight in time_zone.
            record: Keep a record of what was returned, without the query.
            reference: With record: your own name for the answer, kept as sent. At most 512 bytes.
            rerank: Let a cross-encoder reorder the best candidates.
            source_ids: Any of these.
            source_types: Any of these.
            tags: All of these.
            time_zone: An IANA name, for dates in the query and bare dates in filters. The service's by default.
            touch: Count the hits as accessed; true by default.
        """
        call = Call(
            "search", "POST", "/v1/namespaces/{ns}/search",
            path={"ns": self.name},
            body={"query": query, "as_of": as_of, "confidence_weight": confidence_weight, "expand": expand, "explain": explain, "filter": filter, "include_outdated": include_outdated, "kinds": kinds, "limit": limit, "min_confidence": min_confidence, "min_relevance": min_relevance, "observed_after": observed_after, "observed_before": observed_before, "record": record, "reference": reference, "rerank": rerank, "source_ids": source_ids, "source_types": source_types, "tags": tags, "time_zone": time_zone, "touch": touch},
        )
        return await self._session.model(call, models.SearchResult)

    async def compound_skill(
        self,
        skill_name: str,
        *,
        decisions: Sequence[str] | None = None,
        projects: Sequence[str] | None = None,
        source_id: str | None = None,
        trigger: str | None = None,
    ) -> models.Facts:
        """Record a skill with its trigger, projects and decisions. Needs the role write.

        Args:
            source_id: Revoking this source takes the assertion back.
        """
        call = Call(
            "compound-skill", "POST", "/v1/namespaces/{ns}/skill-compounding",
            path={"ns": self.name},
            body={"skill_name": skill_name, "decisions": decisions, "projects": projects, "source_id": source_id, "trigger": trigger},
        )
        return await self._session.model(call, models.Facts)

    def list_sources(
        self,
        *,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncPager[models.PageSource, models.Source]:
        """List sources. Needs the role read.

        Args:
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "list-sources", "GET", "/v1/namespaces/{ns}/sources",
            path={"ns": self.name},
            query={"limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageSource)

    async def get_source(
        self,
        id: str,
    ) -> models.Source:
        """Read a source. Needs the role read."""
        call = Call(
            "get-source", "GET", "/v1/namespaces/{ns}/sources/{id}",
            path={"ns": self.name, "id": id},
        )
        return await self._session.model(call, models.Source)

    async def restore_source(
        self,
        id: str,
    ) -> models.Source:
        """Let a revoked source write again. Needs the role write."""
        call = Call(
            "restore-source", "POST", "/v1/namespaces/{ns}/sources/{id}/restore",
            path={"ns": self.name, "id": id},
            body={},
        )
        return await self._session.model(call, models.Source)

    async def revoke_source(
        self,
        id: str,
        *,
        dry_run: bool | None = None,
        expect: str | None = None,
        keep_corroborated: bool | None = None,
        reason: str | None = None,
    ) -> models.Forgotten:
        """Forget all that came from a source, and block it. Needs the role write.

        Args:
            dry_run: Change nothing.
            expect: The plan of a dry run. If anything else would go, nothing does, and the answer is plan_changed.
            keep_corroborated: Remove only this source's statements from memories that others stated too.
            reason: Kept as sent, in the receipt and the journal. At most 512 bytes.
        """
        call = Call(
            "revoke-source", "POST", "/v1/namespaces/{ns}/sources/{id}/revoke",
            path={"ns": self.name, "id": id},
            body={"dry_run": dry_run, "expect": expect, "keep_corroborated": keep_corroborated, "reason": reason},
        )
        return await self._session.model(call, models.Forgotten)

    async def stats(
        self,
        *,
        fresh: bool | None = None,
    ) -> models.Stats:
        """Count what a namespace holds. Needs the role read.

        Args:
            fresh: Count anew, even if the namespace is large enough for its counts to be kept.
        """
        call = Call(
            "stats", "GET", "/v1/namespaces/{ns}/stats",
            path={"ns": self.name},
            query={"fresh": fresh},
        )
        return await self._session.model(call, models.Stats)

    def traverse(
        self,
        start: str,
        *,
        rel: str | None = None,
        direction: Literal["out", "in", "both"] | None = None,
        depth: int | None = None,
        infer: bool | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
        page_size: int | None = None,
        cursor: str | None = None,
    ) -> AsyncPager[models.PageEdge, models.Edge]:
        """List the edges around an entity. Needs the role read.

        Args:
            start: An entity's id, name#type or name.
            rel: Follow only this relation.
            direction: The default is out.
            depth: From 1 to 15. The default is 1.
            infer: Add the edges that rules imply.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
            page_size: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "traverse", "GET", "/v1/namespaces/{ns}/traverse",
            path={"ns": self.name},
            query={"start": start, "rel": rel, "direction": direction, "depth": depth, "infer": infer, "as_of": as_of, "include_outdated": include_outdated, "limit": page_size, "cursor": cursor},
        )
        return self._session.pager(call, models.PageEdge)

    async def draw_traverse(
        self,
        start: str,
        format: Literal["mermaid", "dot"],
        *,
        rel: str | None = None,
        direction: Literal["out", "in", "both"] | None = None,
        depth: int | None = None,
        infer: bool | None = None,
        as_of: str | date | None = None,
        include_outdated: bool | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> str:
        """List the edges around an entity. Needs the role read.

        Args:
            start: An entity's id, name#type or name.
            rel: Follow only this relation.
            direction: The default is out.
            depth: From 1 to 15. The default is 1.
            infer: Add the edges that rules imply.
            as_of: RFC 3339 or a date. Answer with what was valid then.
            include_outdated: Also what is outdated, or with as_of was then.
            limit: Items on the page, from 1 to 1000. The default is 100.
            cursor: The next_cursor of the page before.
        """
        call = Call(
            "traverse", "GET", "/v1/namespaces/{ns}/traverse",
            path={"ns": self.name},
            query={"start": start, "rel": rel, "direction": direction, "depth": depth, "infer": infer, "as_of": as_of, "include_outdated": include_outdated, "limit": limit, "cursor": cursor, "format": format},
        )
        return await self._session.text(call)
