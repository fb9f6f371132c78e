package mcpapi

import (
	"context"
	"errors"
	"reflect"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/lists"
)

// maxPreviewed is how many texts a dry run shows.
const maxPreviewed = 20

type forgetArgs struct {
	ID               string     `json:"id,omitempty" jsonschema:"The memory to forget. Give this, source_id or a selector."`
	Cascade          *bool      `json:"cascade,omitempty" jsonschema:"Also forget all that was derived from it. Default: false with id, true with a selector."`
	SourceID         string     `json:"source_id,omitempty" jsonschema:"The source to revoke: every memory that it stated goes, with all that was derived from those, and it can't write again."`
	KeepCorroborated bool       `json:"keep_corroborated,omitempty" jsonschema:"With source_id: keep the memories that other sources stated too."`
	Mentions         []string   `json:"mentions,omitempty" jsonschema:"Selector: memories with any of these strings, as whole words in any case. It goes by letters, not meaning, so list each form and synonym."`
	Entity           *string    `json:"entity,omitempty" jsonschema:"Selector: a person or thing as a name or name#type. The entity goes, with the memories that assert it or mention its name or an alias."`
	IDs              []string   `json:"ids,omitempty" jsonschema:"Selector: any of these memories, such as the hits of a search for a topic."`
	Tags             []string   `json:"tags,omitempty" jsonschema:"Selector: memories with all of these tags."`
	Filter           api.Object `json:"filter,omitempty" jsonschema:"Selector: conditions on the metadata, as in search."`
	ObservedAfter    *string    `json:"observed_after,omitempty" jsonschema:"Selector: RFC 3339 or a date, inclusive."`
	ObservedBefore   *string    `json:"observed_before,omitempty" jsonschema:"Selector: RFC 3339 or a date, exclusive."`
	WithTurns        *bool      `json:"with_turns,omitempty" jsonschema:"With a selector: also forget the turns that selected facts came from, and the replies to them. Default: true."`
	DryRun           bool       `json:"dry_run,omitempty" jsonschema:"Only report what would go."`
	Expect           string     `json:"expect,omitempty" jsonschema:"The plan of the dry run. If anything else would go, nothing does. A selector needs it."`
	Reason           string     `json:"reason,omitempty" jsonschema:"Why, such as: the user asked. It is kept as sent, so never repeat what is to be forgotten."`
}

func (a forgetArgs) selector() api.Selector {
	return api.Selector{
		Mentions: a.Mentions, Entity: a.Entity, IDs: a.IDs, Tags: a.Tags, Filter: a.Filter,
		ObservedAfter: a.ObservedAfter, ObservedBefore: a.ObservedBefore,
	}
}

type forgotten struct {
	DryRun   bool        `json:"dry_run" jsonschema:"If true, nothing has changed."`
	Receipt  string      `json:"receipt,omitempty" jsonschema:"The id of the receipt that the service keeps."`
	Plan     string      `json:"plan,omitempty" jsonschema:"Of a dry run: what to send as expect."`
	Counts   api.Counts  `json:"counts"`
	Deleted  []string    `json:"deleted" jsonschema:"Up to 50 ids; counts has the total."`
	Weakened []string    `json:"weakened,omitempty" jsonschema:"Up to 50 ids of memories that stay, without this source."`
	Preview  []previewed `json:"preview,omitempty" jsonschema:"Of a dry run: up to 20 of the memories that would go."`
}

type previewed struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

func forgetTool() tool {
	return newTool("forget", "Forget a memory, a source, a person or a topic", destroys,
		"Permanently forget one memory (id), everything that came from a source (source_id), or a person or a topic "+
			"(a selector: the memories for which all the given selector arguments hold). It can't be undone: "+
			"call it with dry_run first, ask the user if more would go than they named, then repeat the call with the plan as expect. "+
			"For a fact that has only changed, use remember with supersedes.", forget)
}

func forget(ctx context.Context, ns *client.Namespace, a forgetArgs) (f forgotten, err error) {
	if err := a.check(); err != nil {
		return f, err
	}
	var gone api.Forgotten
	terms := api.Terms{Reason: a.Reason, Expect: a.Expect}
	switch {
	case a.ID != "":
		gone, err = ns.Delete(ctx, a.ID, api.Deletion{Cascade: a.Cascade != nil && *a.Cascade, DryRun: a.DryRun, Terms: terms})
	case a.SourceID != "":
		gone, err = ns.Revoke(ctx, a.SourceID, api.Revocation{KeepCorroborated: a.KeepCorroborated, DryRun: a.DryRun, Terms: terms})
	default:
		gone, err = ns.Forget(ctx, api.Forgetting{Select: a.selector(), Cascade: a.Cascade, WithTurns: a.WithTurns, DryRun: a.DryRun, Terms: terms})
	}
	if err != nil {
		return f, err
	}
	f = forgotten{DryRun: gone.DryRun, Plan: gone.Plan, Counts: gone.Counts}
	f.Deleted, _ = first(gone.Deleted, maxIDs)
	f.Weakened, _ = first(gone.Weakened, maxIDs)
	if gone.DryRun {
		f.Preview, err = preview(ctx, ns, lists.First(gone.Deleted, maxPreviewed))
	} else {
		f.Receipt = gone.ID
	}
	return f, err
}

// check refuses arguments that the chosen way of forgetting would ignore.
func (a forgetArgs) check() error {
	selects := !reflect.ValueOf(a.selector()).IsZero()
	ways := 0
	for _, given := range []bool{a.ID != "", a.SourceID != "", selects} {
		if given {
			ways++
		}
	}
	switch {
	case ways != 1:
		return errors.New("invalid: id, source_id, a selector such as mentions or entity: give exactly one of them")
	case a.KeepCorroborated && a.SourceID == "":
		return errors.New("invalid: keep_corroborated: goes with source_id, not with id or a selector")
	case a.WithTurns != nil && !selects:
		return errors.New("invalid: with_turns: goes with a selector, such as ids")
	case a.SourceID != "" && a.Cascade != nil && !*a.Cascade:
		return errors.New("invalid: cascade: revoking a source always takes what was derived from it; leave cascade out, or forget memories by id")
	case selects && !a.DryRun && a.Expect == "":
		return errors.New("invalid: expect: a selector needs it; call with dry_run first, check what would go, and send its plan as expect")
	}
	return nil
}

// preview leaves out the memories that were forgotten since they were listed.
func preview(ctx context.Context, ns *client.Namespace, ids []string) (texts []previewed, err error) {
	for _, id := range ids {
		if m, err := ns.Memory(ctx, id); err == nil {
			texts = append(texts, previewed{m.ID, clip(m.Text, maxExcerpt)})
		} else if client.Code(err) != "not_found" {
			return nil, err
		}
	}
	return texts, nil
}
