// Command api is the Stemma service. It takes its settings from STEMMA_
// variables, which -help lists.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/kelseyhightower/envconfig"

	"github.com/stemma-memory/stemma/httpapi"
	"github.com/stemma-memory/stemma/internal/access"
	"github.com/stemma-memory/stemma/internal/version"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/metrics"
	"github.com/stemma-memory/stemma/service"
)

const shutdownTimeout = 25 * time.Second

func main() {
	showVersion := flag.Bool("version", false, "print the version and exit")
	healthcheck := flag.Bool("healthcheck", false, "ask the running service whether it is ready, and exit with 0 if it is")
	flag.Usage = usage
	flag.Parse()

	s, unknown, err := readSettings()
	switch {
	case *showVersion:
		fmt.Println("stemma-api", version.Version)
		return
	case flag.NArg() > 0:
		err = errors.New("this program takes no arguments; -help lists its settings")
	case err != nil:
	case *healthcheck:
		err = checkHealth(s.Addr)
	default:
		err = run(s, unknown)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "stemma:", err)
		os.Exit(1)
	}
}

func usage() {
	out := flag.CommandLine.Output()
	fmt.Fprint(out, "The Stemma service.\n\nFlags:\n")
	flag.PrintDefaults()
	fmt.Fprint(out, "\nSettings, from the environment:\n")
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_ = envconfig.Usagef("", &settings{}, table, "{{range .}}  {{usage_key .}}\t{{usage_default .}}\t{{usage_description .}}\n{{end}}")
	table.Flush()
}

func run(s settings, unknown []string) error {
	log := s.logger()
	slog.SetDefault(log) // The embedded stores report a migration there.
	if os.Getenv("GOGC") == "" {
		// Most of the heap is vectors and weights, which stay, and are cheap to
		// mark. The usual setting would let garbage grow to as much again.
		debug.SetGCPercent(25)
	}
	keys, err := access.ParseKeys(s.APIKeys)
	if err != nil {
		return fmt.Errorf("STEMMA_API_KEYS: %w", err)
	}
	addr, err := listenAddr(s.Addr, keys)
	if err != nil {
		return err
	}
	rules, err := s.rules()
	if err != nil {
		return err
	}
	vocabulary, err := s.facts()
	if err != nil {
		return err
	}
	model, err := s.newExtractor(vocabulary)
	if err != nil {
		return err
	}
	zone, err := s.zone()
	if err != nil {
		return err
	}
	reranker, err := s.newReranker(log)
	if err != nil {
		return err
	}
	graph, err := s.openGraph()
	if err != nil {
		return err
	}
	defer graph.Close()
	index, err := s.openIndex()
	if err != nil {
		return err
	}
	defer index.Close()
	listener, err := net.ListenTCP("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with STEMMA_ADDR", err)
	}

	log.Info("starting Stemma", "graph", graph.Name(), "vectors", index.Name(), "embedder", s.Embedder, "reranker", s.Reranker,
		"addr", listener.Addr().String(), "data_dir", s.DataDir, "version", version.Version)
	for _, name := range unknown {
		log.Warn("ignoring an unknown setting; check its spelling against -help", "name", name)
	}

	measured := metrics.New()
	svc := service.New(service.Config{
		Graph: graph, Index: index, Embedder: measured.Time(s.newEmbedder(log)), EmbedderKind: s.Embedder, Reranker: reranker,
		Policy: s.policy(), DefaultSourceType: memory.SourceType(s.DefaultSourceType),
		PruneInterval: time.Duration(s.PruneInterval), Rules: rules, TimeZone: zone, Logger: log,
		Facts: vocabulary, Extractor: measured.TimeExtractor(model), ExtractorWorkers: s.LLMWorkers,
		JournalFile: s.JournalFile, RecallRetention: time.Duration(s.RecallRetention),
	})
	return serve(listener, svc, httpapi.New(httpapi.Config{Service: svc, Logger: log, Keys: keys, Metrics: measured, MCPNamespace: s.MCPNamespace}), log)
}

// listenAddr refuses an address that would let other machines in without a key.
func listenAddr(setting string, keys access.Keys) (*net.TCPAddr, error) {
	addr, err := net.ResolveTCPAddr("tcp", setting)
	if err != nil {
		return nil, fmt.Errorf("STEMMA_ADDR: %w; write it like 127.0.0.1:8080", err)
	}
	if !keys.Any() && !addr.IP.IsLoopback() {
		return nil, fmt.Errorf("STEMMA_ADDR: %s reaches beyond loopback, and there are no keys; set STEMMA_API_KEYS, or listen on 127.0.0.1", setting)
	}
	return addr, nil
}

// serve stops in order: first the requests end, then the background work that they rely on.
func serve(listener net.Listener, svc *service.Service, handler http.Handler, log *slog.Logger) error {
	signalled, restoreSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer restoreSignals()

	// Each route bounds its own reading and work, since an import or a cascade may rightly take long.
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	background, stopBackground := context.WithCancel(context.Background())
	ended := make(chan struct{})
	var runErr, serveErr error
	go func() { runErr = svc.Run(background); close(ended) }()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()

	select {
	case <-signalled.Done():
		restoreSignals() // A second signal ends the process at once.
		log.Info("shutting down")
	case <-ended:
	case serveErr = <-failed:
	}
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		log.Warn("some requests did not end in time; what they left is finished at the next start")
		server.Close()
	}
	stopBackground()
	<-ended
	return errors.Join(runErr, serveErr)
}

func checkHealth(addr string) error {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return err
	}
	if ip := net.ParseIP(host); host == "" || ip.IsUnspecified() {
		host = "127.0.0.1"
	}
	client := http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{}}
	response, err := client.Get("http://" + net.JoinHostPort(host, port) + "/readyz")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("/readyz answered %s", response.Status)
	}
	return nil
}
