// Package qdrant keeps the search index in one Qdrant collection.
package qdrant

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net"
	"strconv"
	"time"

	pb "github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/stemma-memory/stemma/internal/fair"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Config says where Qdrant is.
type Config struct {
	// Addr is the gRPC host:port.
	Addr, APIKey, Collection string
	TLS                      bool
}

// Index implements vectorrepo.Index.
type Index struct {
	client     *pb.Client
	collection string
	limits     limits
}

// Open checks the configuration. It does not connect.
func Open(c Config) (*Index, error) {
	host, portText, err := net.SplitHostPort(c.Addr)
	port, _ := strconv.Atoi(portText)
	if err != nil || port < 1 || port > math.MaxUint16 {
		return nil, fmt.Errorf("the Qdrant address %q is not a gRPC host:port; write it like 127.0.0.1:6334", c.Addr)
	}
	client, err := pb.NewClient(&pb.Config{
		Host: host, Port: port, APIKey: c.APIKey, UseTLS: c.TLS, PoolSize: 1, SkipCompatibilityCheck: true,
		GrpcOptions: []grpc.DialOption{
			queueCalls(),
			grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
			// By default gRPC waits up to two minutes before it tries a server again.
			grpc.WithConnectParams(grpc.ConnectParams{
				Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
				MinConnectTimeout: 3 * time.Second,
			}),
		},
	})
	if err != nil {
		return nil, fmt.Errorf("qdrant: %w", err)
	}
	return &Index{client: client, collection: c.Collection}, nil
}

// Name implements vectorrepo.Index.
func (x *Index) Name() string { return "qdrant" }

// Close implements vectorrepo.Index. It closes the connection and not the
// client, which would panic on a call that is still under way.
func (x *Index) Close() error { return x.client.GetConnection().Close() }

// specID is a point without vectors. Unlike collection metadata, it also goes
// when someone deletes all points, so that kind of wipe is noticed too.
var specID = pb.NewIDUUID("00000000-0000-0000-0000-000000000000")

// Spec implements vectorrepo.Index.
func (x *Index) Spec(ctx context.Context) (*vectorrepo.Spec, error) {
	ctx = fair.WithoutTenant(ctx) // It is the ping, and a wait must not be taken for an outage.
	points, err := x.client.Get(ctx, &pb.GetPoints{CollectionName: x.collection, Ids: []*pb.PointId{specID}, WithPayload: pb.NewWithPayload(true)})
	switch status.Code(err) {
	case codes.NotFound:
		return nil, nil
	case codes.Unauthenticated, codes.PermissionDenied:
		return nil, fmt.Errorf("%w: Qdrant refused the key; check STEMMA_QDRANT_API_KEY", vectorrepo.ErrUnusable)
	}
	if err != nil || len(points) == 0 {
		return nil, describe("read the spec", err)
	}
	var spec vectorrepo.Spec
	// Of a spec that can't be read, only a newer format matters. Otherwise the index is rebuilt.
	if json.Unmarshal([]byte(points[0].Payload[fieldSpec].GetStringValue()), &spec) != nil && spec.Format <= vectorrepo.Format {
		return nil, nil
	}
	return &spec, nil
}

// SetSpec implements vectorrepo.Index.
func (x *Index) SetSpec(ctx context.Context, spec vectorrepo.Spec) error {
	encoded, err := json.Marshal(spec)
	if err != nil {
		return err
	}
	return x.put(ctx, "write the spec", []*pb.PointStruct{bare(specID, payload{fieldSpec: pb.NewValueString(string(encoded))})})
}

// Reset implements vectorrepo.Index.
func (x *Index) Reset(ctx context.Context, dimensions int) error {
	if err := x.drop(ctx); err != nil {
		return err
	}
	err := x.client.CreateCollection(ctx, &pb.CreateCollection{
		CollectionName: x.collection,
		VectorsConfig: pb.NewVectorsConfigMap(map[string]*pb.VectorParams{denseVector: {
			Size: uint64(dimensions), Distance: pb.Distance_Dot,
			MultivectorConfig: &pb.MultiVectorConfig{Comparator: pb.MultiVectorComparator_MaxSim},
		}}),
		// No IDF modifier: Qdrant's would span tenants and count deleted points.
		SparseVectorsConfig: pb.NewSparseVectorsConfig(map[string]*pb.SparseVectorParams{keywordVector: {}}),
		// Every search names a namespace, yet the global graph must stay. A namespace's own
		// has one entry point, and a filter that rejects that point would find nothing.
		HnswConfig: &pb.HnswConfigDiff{M: new(uint64(16)), PayloadM: new(uint64(16))},
		// Graphs are built and walked on bytes, and what they find is scored on the full vectors.
		QuantizationConfig: pb.NewQuantizationScalar(&pb.ScalarQuantization{Type: pb.QuantizationType_Int8, AlwaysRam: new(true)}),
	})
	if err != nil {
		return describe("create the collection", err)
	}
	for _, index := range payloadIndexes() {
		if err := x.createIndex(ctx, index); err != nil {
			return err
		}
	}
	return x.Upgrade(ctx)
}

// Upgrade implements vectorrepo.Upgrader. Where strict mode allows no more
// payload indexes, it does without: only filters that compare numbers can't do without this one.
func (x *Index) Upgrade(ctx context.Context) error {
	if err := x.createIndex(ctx, integerIndex(fieldNumbers)); !errors.Is(err, errNoMoreIndexes) {
		return err
	}
	return nil
}

func (x *Index) createIndex(ctx context.Context, index *pb.CreateFieldIndexCollection) error {
	index.CollectionName, index.Wait = x.collection, new(true)
	_, err := x.client.CreateFieldIndex(ctx, index)
	return describe("create a payload index", err)
}

// drop deletes the collection, unless it belongs to another program.
func (x *Index) drop(ctx context.Context) error {
	points, err := x.client.Scroll(ctx, &pb.ScrollPoints{CollectionName: x.collection, Limit: new(uint32(1)), WithPayload: pb.NewWithPayload(true)})
	if status.Code(err) == codes.NotFound {
		return nil
	} else if err != nil {
		return describe("read the collection", err)
	}
	if len(points) > 0 && !isOurs(points[0].Payload) {
		// A stray point with a numeric id comes before the spec.
		spec, err := x.Spec(ctx)
		if err != nil {
			return err
		}
		if spec == nil {
			return fmt.Errorf("%w: the Qdrant collection %q holds another program's points; name another in STEMMA_QDRANT_COLLECTION",
				vectorrepo.ErrUnusable, x.collection)
		}
	}
	return describe("delete the collection", x.client.DeleteCollection(ctx, x.collection))
}

// payloadIndexes, with the one that Upgrade adds, cover every field that a filter names, as Qdrant Cloud demands.
func payloadIndexes() []*pb.CreateFieldIndexCollection {
	keyword := func(field string, tenant bool) *pb.CreateFieldIndexCollection {
		return &pb.CreateFieldIndexCollection{FieldName: field, FieldType: pb.FieldType_FieldTypeKeyword.Enum(),
			FieldIndexParams: pb.NewPayloadIndexParamsKeyword(&pb.KeywordIndexParams{IsTenant: &tenant, EnableHnsw: &tenant})}
	}
	indexes := []*pb.CreateFieldIndexCollection{keyword(fieldNamespace, true), keyword(fieldLabels, false)}
	for _, field := range []string{fieldOrder, fieldObserved, fieldCorroborations, fieldBuried} {
		indexes = append(indexes, integerIndex(field))
	}
	for _, field := range []string{fieldDecayingKey, fieldFixedKey} {
		indexes = append(indexes, &pb.CreateFieldIndexCollection{FieldName: field, FieldType: pb.FieldType_FieldTypeFloat.Enum(),
			FieldIndexParams: pb.NewPayloadIndexParamsFloat(&pb.FloatIndexParams{EnableHnsw: new(false)})})
	}
	return indexes
}

func integerIndex(field string) *pb.CreateFieldIndexCollection {
	return &pb.CreateFieldIndexCollection{FieldName: field, FieldType: pb.FieldType_FieldTypeInteger.Enum(),
		FieldIndexParams: pb.NewPayloadIndexParamsInt(&pb.IntegerIndexParams{Lookup: new(false), Range: new(true), EnableHnsw: new(false)})}
}
