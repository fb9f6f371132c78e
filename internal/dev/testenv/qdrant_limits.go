package testenv

import (
	"context"
	"fmt"
	"math"
	"net"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// QdrantLimits says what a proxy acts out. Its refusals have the codes and the
// wording of Qdrant 1.18. The fields may change while it runs.
type QdrantLimits struct {
	// MaxQueryLimit and UpsertMaxBatchSize are those of strict mode, or 0.
	MaxQueryLimit, UpsertMaxBatchSize atomic.Int64
	ForbidExact                       atomic.Bool
	// NoMoreIndexes refuses new payload indexes.
	NoMoreIndexes atomic.Bool
	// Full refuses upserts.
	Full atomic.Bool
	// DeadReplica adds a replica that is out of service.
	DeadReplica atomic.Bool
	// Refusals counts the calls that were refused.
	Refusals atomic.Int64
}

// LimitQdrant returns the server as it is reached through a proxy on loopback, until the test ends.
func LimitQdrant(t testing.TB, server QdrantServer, limits *QdrantLimits) QdrantServer {
	t.Helper()
	client, err := server.Client()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	proxy := grpc.NewServer(grpc.MaxRecvMsgSize(math.MaxInt32), grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		method, _ := grpc.MethodFromServerStream(stream)
		request, reply, err := messagesOf(method)
		if err != nil {
			return err
		}
		if err := stream.RecvMsg(request); err != nil {
			return err
		}
		if err := limits.relay(stream.Context(), client.GetConnection(), method, request, reply); err != nil {
			return err
		}
		return stream.SendMsg(reply)
	}))
	go proxy.Serve(listener)
	t.Cleanup(proxy.Stop)
	server.Addr = listener.Addr().String()
	return server
}

// messagesOf returns an empty request and reply for a method such as /qdrant.Points/Upsert.
func messagesOf(method string) (request, reply proto.Message, err error) {
	service, name := path.Split(method)
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(strings.Trim(service, "/") + "." + name))
	if err != nil {
		return nil, nil, err
	}
	descriptor := found.(protoreflect.MethodDescriptor)
	input, err := protoregistry.GlobalTypes.FindMessageByName(descriptor.Input().FullName())
	if err != nil {
		return nil, nil, err
	}
	output, err := protoregistry.GlobalTypes.FindMessageByName(descriptor.Output().FullName())
	if err != nil {
		return nil, nil, err
	}
	return input.New().Interface(), output.New().Interface(), nil
}

func (l *QdrantLimits) relay(ctx context.Context, conn *grpc.ClientConn, method string, request, reply proto.Message) error {
	if reason := l.refusal(request); reason != "" {
		l.Refusals.Add(1)
		return status.Error(codes.InvalidArgument, "Bad request: "+reason)
	}
	if cluster, ok := reply.(*qdrant.CollectionClusterInfoResponse); ok && l.DeadReplica.Load() {
		cluster.LocalShards = []*qdrant.LocalShardInfo{{State: qdrant.ReplicaState_Active}}
		cluster.RemoteShards = []*qdrant.RemoteShardInfo{{PeerId: 2, State: qdrant.ReplicaState_Dead}}
		return nil
	}
	return conn.Invoke(ctx, method, request, reply, grpc.MaxCallRecvMsgSize(math.MaxInt32))
}

// refusal returns why a request is refused, or "".
func (l *QdrantLimits) refusal(request proto.Message) (reason string) {
	switch r := request.(type) {
	case *qdrant.ScrollPoints:
		return exceeds("limit", int64(r.GetLimit()), l.MaxQueryLimit.Load())
	case *qdrant.CreateFieldIndexCollection:
		if l.NoMoreIndexes.Load() {
			return "Collection already has the maximum number of payload indices (8). Help: Please delete an existing index before creating a new one."
		}
	case *qdrant.UpsertPoints:
		return l.upsertRefusal(r.GetPoints())
	case *qdrant.UpdateBatchPoints:
		for _, operation := range r.GetOperations() {
			if reason := l.upsertRefusal(operation.GetUpsert().GetPoints()); reason != "" {
				return reason
			}
		}
	case *qdrant.QueryBatchPoints:
		for _, query := range r.GetQueryPoints() {
			if reason := exceeds("limit", int64(query.GetLimit()), l.MaxQueryLimit.Load()); reason != "" {
				return reason
			}
			if query.GetParams().GetExact() && l.ForbidExact.Load() {
				return "Exact search disabled!. Help: Set exact=false."
			}
		}
	}
	return ""
}

func (l *QdrantLimits) upsertRefusal(points []*qdrant.PointStruct) string {
	for _, point := range points {
		for _, vector := range point.GetVectors().GetVectors().GetVectors() {
			floats := 0
			for _, part := range vector.GetMultiDense().GetVectors() {
				floats += len(part.GetData())
			}
			if floats >= 1<<20 {
				return fmt.Sprintf("Total size of all vectors (%d) must be less than %d", floats, 1<<20)
			}
		}
	}
	if len(points) > 0 && l.Full.Load() {
		return "Max vector storage size limit of 1.5MB reached!"
	}
	return exceeds("upsert limit", int64(len(points)), l.UpsertMaxBatchSize.Load())
}

func exceeds(name string, value, limit int64) string {
	if limit == 0 || value <= limit {
		return ""
	}
	return fmt.Sprintf("Limit exceeded %d > %d for %q", value, limit, name)
}
