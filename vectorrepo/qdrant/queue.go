package qdrant

import (
	"context"

	"google.golang.org/grpc"

	"github.com/stemma-memory/stemma/internal/fair"
)

// queueCalls makes tenants take turns at the server, which would serve their calls in order of arrival.
func queueCalls() grpc.DialOption {
	calls := fair.NewQueue(fair.Limits{Total: 64, Alone: 32, Shared: min(max(fair.Cores, 2), 16), TenantsOnly: true})
	return grpc.WithChainUnaryInterceptor(func(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
		release, err := calls.Acquire(ctx, 1)
		if err != nil {
			return err
		}
		defer release()
		return invoke(ctx, method, request, reply, conn, options...)
	})
}
