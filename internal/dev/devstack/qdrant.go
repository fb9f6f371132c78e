package devstack

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/qdrant/go-client/qdrant"
)

// QdrantOptions configure StartQdrant. The zero value suits a test.
type QdrantOptions struct {
	Options
	// APIKey is the key that clients must send. By default there is none.
	APIKey string
	// NoStandIn makes it ErrMissingTool when no real server can be run.
	NoStandIn bool
}

// Qdrant is a Qdrant server, or the stand-in for one.
type Qdrant struct {
	*Server
	// Addr is the gRPC address.
	Addr    string
	APIKey  string
	StandIn bool
}

// StartQdrant starts Qdrant in Docker if an engine answers, otherwise the
// qdrant on the PATH, and failing that the stand-in. The caller closes it.
func StartQdrant(ctx context.Context, options QdrantOptions) (*Qdrant, error) {
	if err := options.choosePorts(); err != nil {
		return nil, err
	}
	server, err := newServer("qdrant", options.Options)
	if err != nil {
		return nil, err
	}
	q := &Qdrant{Server: server, Addr: loopback(options.Port), APIKey: options.APIKey}
	q.probe = options.listCollections
	err = q.launch(ctx, func() error {
		if options.useDocker(ctx) {
			return q.inContainer(ctx, options.Options, image{
				name: qdrantImage, port: 6334, httpPort: 6333, dataPath: "/qdrant/storage", env: options.env(),
			})
		}
		binary, err := findTool("Qdrant, or start Docker", "qdrant")
		if err == nil {
			q.fromBinary(binary, options)
			return nil
		}
		if options.NoStandIn {
			return err
		}
		return q.asStandIn(ctx, options)
	})
	if err != nil {
		return nil, err
	}
	return q, nil
}

// env returns the settings that hold however the server runs.
func (o QdrantOptions) env() []string {
	env := []string{"QDRANT__TELEMETRY_DISABLED=true"}
	if o.APIKey != "" {
		env = append(env, "QDRANT__SERVICE__API_KEY="+o.APIKey)
	}
	return env
}

func (q *Qdrant) fromBinary(binary string, options QdrantOptions) {
	q.Description = "Qdrant from " + binary
	q.command = func() *exec.Cmd {
		cmd := exec.Command(binary)
		cmd.Env = append(append(os.Environ(), options.env()...),
			"QDRANT__SERVICE__HOST=127.0.0.1",
			fmt.Sprint("QDRANT__SERVICE__GRPC_PORT=", options.Port),
			fmt.Sprint("QDRANT__SERVICE__HTTP_PORT=", options.HTTPPort),
			"QDRANT__STORAGE__STORAGE_PATH="+filepath.Join(q.Home, "data"),
		)
		return cmd
	}
}

// listCollections serves as the probe, since the health check ignores the key.
func (o QdrantOptions) listCollections(ctx context.Context) error {
	// Each new client with a key logs a warning, so wait for the port first.
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", loopback(o.Port))
	if err != nil {
		return err
	}
	conn.Close()
	client, err := qdrant.NewClient(&qdrant.Config{
		Host: "127.0.0.1", Port: o.Port, APIKey: o.APIKey, PoolSize: 1, SkipCompatibilityCheck: true,
	})
	if err != nil {
		return err
	}
	defer client.Close()
	_, err = client.ListCollections(ctx)
	return err
}
