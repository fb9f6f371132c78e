package neo4j

import "github.com/stemma-memory/stemma/internal/fair"

// Tenants queue for connections in front of the driver's pool, and can't take
// the spare ones, which are for pings and background work.
const (
	statementConnections   = 48
	transactionConnections = 32
	spareConnections       = 20
	poolSize               = statementConnections + transactionConnections + spareConnections
)

// newStatementQueue lets a tenant that is alone keep a distant server busy. While
// another is active it gets few connections, since each can use a core of the server.
func newStatementQueue() *fair.Queue {
	return fair.NewQueue(fair.Limits{Total: statementConnections, Alone: 32, Shared: min(max(fair.Cores, 2), 16), TenantsOnly: true})
}

// newTransactionQueue needs no small share, since a namespace's writers take turns before they get here.
func newTransactionQueue() *fair.Queue {
	return fair.NewQueue(fair.Limits{Total: transactionConnections, Alone: 8, Shared: 8, TenantsOnly: true})
}
