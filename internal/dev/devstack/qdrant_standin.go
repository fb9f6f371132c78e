package devstack

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/stemma-memory/stemma/internal/dev/devstack/standin"
)

// asStandIn prepares the stand-in to run in place of a Qdrant server.
func (q *Qdrant) asStandIn(ctx context.Context, options QdrantOptions) error {
	python, err := standInPython(ctx, options.Options)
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

// standInPython returns the interpreter of a virtual environment that has the
// stand-in's packages. Each set of requirements is installed once.
func standInPython(ctx context.Context, options Options) (string, error) {
	digest := sha256.Sum256([]byte(standin.Requirements))
	dir, err := cached(ctx, fmt.Sprintf("stand-in-%x", digest[:6]), func(dir string) error {
		const advice = "Python 3.10 or later with venv for the stand-in, put qdrant on the PATH, or start Docker"
		python, err := findTool(advice, "python3", "python")
		if err != nil {
			return err
		}
		if exec.CommandContext(ctx, python, "-c", "import ensurepip, sys; sys.exit(sys.version_info < (3, 10))").Run() != nil {
			return fmt.Errorf("%w: %s is too old or lacks venv; install %s", ErrMissingTool, python, advice)
		}
		options.report("Installing the stand-in's Python packages in %s", dir)
		if err := runQuietly(ctx, exec.Command(python, "-m", "venv", dir)); err != nil {
			return err
		}
		args := append([]string{"-m", "pip", "install", "--only-binary=:all:"}, strings.Fields(standin.Requirements)...)
		return runQuietly(ctx, exec.Command(filepath.Join(dir, venvPython), args...))
	})
	return filepath.Join(dir, venvPython), err
}
