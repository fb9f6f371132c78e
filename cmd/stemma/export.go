package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

func init() { commands = append(commands, (*app).exportCommand) }

// exported describes an export that went to a file.
type exported struct {
	File  string `json:"file"`
	Bytes int64  `json:"bytes"`
}

func (a *app) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write the namespace as JSON Lines",
		Long:  "Write the namespace as JSON Lines, to standard output or to FILE. The file is replaced only by a whole export.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || args[0] == "-" {
				_, err := a.exportTo(cmd.Context(), a.out)
				return err
			}
			done := exported{File: args[0]}
			err := replaceFile(done.File, func(w io.Writer) (err error) {
				done.Bytes, err = a.exportTo(cmd.Context(), w)
				return err
			})
			if err != nil {
				return err
			}
			return a.say(done, "Exported %s to %s, %d bytes.", a.namespaceName, done.File, done.Bytes)
		},
	}
}

func (a *app) exportTo(ctx context.Context, w io.Writer) (n int64, err error) {
	stream, err := a.namespace().Export(ctx)
	if err != nil {
		return 0, err
	}
	defer stream.Close()
	if isTerminal(w) {
		n, err = showJSONLines(w, stream)
	} else {
		bar := a.byteProgress("Exporting", -1)
		defer bar.Close()
		n, err = io.Copy(io.MultiWriter(w, bar), stream)
	}
	if err != nil {
		return n, fmt.Errorf("the export broke off: %w", err)
	}
	return n, nil
}

func showJSONLines(terminal io.Writer, stream io.Reader) (n int64, err error) {
	for lines := bufio.NewReader(stream); err == nil; {
		line, readErr := lines.ReadString('\n')
		_, writeErr := io.WriteString(terminal, safeJSON(line))
		n, err = n+int64(len(line)), cmp.Or(writeErr, readErr)
	}
	if errors.Is(err, io.EOF) {
		return n, nil
	}
	return n, err
}

// replaceFile leaves the path as it was unless write succeeds. Only its owner may read the new file.
func replaceFile(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fail(exitUsage, "%s is not a regular file; name one, or none for standard output", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".stemma-export-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := cmp.Or(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
