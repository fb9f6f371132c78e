package main

import (
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/mcpapi"
)

func init() { commands = append(commands, mcpCommand) }

func mcpCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve a namespace to an agent as MCP tools, over stdio",
		Long: `Serve a namespace to an agent as MCP tools, over stdin and stdout.

The agent's host starts this command. The tools call a running service, and
report an error for as long as it can't be reached. It ends when stdin closes.`,
		Example: "  stemma mcp --namespace alice",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := mcpapi.NewServer(a.namespace()).Run(cmd.Context(), &mcp.IOTransport{Reader: io.NopCloser(a.in), Writer: unclosed{a.out}})
			if cmd.Context().Err() != nil {
				return nil // A signal is how some hosts stop their servers.
			}
			return err
		},
	}
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
