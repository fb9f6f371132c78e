package mcpapi

import (
	"context"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

// recording is how search and get_context are asked to keep a recall.
type recording struct {
	Record    bool   `json:"record,omitempty" jsonschema:"Keep a record of which memories were returned, for list_recalls."`
	Reference string `json:"reference,omitempty" jsonschema:"A name for that record, such as the id of your answer. It implies record and is kept as sent, so put nothing personal in it."`
}

func (r recording) wanted() bool { return r.Record || r.Reference != "" }

type recallsArgs struct {
	ID        string `json:"id,omitempty" jsonschema:"Only the one with this recall_id. The other arguments are then ignored."`
	Reference string `json:"reference,omitempty" jsonschema:"Only those with this reference."`
	MemoryID  string `json:"memory_id,omitempty" jsonschema:"Only those that returned this memory."`
}

type recall struct {
	ID        string          `json:"id"`
	At        string          `json:"at"`
	Reference string          `json:"reference,omitempty"`
	Hits      []api.RecallHit `json:"hits" jsonschema:"Up to 50. One that has been forgotten since has no id."`
	MoreHits  int             `json:"more_hits,omitempty"`
}

type recalled struct {
	Recalls   []recall `json:"recalls" jsonschema:"Up to 10, newest first."`
	Truncated bool     `json:"truncated,omitempty" jsonschema:"There are older ones."`
}

func recallsTool() tool {
	return newTool("list_recalls", "List what was recalled", reads,
		"List the calls of search and get_context that were recorded, each with the ids of the memories that it returned. "+
			"Use it when asked what an earlier answer rested on, or which answers used a memory.", listRecalls)
}

func listRecalls(ctx context.Context, ns *client.Namespace, a recallsArgs) (recalled, error) {
	if a.ID != "" {
		r, err := ns.Recall(ctx, a.ID)
		return recalled{Recalls: []recall{compactRecall(r)}}, err
	}
	list := recalled{Recalls: []recall{}}
	for r, err := range ns.Recalls(ctx, api.RecallFilter{Reference: a.Reference, MemoryID: a.MemoryID}) {
		if err != nil {
			return list, err
		}
		if len(list.Recalls) == maxListed {
			list.Truncated = true
			break
		}
		list.Recalls = append(list.Recalls, compactRecall(r))
	}
	return list, nil
}

func compactRecall(r api.Recall) recall {
	hits, more := first(r.Hits, maxIDs)
	return recall{r.ID, r.At.Format(time.RFC3339), r.Reference, hits, more}
}
