"""The gRPC methods that the stand-in answers. All others are UNIMPLEMENTED."""

import qdrant_edge as edge
from grpc import ServicerContext as Context
from qdrant_client.grpc import collections_pb2, qdrant_pb2
from qdrant_client.grpc import points_pb2 as pb
from qdrant_client.grpc.collections_service_pb2_grpc import CollectionsServicer
from qdrant_client.grpc.points_service_pb2_grpc import PointsServicer
from qdrant_client.grpc.qdrant_pb2_grpc import QdrantServicer

import filters
import operations
import points
import schema
from refusal import only
from store import Store

_COMPLETED = pb.UpdateResult(status=pb.Completed)


class Health(QdrantServicer):
    def HealthCheck(
        self, request: qdrant_pb2.HealthCheckRequest, context: Context
    ) -> qdrant_pb2.HealthCheckReply:
        # The version is that of the API it speaks, for the client's compatibility check.
        return qdrant_pb2.HealthCheckReply(title="Qdrant stand-in", version="1.17.0-stand-in")


class Collections(CollectionsServicer):
    def __init__(self, store: Store) -> None:
        self._store = store

    def List(
        self, request: collections_pb2.ListCollectionsRequest, context: Context
    ) -> collections_pb2.ListCollectionsResponse:
        found = [collections_pb2.CollectionDescription(name=n) for n in self._store.names()]
        return collections_pb2.ListCollectionsResponse(collections=found)

    def CollectionExists(
        self, request: collections_pb2.CollectionExistsRequest, context: Context
    ) -> collections_pb2.CollectionExistsResponse:
        exists = request.collection_name in self._store.names()
        return collections_pb2.CollectionExistsResponse(
            result=collections_pb2.CollectionExists(exists=exists)
        )

    def CollectionClusterInfo(
        self, request: collections_pb2.CollectionClusterInfoRequest, context: Context
    ) -> collections_pb2.CollectionClusterInfoResponse:
        with self._store.shard(request.collection_name):
            shard = collections_pb2.LocalShardInfo(state=collections_pb2.Active)
        return collections_pb2.CollectionClusterInfoResponse(shard_count=1, local_shards=[shard])

    def Create(
        self, request: collections_pb2.CreateCollection, context: Context
    ) -> collections_pb2.CollectionOperationResponse:
        self._store.create(request.collection_name, schema.collection(request))
        return collections_pb2.CollectionOperationResponse(result=True)

    def Delete(
        self, request: collections_pb2.DeleteCollection, context: Context
    ) -> collections_pb2.CollectionOperationResponse:
        deleted = self._store.delete(request.collection_name)
        return collections_pb2.CollectionOperationResponse(result=deleted)


class Points(PointsServicer):
    def __init__(self, store: Store) -> None:
        self._store = store

    def CreateFieldIndex(
        self, request: pb.CreateFieldIndexCollection, context: Context
    ) -> pb.PointsOperationResponse:
        index = edge.UpdateOperation.create_field_index(
            request.field_name, schema.field_index(request)
        )
        self._update(request.collection_name, index)
        return pb.PointsOperationResponse(result=_COMPLETED)

    def Upsert(self, request: pb.UpsertPoints, context: Context) -> pb.PointsOperationResponse:
        self._update(request.collection_name, operations.upsert(request))
        return pb.PointsOperationResponse(result=_COMPLETED)

    def Delete(self, request: pb.DeletePoints, context: Context) -> pb.PointsOperationResponse:
        only(request, "collection_name", "wait", "timeout", "points")
        self._update(request.collection_name, operations.delete(request.points))
        return pb.PointsOperationResponse(result=_COMPLETED)

    def UpdateBatch(self, request: pb.UpdateBatchPoints, context: Context) -> pb.UpdateBatchResponse:
        only(request, "collection_name", "wait", "timeout", "operations")
        self._update(request.collection_name, *map(operations.batch_item, request.operations))
        return pb.UpdateBatchResponse(result=[_COMPLETED] * len(request.operations))

    def Get(self, request: pb.GetPoints, context: Context) -> pb.GetResponse:
        only(request, "collection_name", "timeout", "ids", "with_payload", "with_vectors")
        with self._store.shard(request.collection_name) as shard:
            records = shard.retrieve(
                [points.point_id(i) for i in request.ids],
                points.with_payload(request.with_payload, default=False),
                points.with_vectors(request.with_vectors),
            )
        return pb.GetResponse(result=map(points.retrieved, records))

    def Scroll(self, request: pb.ScrollPoints, context: Context) -> pb.ScrollResponse:
        only(
            request, "collection_name", "timeout", "filter", "offset", "limit",
            "with_payload", "with_vectors",
        )  # fmt: skip
        scroll = edge.ScrollRequest(
            offset=points.point_id(request.offset) if request.HasField("offset") else None,
            limit=request.limit if request.HasField("limit") else None,
            filter=filters.translate(request.filter),
            with_payload=points.with_payload(request.with_payload, default=True),
            with_vector=points.with_vectors(request.with_vectors),
        )
        with self._store.shard(request.collection_name) as shard:
            records, following = shard.scroll(scroll)
        return pb.ScrollResponse(
            result=map(points.retrieved, records),
            next_page_offset=None if following is None else points.point_id_message(following),
        )

    def Count(self, request: pb.CountPoints, context: Context) -> pb.CountResponse:
        only(request, "collection_name", "timeout", "filter", "exact")
        with self._store.shard(request.collection_name) as shard:
            count = shard.count(edge.CountRequest(filter=filters.translate(request.filter)))
        return pb.CountResponse(result=pb.CountResult(count=count))

    def Query(self, request: pb.QueryPoints, context: Context) -> pb.QueryResponse:
        return pb.QueryResponse(result=self._query(request.collection_name, request))

    def QueryBatch(self, request: pb.QueryBatchPoints, context: Context) -> pb.QueryBatchResponse:
        only(request, "collection_name", "timeout", "query_points")
        results = [self._query(request.collection_name, q) for q in request.query_points]
        return pb.QueryBatchResponse(result=[pb.BatchResult(result=hits) for hits in results])

    def _update(self, collection: str, *updates: edge.UpdateOperation) -> None:
        with self._store.shard(collection) as shard:
            for update in updates:
                shard.update(update)

    def _query(self, collection: str, query: pb.QueryPoints) -> list[pb.ScoredPoint]:
        with self._store.shard(collection) as shard:
            hits = shard.query(operations.query(query))
        return [points.scored(hit) for hit in hits]
