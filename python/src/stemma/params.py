# Generated from the OpenAPI document by `make python-models`. Do not edit.
"""The objects inside requests. Each is a plain dictionary."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Literal

from typing_extensions import Required, TypedDict


class Claim(TypedDict, total=False):
    key: Required[str]
    value: Required[str]


class EntityAssertion(TypedDict, total=False):
    aliases: Sequence[str]
    meta: Mapping[str, Any]
    name: Required[str]
    source_id: str
    """Revoking this source takes the assertion back."""
    type: Required[str]
    """Free text without : or #."""


class EntityFact(TypedDict, total=False):
    aliases: Sequence[str]
    meta: Mapping[str, Any]
    name: Required[str]
    type: Required[str]
    """Free text without : or #."""


class Message(TypedDict, total=False):
    arguments: Any
    at: str | date
    """When it was said, as RFC 3339 or a date; now by default."""
    content: Any
    """A string, or a list of parts. Text, tool calls and tool results are stored; images and thinking are not."""
    function_call: Any
    id: str
    """A message whose id the conversation has seen is skipped."""
    name: str
    """Who speaks. For the role user, it overrides the request's user."""
    output: Any
    refusal: str
    role: str
    """user, assistant or tool (also function). system and developer take a position, and are not stored."""
    tool_calls: Any
    type: str
    """Of an item of OpenAI's Responses API. function_call, function_call_output and reasoning need no role."""


class RelationAssertion(TypedDict, total=False):
    meta: Mapping[str, Any]
    rel: Required[str]
    source: Required[str]
    """An entity's id, name#type or name."""
    source_id: str
    """Revoking this source takes the assertion back."""
    target: Required[str]
    """An entity's id, name#type or name."""
    weight: float
    """From 0 to 1; 1 by default."""


class RelationFact(TypedDict, total=False):
    meta: Mapping[str, Any]
    rel: Required[str]
    source: Required[str]
    """An entity's id, name#type or name."""
    target: Required[str]
    """An entity's id, name#type or name."""
    weight: float
    """From 0 to 1; 1 by default."""


class Selector(TypedDict, total=False):
    entity: str
    """An entity's id, name#type or name: the memories that assert it, or mention its name or an alias."""
    filter: Mapping[str, Any]
    """On the metadata, as in a search."""
    ids: Sequence[str]
    """Any of these."""
    kinds: Sequence[Literal["note", "turn", "fact"]]
    """Any of these."""
    mentions: Sequence[str]
    """Up to 100 strings. Any occurs in a text, an old text, a speaker, metadata, a claim, a tag or what the memory asserts, ignoring case and width; in scripts with spaces, as whole words."""
    observed_after: str | date
    """Inclusive. A bare date is midnight in the service's time zone."""
    observed_before: str | date
    """Exclusive."""
    source_ids: Sequence[str]
    """Any of these."""
    tags: Sequence[str]
    """All of these."""


class Statement(TypedDict, total=False):
    claim: Claim
    confidence: float
    """From 0 to 1. Replaces the base confidence of the source type."""
    derived_from: Sequence[str]
    """The ids of the memories that it was derived from."""
    durable: bool
    """It does not decay, and is never pruned."""
    entities: Sequence[EntityFact]
    expected_version: int
    """Refuse unless the memory is at this version; 0 if it must not exist."""
    expires_at: str | date
    """RFC 3339 or a date, from which it is outdated; or never."""
    extract: bool
    """Also assert the entities and relations that rules find in the text."""
    id: str
    """The memory to create, corroborate or edit."""
    is_explicit: bool
    """The user asked for it to be remembered."""
    metadata: Mapping[str, Any]
    """At most 16 KiB and 8 levels."""
    observed_at: str | date
    """RFC 3339 or a date; now by default."""
    relations: Sequence[RelationFact]
    source_id: str
    """The conversation, document or tool that it came from. Without one, a memory is its own source."""
    source_type: Literal["bootstrapped", "user_input", "agent", "tool_output"]
    supersedes: Sequence[str]
    """The ids of the memories that it replaces."""
    tags: Sequence[str]
    text: Required[str]
    """At most 64 KiB."""
