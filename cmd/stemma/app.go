package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/version"
)

// commands holds a constructor for each command. A file adds its own in init.
var commands []func(*app) *cobra.Command

// app holds the global flags and the streams of one invocation.
type app struct {
	// url is empty unless the user named a service.
	url           string
	apiKey        string
	namespaceName string
	json          bool

	in          io.Reader
	out, errOut io.Writer
	// interactive says that someone can see a question and answer it.
	interactive bool
}

func (a *app) client() *client.Client {
	return &client.Client{URL: cmp.Or(a.url, client.DefaultURL), APIKey: a.apiKey}
}

func (a *app) namespace() *client.Namespace { return a.client().Namespace(a.namespaceName) }

// run executes a command line, reports its error and returns the exit code.
func (a *app) run(ctx context.Context, args []string) int {
	root, understood := a.root(), false
	root.SetArgs(append([]string{}, args...))
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmp.Or(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups(), a.configure())
		understood = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		err = fail(exitInterrupted, "interrupted")
	case !understood:
		err = fail(exitUsage, "%s; see `%s --help`", strings.Join(strings.Fields(err.Error()), " "), cmd.CommandPath())
	}
	return a.report(err)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "stemma",
		Short:         "Memory for AI agents that knows where it came from, and can forget it",
		Version:       version.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("stemma {{.Version}}\n")
	root.SetIn(a.in)
	root.SetOut(a.out)
	root.SetErr(a.errOut)
	flags := root.PersistentFlags()
	flags.StringVar(&a.url, "url", "", "the service (STEMMA_URL, else "+client.DefaultURL+")")
	flags.StringVar(&a.apiKey, "api-key", "", "the key; prefer STEMMA_API_KEY, which process lists don't show")
	flags.StringVarP(&a.namespaceName, "namespace", "n", cmp.Or(os.Getenv("STEMMA_NAMESPACE"), "default"), "the tenant (STEMMA_NAMESPACE)")
	flags.BoolVar(&a.json, "json", false, "print JSON")
	for _, command := range commands {
		root.AddCommand(command(a))
	}
	return root
}

// configure reads the variables that may hold secrets, which as flag defaults would show in the help.
func (a *app) configure() error {
	a.url = cmp.Or(a.url, os.Getenv("STEMMA_URL"))
	a.apiKey = strings.TrimSpace(cmp.Or(a.apiKey, os.Getenv("STEMMA_API_KEY")))
	if u, err := url.Parse(a.client().URL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return fmt.Errorf("--url or STEMMA_URL: write it like %s", client.DefaultURL)
	}
	if a.namespaceName == "" {
		return errors.New("--namespace: must not be empty")
	}
	return nil
}
