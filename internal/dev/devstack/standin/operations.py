"""Translates writes and queries for the engine."""

import qdrant_edge as edge
from qdrant_client.grpc import points_pb2 as pb

import filters
import points
from refusal import only

_MODES = {
    pb.Upsert: edge.UpdateMode.Upsert,
    pb.InsertOnly: edge.UpdateMode.InsertOnly,
    pb.UpdateOnly: edge.UpdateMode.UpdateOnly,
}


def upsert(
    message: pb.UpsertPoints | pb.PointsUpdateOperation.PointStructList,
) -> edge.UpdateOperation:
    only(message, "collection_name", "wait", "timeout", "points", "update_filter", "update_mode")
    return edge.UpdateOperation.upsert_points(
        [points.point(p) for p in message.points],
        filters.translate(message.update_filter) if message.HasField("update_filter") else None,
        _MODES[message.update_mode] if message.HasField("update_mode") else None,
    )


def delete(selector: pb.PointsSelector) -> edge.UpdateOperation:
    if selector.HasField("filter"):
        return edge.UpdateOperation.delete_points_by_filter(filters.translate(selector.filter))
    return edge.UpdateOperation.delete_points([points.point_id(i) for i in selector.points.ids])


def batch_item(message: pb.PointsUpdateOperation) -> edge.UpdateOperation:
    only(message, "upsert", "delete_points")
    if message.HasField("upsert"):
        return upsert(message.upsert)
    only(message.delete_points, "points")
    return delete(message.delete_points.points)


def query(message: pb.QueryPoints) -> edge.QueryRequest:
    only(
        message, "collection_name", "timeout", "query", "using", "filter", "params",
        "limit", "offset", "score_threshold", "with_payload", "with_vectors",
    )  # fmt: skip
    only(message.query, "nearest")
    # Every search is exact here, whatever these ask for.
    only(message.params, "exact", "hnsw_ef", "acorn", "quantization")
    return edge.QueryRequest(
        limit=message.limit if message.HasField("limit") else 10,
        offset=message.offset,
        query=edge.Query.Nearest(points.vector(message.query.nearest), using=message.using),
        filter=filters.translate(message.filter) if message.HasField("filter") else None,
        score_threshold=message.score_threshold if message.HasField("score_threshold") else None,
        with_payload=points.with_payload(message.with_payload, default=False),
        with_vector=points.with_vectors(message.with_vectors),
    )
