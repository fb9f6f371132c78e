package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/text"
)

func init() { commands = append(commands, (*app).conversationCommand) }

var conversationLayout = layout[api.Conversation]{
	header: []string{"CONVERSATION", "MESSAGES", "MEMORIES", "PENDING", "FAILED"},
	row: func(c api.Conversation) []string {
		return append([]string{c.ID}, lists.Map([]int{c.Messages, c.Memories, c.Pending, c.Failed}, strconv.Itoa)...)
	},
	none: "No conversations.",
}

func (a *app) conversationCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "conversation", Aliases: []string{"conversations", "chat"}, Short: "Append to, list and show conversations", Args: cobra.NoArgs,
		Long: "A conversation's id is a source, so `stemma revoke ID` forgets its turns and all that was learnt from them.",
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	list := conversationLayout.command(a, "list", "List conversations", func(ctx context.Context) iter.Seq2[api.Conversation, error] {
		return a.namespace().Conversations(ctx)
	})
	cmd.AddCommand(a.appendCommand(), list, a.conversationShowCommand(), a.conversationRetryCommand())
	return cmd
}

func (a *app) conversationShowCommand() *cobra.Command {
	var limit uint
	cmd := &cobra.Command{
		Use: "show ID", Short: "Show a conversation's turns, its facts, and any extraction that failed", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := a.readConversation(cmd.Context(), args[0], int(limit))
			if err != nil {
				return err
			}
			err = a.present(c, func() error { return a.writeConversation(c) })
			if c.NextCursor != "" {
				fmt.Fprintf(a.errOut, "These are the first %d turns and facts; --limit 0 shows all.\n", limit)
			}
			return err
		},
	}
	limitFlag(cmd, &limit)
	return cmd
}

// readConversation joins pages up to limit memories, or all for 0.
func (a *app) readConversation(ctx context.Context, id string, limit int) (whole api.ConversationPage, err error) {
	turns, facts := []api.Memory{}, []api.Memory{}
	for {
		paging := api.Paging{Limit: text.MaxItems, Cursor: whole.NextCursor}
		if limit > 0 {
			paging.Limit = min(paging.Limit, limit-len(turns)-len(facts))
		}
		if whole, err = a.namespace().Conversation(ctx, id, paging); err != nil {
			return whole, err
		}
		turns, facts = append(turns, whole.Turns...), append(facts, whole.Facts...)
		if whole.NextCursor == "" || limit > 0 && len(turns)+len(facts) >= limit {
			whole.Turns, whole.Facts = turns, facts
			return whole, nil
		}
	}
}

func (a *app) writeConversation(c api.ConversationPage) error {
	fmt.Fprintf(a.out, "%s: %s, %s%s\n", safe(c.ID), counted(c.Messages, "message", "messages"), memoryCount(c.Memories), backlog(c.Pending, c.Failed))
	return cmp.Or(
		a.section("Turns", lists.Map(c.Turns, func(m api.Memory) []string {
			return []string{m.ID, toMinute(m.Provenance.ObservedAt), clip(m.Speaker, 24), m.Text}
		})),
		a.section("Facts", lists.Map(c.Facts, factRow)),
		a.section("Failed extraction", lists.Map(c.Failures, func(f api.Failure) []string {
			state := "will be tried again"
			if f.GivenUp {
				state = "given up"
			}
			return []string{f.MemoryID, counted(f.Attempts, "attempt", "attempts"), state, f.Error}
		})),
	)
}

func factRow(m api.Memory) []string {
	return []string{m.ID, twoPlaces(m.Provenance.Confidence), standing(m), m.Text}
}

// backlog ends a sentence with the language model's unfinished work, if there is any.
func backlog(pending, failed int) (clause string) {
	if pending > 0 {
		clause += "; the language model has yet to read " + counted(pending, "turn", "turns")
	}
	if failed > 0 {
		clause += "; extraction failed for " + counted(failed, "turn", "turns") + ", which `stemma conversation retry` tries again"
	}
	return clause
}

func (a *app) conversationRetryCommand() *cobra.Command {
	return &cobra.Command{
		Use: "retry ID", Aliases: []string{"extract"}, Short: "Have the language model read again the turns on which it failed", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := a.namespace().RetryExtraction(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return a.say(c, "The language model has %s of %s to read.", counted(c.Pending, "turn", "turns"), c.ID)
		},
	}
}
