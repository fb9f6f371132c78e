"""Translates gRPC filters for the engine."""

from typing import cast

import numpy
import qdrant_edge as edge
from qdrant_client.grpc import qdrant_common_pb2 as pb

from points import point_id
from refusal import only, unsupported


def translate(message: pb.Filter) -> edge.Filter:
    only(message, "must", "should", "must_not")
    # gRPC cannot tell an empty list from an absent one, and both mean no condition.
    return edge.Filter(
        must=[_condition(c) for c in message.must] or None,
        should=[_condition(c) for c in message.should] or None,
        must_not=[_condition(c) for c in message.must_not] or None,
    )


def _condition(message: pb.Condition) -> "edge.ConditionType":
    match kind := message.WhichOneof("condition_one_of"):
        case "filter":
            return translate(message.filter)
        case "field":
            return _field(message.field)
        case "has_id":
            return edge.HasIdCondition({point_id(i) for i in message.has_id.has_id})
        case "has_vector":
            return edge.HasVectorCondition(message.has_vector.has_vector)
        case "is_empty":
            return edge.IsEmptyCondition(message.is_empty.key)
    raise unsupported(f"the condition {kind}")


def _field(message: pb.FieldCondition) -> edge.FieldCondition:
    only(message, "key", "match", "range")
    bounds = {field.name: value for field, value in message.range.ListFields()}
    return edge.FieldCondition(
        message.key,
        match=_match(message.match) if message.HasField("match") else None,
        range=edge.RangeFloat(**bounds) if message.HasField("range") else None,
    )


def _match(message: pb.Match) -> edge.MatchValue | edge.MatchAny:
    match kind := message.WhichOneof("match_value"):
        case "keyword":
            return edge.MatchValue(message.keyword)
        case "integer":
            return edge.MatchValue(message.integer)
        case "boolean":
            # The binding reads a Python bool as the integer 0 or 1, but not NumPy's.
            return edge.MatchValue(cast(bool, numpy.bool_(message.boolean)))
        case "keywords":
            return edge.MatchAny(list(message.keywords.strings))
        case "integers":
            return edge.MatchAny(list(message.integers.integers))
    raise unsupported(f"the match {kind}")
