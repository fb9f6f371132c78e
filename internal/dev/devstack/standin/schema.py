"""Translates collection and payload index settings for the engine."""

import qdrant_edge as edge
from qdrant_client.grpc import collections_pb2 as pb
from qdrant_client.grpc import points_pb2

from refusal import only, unsupported

# These change speed and layout only. The stand-in builds no HNSW graph and
# quantizes nothing, so it accepts them and searches exactly.
_TUNING = ("hnsw_config", "quantization_config", "optimizers_config", "on_disk", "on_disk_payload")

_FIELD_TYPES = {
    points_pb2.FieldTypeKeyword: edge.PayloadSchemaType.Keyword,
    points_pb2.FieldTypeInteger: edge.PayloadSchemaType.Integer,
    points_pb2.FieldTypeFloat: edge.PayloadSchemaType.Float,
    points_pb2.FieldTypeBool: edge.PayloadSchemaType.Bool,
}


def collection(request: pb.CreateCollection) -> edge.EdgeConfig:
    only(request, "collection_name", "timeout", "vectors_config", "sparse_vectors_config", *_TUNING)
    only(request.vectors_config, "params_map")
    dense = {name: _dense(p) for name, p in request.vectors_config.params_map.map.items()}
    sparse = {name: _sparse(p) for name, p in request.sparse_vectors_config.map.items()}
    return edge.EdgeConfig(vectors=dense or None, sparse_vectors=sparse or None)


def _dense(params: pb.VectorParams) -> edge.EdgeVectorParams:
    only(params, "size", "distance", "multivector_config", *_TUNING)
    multivector = None
    if params.HasField("multivector_config"):
        multivector = edge.MultiVectorConfig(edge.MultiVectorComparator.MaxSim)
    distance = getattr(edge.Distance, pb.Distance.Name(params.distance))
    return edge.EdgeVectorParams(params.size, distance, multivector_config=multivector)


def _sparse(params: pb.SparseVectorParams) -> edge.EdgeSparseVectorParams:
    only(params, "index", "modifier")
    only(params.index, "full_scan_threshold", *_TUNING)
    modifier = edge.Modifier.Idf if params.modifier == pb.Idf else None
    return edge.EdgeSparseVectorParams(modifier=modifier)


def field_index(
    request: points_pb2.CreateFieldIndexCollection,
) -> "edge.PayloadSchemaType | edge.PayloadSchemaParams":
    kind = request.field_index_params.WhichOneof("index_params")
    if kind is None:
        if request.field_type not in _FIELD_TYPES:
            raise unsupported(points_pb2.FieldType.Name(request.field_type))
        return _FIELD_TYPES[request.field_type]
    params = getattr(request.field_index_params, kind)
    only(params, "is_tenant", "is_principal", "lookup", "range", "on_disk", "enable_hnsw")
    options = {field.name: value for field, value in params.ListFields()}
    match kind:
        case "keyword_index_params":
            return edge.KeywordIndexParams(**options)
        case "integer_index_params":
            return edge.IntegerIndexParams(**options)
        case "float_index_params":
            return edge.FloatIndexParams(**options)
        case "bool_index_params":
            return edge.BoolIndexParams(**options)
    raise unsupported(kind)
