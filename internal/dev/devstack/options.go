// Package devstack runs Neo4j and Qdrant on loopback ports for tests,
// benchmarks and local use. A server can be stopped, killed and started again
// on the same data and ports, and it ends when the program that started it
// does, however that program ends.
package devstack

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"strconv"
)

// The server versions. docker-compose.yml pins the same images.
const (
	neo4jVersion = "5.26.30"
	neo4jImage   = "neo4j:" + neo4jVersion
	qdrantImage  = "qdrant/qdrant:v1.18.3"
)

// ErrMissingTool is wrapped by errors that name a program to install.
var ErrMissingTool = errors.New("missing tool")

// Options are the settings that both servers share.
type Options struct {
	// Home is a folder for the data and the log, which Close leaves in place.
	// By default they go to a temporary folder, which Close removes.
	Home string
	// Port is the Bolt or gRPC port. By default it is a free one.
	Port int
	// HTTPPort is the port of the HTTP API. By default it is a free one.
	HTTPPort int
	// NoDocker runs the server as a plain process even if Docker answers.
	NoDocker bool
	// Progress receives a line for each download. It may be nil.
	Progress io.Writer
}

func (o Options) report(format string, args ...any) {
	if o.Progress != nil {
		fmt.Fprintf(o.Progress, format+"\n", args...)
	}
}

// choosePorts fills in the ports that are unset, and refuses one that is
// taken, since whatever holds it could be mistaken for the new server.
func (o *Options) choosePorts() error {
	for _, port := range []*int{&o.Port, &o.HTTPPort} {
		listener, err := net.Listen("tcp", loopback(*port))
		if err != nil {
			return fmt.Errorf("port %d can't be used: %w", *port, err)
		}
		defer listener.Close()
		*port = listener.Addr().(*net.TCPAddr).Port
	}
	return nil
}

func loopback(port int) string {
	return net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
}

// findTool returns the path of the first of the named programs on the PATH.
func findTool(advice string, names ...string) (string, error) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%w: %s is not on the PATH; install %s", ErrMissingTool, names[0], advice)
}
