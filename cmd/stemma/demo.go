package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/cmd/stemma/internal/standalone"
	"github.com/stemma-memory/stemma/embedder"
	"github.com/stemma-memory/stemma/embedder/local"
	"github.com/stemma-memory/stemma/reranker/setup"
)

func init() { commands = append(commands, (*app).demoCommand) }

// modelPatience is how long the demo waits for the model before it does without.
const modelPatience = 30 * time.Second

// scene is a part of the demo: what it shows, and the commands that show it.
type scene struct {
	title string
	lines [][]string
}

// homeFact stands in the story for the id of the fact about Emma's home, which the service chooses.
const homeFact = "<home>"

func demoStory() []scene {
	say := func(chat, words string, flags ...string) []string {
		return append([]string{"conversation", "append", chat, words, "--user", "Emma", "--extract", "rules"}, flags...)
	}
	monthsAgo := func(n int) string { return time.Now().AddDate(0, -n, 0).Format(time.DateOnly) }
	ask := []string{"context", "Where does Emma live?", "--subject", "Emma"}
	return []scene{
		{"Send a chat. Stemma keeps the turns, and learns facts from them.", [][]string{
			say("chat-1", "I live in Berlin. I'm allergic to peanuts.", "--at", monthsAgo(6)),
			say("chat-2", "I moved to Lisbon last week."),
		}},
		{"Get context for the next prompt. The later home has replaced the earlier.", [][]string{ask}},
		{"Ask why. A fact shows the words that it rests on.", [][]string{{"why", homeFact}}},
		{"Revoke the second chat. Its turns go, with all that was learnt from them.", [][]string{
			{"revoke", "chat-2", "--dry-run"},
			{"revoke", "chat-2", "--yes"},
			ask,
		}},
	}
}

// fillIn replaces homeFact in a line of the story.
func (a *app) fillIn(ctx context.Context, line []string) error {
	i := slices.Index(line, homeFact)
	if i < 0 {
		return nil
	}
	for fact, err := range a.namespace().Memories(ctx, api.MemoryFilter{SourceID: "chat-2", Kinds: "fact"}) {
		line[i] = fact.ID
		return err
	}
	return errors.New("the service learnt no fact from the demo's chat; check its rules")
}

// demoStep is a command of the demo with its reply, for --json.
type demoStep struct {
	Command []string        `json:"command"`
	Output  json.RawMessage `json:"output"`
}

func (a *app) demoCommand() *cobra.Command {
	var alone bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "See it work: send a chat, get context, ask why, revoke the chat",
		Long: "Run a short story in a new namespace, and clean it up.\n" +
			"If no service is named and none answers at the default URL, the demo runs its own on a temporary folder.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			if alone || a.url == "" && !answers(ctx, a.client()) {
				fmt.Fprintln(a.errOut, "Starting a temporary service, which leaves no data behind.")
				return a.playStandaloneDemo(ctx)
			}
			return a.playDemo(ctx)
		},
	}
	cmd.Flags().BoolVar(&alone, "standalone", false, "run a temporary service even if another answers")
	return cmd
}

func (a *app) playStandaloneDemo(ctx context.Context) error {
	zone, err := timeZone("")
	if err != nil {
		return err
	}
	reranker, err := setup.Settings{
		Kind: os.Getenv("STEMMA_RERANKER"), Model: os.Getenv("STEMMA_RERANKER_MODEL"),
		URL: os.Getenv("STEMMA_RERANKER_URL"), APIKey: os.Getenv("STEMMA_RERANKER_API_KEY"),
	}.New(slog.New(slog.DiscardHandler))
	if err != nil {
		return fail(exitUsage, "%w", err)
	}
	server, err := standalone.Start(ctx, standalone.Options{Embedder: a.demoModel(ctx), Reranker: reranker, TimeZone: zone})
	if err != nil {
		return err
	}
	a.url = server.URL
	err = a.playDemo(ctx)
	return errors.Join(err, server.Close())
}

// demoModel returns the local model, or nil for keywords alone.
func (a *app) demoModel(ctx context.Context) embedder.Embedder {
	if os.Getenv("STEMMA_EMBEDDER") == "none" {
		return nil
	}
	fmt.Fprintln(a.errOut, "Loading the embedding model, a download of 220 MB unless it is cached. STEMMA_EMBEDDER=none skips it.")
	ctx, cancel := context.WithTimeout(ctx, modelPatience)
	defer cancel()
	model := local.New(local.Options{Logger: slog.New(slog.DiscardHandler)})
	if err := model.Load(ctx); err != nil {
		fmt.Fprintf(a.errOut, "Going on with keywords alone: %s\n", safe(err.Error()))
		return nil
	}
	return model
}

// answers says whether a Stemma service is there. Other programs use the default port too.
func answers(ctx context.Context, c *client.Client) bool {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	r, err := c.Ready(ctx)
	return err == nil && r.Graph != ""
}

func (a *app) playDemo(ctx context.Context) (err error) {
	a.namespaceName += "-demo-" + strings.ToLower(rand.Text()[:8])
	if _, err := a.namespace().Stats(ctx); err != nil {
		return err
	}
	fmt.Fprintf(a.errOut, "Working in the namespace %s.\n", safe(a.namespaceName))
	defer func() { err = errors.Join(err, a.clearDemo(ctx)) }()

	var steps []demoStep
	for i, scene := range demoStory() {
		a.narrate("\n━━ %d. %s\n", i+1, scene.title)
		for _, line := range scene.lines {
			if err := a.fillIn(ctx, line); err != nil {
				return err
			}
			a.narrate("\n$ stemma %s\n", shellWords(line))
			var reply bytes.Buffer
			actor := &app{in: a.in, out: a.out, errOut: a.errOut}
			if a.json {
				actor.out = &reply
			}
			root := actor.root()
			root.SetArgs(slices.Concat(line, []string{"--url", a.url, "--api-key", a.apiKey, "--namespace", a.namespaceName, "--json=" + strconv.FormatBool(a.json)}))
			if err := root.ExecuteContext(ctx); err != nil {
				return err
			}
			steps = append(steps, demoStep{line, reply.Bytes()})
		}
	}
	a.narrate("\n")
	return a.say(steps, "Lisbon went with its chat, so Berlin holds again. `stemma --help` lists the commands.")
}

func (a *app) narrate(format string, args ...any) {
	if !a.json {
		fmt.Fprintf(a.out, format, args...)
	}
}

func shellWords(words []string) string {
	words = slices.Clone(words)
	for i, word := range words {
		if strings.Contains(word, " ") {
			words[i] = strconv.Quote(word)
		}
	}
	return strings.Join(words, " ")
}

// clearDemo also runs after an interruption. A key that may not erase the namespace empties it.
func (a *app) clearDemo(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 15*time.Second)
	defer cancel()
	ns := a.namespace()
	if _, err := ns.Erase(ctx, false); client.Code(err) != "forbidden" {
		return err
	}
	sources, _, err := gather(ns.Sources(ctx), 0)
	for _, source := range sources {
		_, revokeErr := ns.Revoke(ctx, source.ID, api.Revocation{})
		_, restoreErr := ns.Restore(ctx, source.ID)
		err = cmp.Or(err, revokeErr, restoreErr)
	}
	return err
}
