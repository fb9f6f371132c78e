package devstack

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// Python returns the machine's interpreter, or an ErrMissingTool.
func Python(ctx context.Context) (string, error) {
	const advice = "Python 3.10 or later with venv"
	python, err := findTool(advice, "python3", "python")
	if err != nil {
		return "", err
	}
	if exec.CommandContext(ctx, python, "-c", "import ensurepip, sys; sys.exit(sys.version_info < (3, 10))").Run() != nil {
		return "", fmt.Errorf("%w: %s is too old or lacks venv; install %s", ErrMissingTool, python, advice)
	}
	return python, nil
}

// VenvPython returns the interpreter of the virtual environment in a folder.
func VenvPython(dir string) string { return filepath.Join(dir, venvPython) }

// Venv returns the interpreter of a virtual environment in the cache that has these
// requirements, which white space separates. Each set of them is installed once.
func Venv(ctx context.Context, name, requirements string, options Options) (string, error) {
	digest := sha256.Sum256([]byte(requirements))
	dir, err := cached(ctx, fmt.Sprintf("%s-%x", name, digest[:6]), func(dir string) error {
		python, err := Python(ctx)
		if err != nil {
			return err
		}
		options.report("Installing the %s's Python packages in %s", name, dir)
		if err := runQuietly(ctx, exec.Command(python, "-m", "venv", dir)); err != nil {
			return err
		}
		args := append([]string{"-m", "pip", "install", "--only-binary=:all:"}, strings.Fields(requirements)...)
		return runQuietly(ctx, exec.Command(VenvPython(dir), args...))
	})
	return VenvPython(dir), err
}
