package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

func init() { commands = append(commands, (*app).rememberCommand) }

func (a *app) rememberCommand() *cobra.Command {
	var (
		s                 api.Statement
		explicit, durable bool
		confidence        float64
		version           int
	)
	cmd := &cobra.Command{
		Use:     "remember TEXT...",
		Short:   "Create, corroborate or edit a memory",
		Long:    "Create a memory. The same text from another source corroborates it, and another text under its --id edits it.\nThe text - stands for standard input.",
		Example: `  stemma remember "Prefers window seats" --source chat-456 --explicit --claim ada/seat=window`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if s.Text, err = a.textOf(args); err != nil {
				return err
			}
			s.IsExplicit, s.Confidence = ifGiven(cmd, "explicit", explicit), ifGiven(cmd, "confidence", confidence)
			s.ExpectedVersion, s.Durable = ifGiven(cmd, "expected-version", version), ifGiven(cmd, "durable", durable)
			m, err := a.namespace().Remember(cmd.Context(), s)
			if err != nil {
				return err
			}
			p := m.Provenance
			return a.say(m, "Remembered %s: version %d, confidence %.2f, %s, %s",
				m.ID, p.Version, p.Confidence, counted(max(p.SourceCount, len(p.Sources)), "source", "sources"), standing(m))
		},
	}
	flags := cmd.Flags()
	optionalFlag(cmd, &s.ID, "id", "the memory to create, corroborate or edit")
	optionalFlag(cmd, &s.SourceID, "source", "the conversation, document or tool that it came from")
	choiceFlag(cmd, "type", "the kind of source", sourceTypeNames, func(t string) { s.SourceType = &t })
	flags.BoolVar(&explicit, "explicit", false, "the user asked for it to be remembered")
	flags.Float64Var(&confidence, "confidence", 0, "from 0 to 1; replaces the base confidence of the source type")
	optionalFlag(cmd, &s.ObservedAt, "observed-at", "when it was learnt: a date or RFC 3339 (default now)")
	flags.BoolVar(&durable, "durable", false, "it does not fade, and is never pruned")
	optionalFlag(cmd, &s.ExpiresAt, "expires-at", "when it stops holding: a date, RFC 3339 or never")
	flags.StringArrayVar(&s.Tags, "tag", nil, "a tag; repeatable")
	objectFlag(cmd, &s.Metadata, "metadata", "a JSON object")
	flags.StringArrayVar(&s.DerivedFrom, "derived-from", nil, "the id of a memory that it follows from; repeatable")
	flags.StringArrayVar(&s.Supersedes, "supersedes", nil, "the id of a memory that it replaces; repeatable")
	flags.Var(flagValue{"key=value", func(claim string) error {
		key, value, found := strings.Cut(claim, "=")
		if !found {
			return errors.New("write it like ada/seat=window")
		}
		s.Claim = &api.Claim{Key: key, Value: value}
		return nil
	}}, "claim", "memories that give one key different values conflict")
	flags.BoolVar(&s.Extract, "extract", false, "also assert the entities and relations in the text")
	flags.IntVar(&version, "expected-version", 0, "refuse unless the memory is at this version; 0 if it must not exist")
	return cmd
}

// standing is a memory's status, and whether it has expired or is stale.
func standing(m api.Memory) string {
	if m.Expired && m.Status == "current" {
		m.Status = "expired"
	}
	if m.Stale {
		return m.Status + " (stale)"
	}
	return m.Status
}
