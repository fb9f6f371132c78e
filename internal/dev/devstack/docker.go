package devstack

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// useDocker reports whether an engine that runs Linux images answers, and may
// be used.
func (o Options) useDocker(ctx context.Context) bool {
	if o.NoDocker {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	output, err := exec.CommandContext(ctx, "docker", "version", "--format", "{{.Server.Os}}").Output()
	return err == nil && strings.TrimSpace(string(output)) == "linux"
}

// An image says how to run a server in Docker.
type image struct {
	name           string
	port, httpPort int
	dataPath       string
	env            []string
}

type container struct {
	name  string
	guard *guard
}

// inContainer makes a container for the server. The server's process is then
// a docker client attached to it, which ends when the container does.
func (s *Server) inContainer(ctx context.Context, options Options, image image) error {
	if exec.CommandContext(ctx, "docker", "image", "inspect", image.name).Run() != nil {
		options.report("Pulling %s", image.name)
	}
	name := "stemma-" + s.name + "-" + strings.ToLower(rand.Text()[:8])
	args := []string{
		"create", "--name", name,
		"--publish", fmt.Sprintf("%s:%d", loopback(options.Port), image.port),
		"--publish", fmt.Sprintf("%s:%d", loopback(options.HTTPPort), image.httpPort),
	}
	for _, variable := range image.env {
		args = append(args, "--env", variable)
	}
	if !s.temporary {
		data := filepath.Join(s.Home, "data")
		if err := os.MkdirAll(data, 0o755); err != nil {
			return err
		}
		args = append(args, "--volume", data+":"+image.dataPath)
	}
	guard, err := newGuard("docker", "rm", "--force", "--volumes", name)
	if err != nil {
		return err
	}
	s.container = &container{name, guard}
	s.command = func() *exec.Cmd { return exec.Command("docker", "start", "--attach", name) }
	s.Description = image.name + " in Docker"
	return runQuietly(ctx, exec.Command("docker", append(args, image.name)...))
}

func (c *container) signal(kill bool) error {
	signal := "TERM"
	if kill {
		signal = "KILL"
	}
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	return runQuietly(ctx, exec.Command("docker", "kill", "--signal", signal, c.name))
}

func (c *container) remove() error { return c.guard.trigger() }
