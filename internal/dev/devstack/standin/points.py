"""Translates points and their parts between gRPC messages and the engine."""

from collections.abc import Mapping
from uuid import UUID

import qdrant_edge as edge
from qdrant_client.conversions.conversion import grpc_to_payload, payload_to_grpc
from qdrant_client.grpc import points_pb2 as pb
from qdrant_client.grpc import qdrant_common_pb2 as common

from refusal import only, unsupported

Vector = list[float] | list[list[float]] | edge.SparseVector


def point_id(message: common.PointId) -> int | UUID | str:
    return message.num if message.HasField("num") else UUID(message.uuid)


def point_id_message(value: int | UUID | str) -> common.PointId:
    if isinstance(value, int):
        return common.PointId(num=value)
    return common.PointId(uuid=str(value))


def vector(message: pb.Vector | pb.VectorInput) -> Vector:
    only(message, "dense", "multi_dense", "sparse")
    if message.HasField("sparse"):
        return edge.SparseVector(list(message.sparse.indices), list(message.sparse.values))
    if message.HasField("multi_dense"):
        return [list(row.data) for row in message.multi_dense.vectors]
    return list(message.dense.data)


def point(message: pb.PointStruct) -> edge.Point:
    if not message.vectors.HasField("vectors"):
        raise unsupported("a point without a map of named vectors (which may be empty)")
    vectors = {name: vector(v) for name, v in message.vectors.vectors.vectors.items()}
    return edge.Point(point_id(message.id), vectors, grpc_to_payload(message.payload))


def with_payload(message: pb.WithPayloadSelector, default: bool) -> bool | list[str]:
    only(message, "enable", "include")
    if message.HasField("include"):
        return list(message.include.fields)
    return message.enable if message.HasField("enable") else default


def with_vectors(message: pb.WithVectorsSelector) -> bool | list[str]:
    return list(message.include.names) if message.HasField("include") else message.enable


def retrieved(record: edge.Record) -> pb.RetrievedPoint:
    return pb.RetrievedPoint(
        id=point_id_message(record.id),
        payload=payload_to_grpc(record.payload or {}),
        vectors=_vectors_message(record.vector),
    )


def scored(hit: edge.ScoredPoint) -> pb.ScoredPoint:
    return pb.ScoredPoint(
        id=point_id_message(hit.id),
        payload=payload_to_grpc(hit.payload or {}),
        vectors=_vectors_message(hit.vector),
        score=hit.score,
        version=hit.version,
    )


def _vectors_message(vectors: object) -> pb.VectorsOutput | None:
    if not isinstance(vectors, Mapping):
        return None
    named = {name: _vector_message(v) for name, v in vectors.items()}
    return pb.VectorsOutput(vectors=pb.NamedVectorsOutput(vectors=named))


def _vector_message(value: Vector) -> pb.VectorOutput:
    if isinstance(value, edge.SparseVector):
        return pb.VectorOutput(sparse=pb.SparseVector(indices=value.indices, values=value.values))
    rows = [pb.DenseVector(data=row) for row in value if isinstance(row, list)]
    if rows:
        return pb.VectorOutput(multi_dense=pb.MultiDenseVector(vectors=rows))
    return pb.VectorOutput(dense=pb.DenseVector(data=[x for x in value if isinstance(x, float)]))
