package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/cmd/stemma/internal/importer"
	"github.com/stemma-memory/stemma/internal/lists"
)

// transcriptFlags adds what `conversation append` and `import` share.
func transcriptFlags(cmd *cobra.Command, user, extract **string, metadata *api.Object) {
	optionalFlag(cmd, user, "user", `who "I" is in a conversation (default user)`)
	choiceFlag(cmd, "extract", "how facts are found in a conversation", []string{"auto", "rules", "llm", "none"}, func(s string) { *extract = &s })
	objectFlag(cmd, metadata, "metadata", "a JSON object for a conversation's turns and facts; its user_id keeps people apart")
}

func (a *app) appendCommand() *cobra.Command {
	var (
		given   api.Transcript
		message api.Message
		file    string
		offset  int
	)
	cmd := &cobra.Command{
		Use:   "append ID [TEXT...]",
		Short: "Add messages to a conversation, and learn facts from them",
		Long: "Add one message, or with --file those of a JSON file: an array, lines, or {\"messages\": [...]}.\n" +
			"The text or file - stands for standard input. With ids or --offset, sending messages again doubles nothing.",
		Example: `  stemma conversation append chat-1 "I moved to Lisbon" --user Emma` + "\n" +
			`  stemma conversation append chat-1 --file transcript.json --offset 0`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var t api.Transcript
			switch {
			case (file == "") == (len(args) == 1):
				return fail(exitUsage, "give the conversation's id, and then either a text or --file")
			case file != "":
				t, err = a.readTranscript(file)
			default:
				t, err = a.oneMessage(message, args[1:])
			}
			if err != nil {
				return err
			}
			t.User, t.Extract, t.TimeZone = cmp.Or(given.User, t.User), cmp.Or(given.Extract, t.Extract), cmp.Or(given.TimeZone, t.TimeZone)
			t.Offset, t.Wait = cmp.Or(ifGiven(cmd, "offset", offset), t.Offset), given.Wait || t.Wait
			if given.Metadata != nil {
				t.Metadata = given.Metadata
			}
			appended, err := a.appendAll(cmd.Context(), args[0], t)
			if err != nil {
				return err
			}
			return a.present(appended, func() error { return a.writeAppended(args[0], appended) })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&file, "file", "", "messages as OpenAI's or Anthropic's API writes them")
	choiceFlag(cmd, "role", "who says the text, by default the first", []string{"user", "assistant", "tool", "system"}, func(s string) { message.Role = s })
	optionalFlag(cmd, &message.ID, "id", "the message's id; one that the conversation has seen is skipped")
	optionalFlag(cmd, &message.At, "at", "when it was said: a date or RFC 3339 (default now)")
	flags.IntVar(&offset, "offset", 0, "the position of the first message, from 0; those whose position is taken are skipped")
	transcriptFlags(cmd, &given.User, &given.Extract, &given.Metadata)
	optionalFlag(cmd, &given.TimeZone, "time-zone", "for dates in the messages, such as Asia/Shanghai (default: the service's)")
	flags.BoolVar(&given.Wait, "wait", false, "wait for the language model's facts")
	for _, ofOneMessage := range []string{"role", "id", "at"} {
		cmd.MarkFlagsMutuallyExclusive("file", ofOneMessage)
	}
	return cmd
}

func (a *app) oneMessage(m api.Message, args []string) (t api.Transcript, err error) {
	said, err := a.textOf(args)
	if err != nil {
		return t, err
	}
	trimmed := strings.TrimSpace(said)
	if trimmed == "" {
		return t, fail(exitUsage, "the text is empty")
	}
	var first json.RawMessage
	if m.Role == "" && json.NewDecoder(strings.NewReader(trimmed)).Decode(&first) == nil && strings.Contains(string(first), `"role"`) {
		return t, fail(exitUsage, "the text looks like messages in JSON; read those with --file, or give --role to store it as one message")
	}
	m.Role, m.Content = cmp.Or(m.Role, "user"), api.Text(said)
	return api.Transcript{Messages: []api.Message{m}}, nil
}

func (a *app) readTranscript(path string) (t api.Transcript, err error) {
	r, label := a.in, "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return t, fail(exitUsage, "%w", err)
		}
		defer file.Close()
		r, label = file, path
	}
	t, warnings, err := importer.ReadTranscript(r)
	if err != nil {
		return t, fail(exitUsage, "nothing was appended from %s: %w", label, err)
	}
	a.printWarnings(warnings)
	return t, nil
}

// appendAll uses as many requests as the messages need, and adds up the replies.
func (a *app) appendAll(ctx context.Context, id string, t api.Transcript) (api.Appended, error) {
	all := api.Appended{Turns: []string{}, Facts: []api.Memory{}}
	factIndex, sent := map[string]int{}, 0
	for _, messages := range importer.Split(t.Messages) {
		request := t
		request.Messages = messages
		if t.Offset != nil {
			request.Offset = new(*t.Offset + sent)
		}
		reply, err := a.namespace().Append(ctx, id, request)
		if err != nil && sent > 0 {
			return all, fmt.Errorf("the first %d messages are in, and of those after them: %w", sent, err)
		} else if err != nil {
			return all, err
		}
		sent += len(messages)
		all.Turns, all.Skipped = append(all.Turns, reply.Turns...), all.Skipped+reply.Skipped
		all.Pending, all.Truncated = reply.Pending, all.Truncated || reply.Truncated
		for _, fact := range reply.Facts {
			if i, seen := factIndex[fact.ID]; seen {
				all.Facts[i] = fact
				continue
			}
			factIndex[fact.ID] = len(all.Facts)
			all.Facts = append(all.Facts, fact)
		}
	}
	return all, nil
}

func (a *app) writeAppended(id string, r api.Appended) error {
	summary := fmt.Sprintf("Added %s to %s", counted(len(r.Turns), "turn", "turns"), safe(id))
	if r.Skipped > 0 {
		summary += ", and skipped " + counted(r.Skipped, "message", "messages") + " that it had seen"
	}
	fmt.Fprintf(a.out, "%s%s.\n", summary, backlog(r.Pending, 0))
	if r.Truncated {
		fmt.Fprintln(a.errOut, "There are more facts; `stemma conversation show` lists them all.")
	}
	return writeTable(a.out, "  ", lists.Map(r.Facts, factRow))
}
