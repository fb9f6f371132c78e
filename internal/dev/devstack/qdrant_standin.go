package devstack

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/stemma-memory/stemma/internal/dev/devstack/standin"
)

// asStandIn prepares the stand-in to run in place of a Qdrant server.
func (q *Qdrant) asStandIn(ctx context.Context, options QdrantOptions) error {
	python, err := Venv(ctx, "stand-in", standin.Requirements, options.Options)
	if errors.Is(err, ErrMissingTool) {
		return fmt.Errorf("%w for the stand-in, put qdrant on the PATH, or start Docker", err)
	}
	if err != nil {
		return err
	}
	source := filepath.Join(q.Home, "stand-in")
	if err := os.RemoveAll(source); err != nil {
		return err
	}
	if err := os.CopyFS(source, standin.Source); err != nil {
		return err
	}
	q.StandIn = true
	q.Description = "the stand-in, not a Qdrant server"
	q.command = func() *exec.Cmd {
		cmd := exec.Command(python, filepath.Join(source, "server.py"), q.Addr, filepath.Join(q.Home, "stand-in-data"))
		cmd.Env = append(os.Environ(), options.env()...)
		return cmd
	}
	return nil
}
