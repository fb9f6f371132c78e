package mcpapi

import (
	"context"
	"errors"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

type forgetArgs struct {
	ID               string `json:"id,omitempty" jsonschema:"The memory to forget. Give this or source_id."`
	Cascade          *bool  `json:"cascade,omitempty" jsonschema:"With id: also forget all that was derived from it."`
	SourceID         string `json:"source_id,omitempty" jsonschema:"The source to revoke: every memory that it stated goes, with all that was derived from those, and it can't write again."`
	KeepCorroborated bool   `json:"keep_corroborated,omitempty" jsonschema:"With source_id: keep the memories that other sources stated too."`
	DryRun           bool   `json:"dry_run,omitempty" jsonschema:"Only report what would go."`
}

type forgotten struct {
	DryRun   bool       `json:"dry_run" jsonschema:"If true, nothing has changed."`
	Receipt  string     `json:"receipt,omitempty" jsonschema:"The id of the receipt that the service keeps."`
	Counts   api.Counts `json:"counts"`
	Deleted  []string   `json:"deleted" jsonschema:"Up to 50 ids; counts has the total."`
	Weakened []string   `json:"weakened,omitempty" jsonschema:"Up to 50 ids of memories that stay, without this source."`
}

func forgetTool() tool {
	return newTool("forget", "Forget a memory or a source", destroys,
		"Permanently forget one memory (id), or everything that came from a source (source_id). It can't be undone: "+
			"call it with dry_run first, and ask the user if more would go than they named. "+
			"For a fact that has only changed, use remember with supersedes.", forget)
}

func forget(ctx context.Context, ns *client.Namespace, a forgetArgs) (f forgotten, err error) {
	var gone api.Forgotten
	switch {
	case (a.ID == "") == (a.SourceID == ""):
		err = errors.New("invalid: id, source_id: give exactly one of them")
	case a.ID != "" && a.KeepCorroborated:
		err = errors.New("invalid: keep_corroborated: goes with source_id, not with id")
	case a.ID != "":
		gone, err = ns.Delete(ctx, a.ID, api.Deletion{Cascade: a.Cascade != nil && *a.Cascade, DryRun: a.DryRun})
	case a.Cascade != nil && !*a.Cascade:
		err = errors.New("invalid: cascade: revoking a source always takes what was derived from it; leave cascade out, or forget memories by id")
	default:
		gone, err = ns.Revoke(ctx, a.SourceID, api.Revocation{KeepCorroborated: a.KeepCorroborated, DryRun: a.DryRun})
	}
	if err != nil {
		return f, err
	}
	f = forgotten{DryRun: gone.DryRun, Counts: gone.Counts}
	f.Deleted, _ = first(gone.Deleted, maxIDs)
	f.Weakened, _ = first(gone.Weakened, maxIDs)
	if !gone.DryRun {
		f.Receipt = gone.ID
	}
	return f, nil
}
