package main

import (
	"errors"
	"reflect"

	"github.com/spf13/cobra"

	"github.com/stemma-memory/stemma/api"
)

// selection holds the flags that find and forget share.
type selection struct {
	api.Selector
	// namespaces is a glob, or nil for the command's namespace.
	namespaces *string
}

func (s *selection) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&s.Mentions, "mentions", nil, "any of these strings, as whole words in any case; repeatable")
	optionalFlag(cmd, &s.Entity, "entity", "what asserts this entity, or mentions its name or an alias")
	flags.StringArrayVar(&s.IDs, "id", nil, "any of these memories; repeatable")
	flags.StringArrayVar(&s.SourceIDs, "source", nil, "any of these sources; repeatable")
	flags.StringArrayVar(&s.Tags, "tag", nil, "all of these tags; repeatable")
	kindFlag(cmd, &s.Kinds)
	objectFlag(cmd, &s.Filter, "filter", filterUsage)
	optionalFlag(cmd, &s.ObservedAfter, "after", "observed at or after this date or time")
	optionalFlag(cmd, &s.ObservedBefore, "before", "observed before this date or time")
	optionalFlag(cmd, &s.namespaces, "namespaces", "in each namespace that fits this glob, such as 'shop-*', and that the key covers")
}

// selects says whether any flag of the selector was given.
func (s *selection) selects() bool { return !reflect.ValueOf(s.Selector).IsZero() }

func (s *selection) check(cmd *cobra.Command) error {
	if s.namespaces != nil && cmd.Flags().Changed("namespace") {
		return errors.New("give --namespace or --namespaces, not both")
	}
	return nil
}
