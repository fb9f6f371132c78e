// Command stemma is the command line of a Stemma service.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	ctx, restoreSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, restoreSignals) // A second signal ends the process at once.
	a := &app{in: os.Stdin, out: os.Stdout, errOut: os.Stderr, interactive: isTerminal(os.Stdin) && isTerminal(os.Stderr)}
	os.Exit(a.run(ctx, os.Args[1:]))
}
