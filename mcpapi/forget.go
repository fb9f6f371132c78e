package mcpapi

import (
	"context"
	"errors"
	"fmt"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
)

// maxPreviewed is how many texts a dry run shows.
const maxPreviewed = 20

type forgetArgs struct {
	ID               string `json:"id,omitempty" jsonschema:"The memory to forget. Give this, source_id, relation_id or a selector."`
	Cascade          *bool  `json:"cascade,omitempty" jsonschema:"Also forget all that was derived from it. Default: false with id, true with a selector. Always true with source_id."`
	SourceID         string `json:"source_id,omitempty" jsonschema:"The source to revoke: every memory that it stated goes, with all that was derived from those, and it can't write again unless you set replace."`
	KeepCorroborated bool   `json:"keep_corroborated,omitempty" jsonschema:"With source_id: keep the memories that other sources stated too."`
	Replace          bool   `json:"replace,omitempty" jsonschema:"With source_id: let the source write again afterwards, so that you can store its new version. It also lifts an earlier block."`
	RelationID       string `json:"relation_id,omitempty" jsonschema:"The relation to remove from the graph, by its id from relate or explore. No memory goes."`
	selectorArgs
	WithTurns *bool  `json:"with_turns,omitempty" jsonschema:"With a selector: also forget the turns that selected facts came from, and the replies to them. Default: true with a selector, else false."`
	DryRun    bool   `json:"dry_run,omitempty" jsonschema:"Only report what would go."`
	Expect    string `json:"expect,omitempty" jsonschema:"The plan of the dry run. If anything else would go, nothing does. A selector needs it."`
	Reason    string `json:"reason,omitempty" jsonschema:"Why, such as: the user asked. It is kept as sent, so never repeat what is to be forgotten."`
	zoned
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
	return newTool("forget", "Forget a memory, a source, a relation, a person or a topic", destroys,
		"Permanently forget one memory (id), everything that came from a source (source_id), one relation (relation_id), or a person or a topic "+
			"(a selector: the memories for which all the given selector arguments hold). It can't be undone: "+
			"call it with dry_run first, ask the user if more would go than they named, then repeat the call with the plan as expect. "+
			"For a fact that has only changed, use remember with supersedes. For a document that has changed, send source_id with replace, then store the new version.", forget)
}

func forget(ctx context.Context, ns *client.Namespace, a forgetArgs) (f forgotten, err error) {
	if err := a.check(); err != nil {
		return f, err
	}
	gone, err := a.run(ctx, ns)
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

func (a forgetArgs) run(ctx context.Context, ns *client.Namespace) (api.Forgotten, error) {
	terms := api.Terms{Reason: a.Reason, Expect: a.Expect}
	switch {
	case a.ID != "":
		return ns.Delete(ctx, a.ID, api.Deletion{Cascade: ptr.Or(a.Cascade, false), DryRun: a.DryRun, Terms: terms})
	case a.RelationID != "":
		return ns.On(terms).DeleteRelation(ctx, a.RelationID, a.DryRun)
	case a.SourceID != "":
		gone, err := ns.Revoke(ctx, a.SourceID, api.Revocation{KeepCorroborated: a.KeepCorroborated, DryRun: a.DryRun, Terms: terms})
		if err != nil || !a.Replace || a.DryRun {
			return gone, err
		}
		if _, err := ns.Restore(ctx, a.SourceID); err != nil {
			return gone, fmt.Errorf("the source is forgotten, but still blocked; call again without expect: %w", err)
		}
		return gone, nil
	}
	gone, err := ns.Forget(ctx, api.Forgetting{Select: a.selector(), Cascade: a.Cascade, WithTurns: a.WithTurns, DryRun: a.DryRun, Terms: terms})
	if a.Entity != nil {
		err = withNearNames(ctx, ns, err, "entity", *a.Entity)
	}
	return gone, err
}

// planned reports whether the call is a dry run, or is held to the plan of one.
func (a forgetArgs) planned() bool { return a.DryRun || a.Expect != "" }

// checkSent keeps a call such as {"source_id": "chat", "ids": []} from revoking
// the whole source unseen, when the agent meant a part of it and found none.
func (a forgetArgs) checkSent(sent members) error {
	if a.SourceID == "" || a.selects() || a.planned() {
		return nil
	}
	if name, found := chosenSelectorArgument(sent); found {
		return problem.Invalidf(name, "is empty, so all of the source would go; leave it out, or call with dry_run first and send its plan as expect")
	}
	return nil
}

// check refuses arguments that the chosen way of forgetting would ignore.
func (a forgetArgs) check() error {
	selects := a.selects()
	ways := 0
	for _, given := range []bool{a.ID != "", a.SourceID != "", a.RelationID != "", selects} {
		if given {
			ways++
		}
	}
	switch {
	case ways != 1:
		return errors.New("invalid: id, source_id, relation_id, a selector such as mentions or entity: give exactly one of them")
	case a.KeepCorroborated && a.SourceID == "":
		return errors.New("invalid: keep_corroborated: goes with source_id, not with id or a selector")
	case a.Replace && a.SourceID == "":
		return errors.New("invalid: replace: goes with source_id")
	case a.RelationID != "" && ptr.Or(a.Cascade, false):
		return errors.New("invalid: cascade: removing a relation takes no memory; send false")
	case ptr.Or(a.WithTurns, false) && !selects:
		return errors.New("invalid: with_turns: goes with a selector, such as ids; send false, or use one")
	case a.SourceID != "" && !ptr.Or(a.Cascade, true):
		return errors.New("invalid: cascade: revoking a source always takes what was derived from it; send true, or forget memories by id")
	case selects && !a.planned():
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
