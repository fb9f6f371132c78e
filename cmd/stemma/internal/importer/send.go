package importer

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"regexp"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
)

// Result says what became of a file.
type Result struct {
	api.ImportReport
	// Pending counts the turns that the language model has yet to read.
	Pending int `json:"pending,omitempty"`
	// Refusals name the first conversations that the service refused, wholly or in part. Refused counts them all.
	Refusals []Refusal `json:"refusals,omitempty"`
	Refused  int       `json:"refused,omitempty"`
}

// Send imports the file, and calls progress with the number of steps done, up
// to Total. It counts memories, messages or an export's records, also when it
// fails; sending again then takes up what is missing.
func (p *Plan) Send(ctx context.Context, to *client.Namespace, progress func(done int)) (result Result, err error) {
	switch {
	case p.Format == Export:
		result.ImportReport, err = p.sendExport(ctx, to, progress)
	case p.Format.IsChat():
		err = p.stage.sendChats(ctx, to, &result, progress)
	default:
		result.ImportReport, err = p.sendItems(ctx, to, progress)
	}
	return result, err
}

func (p *Plan) sendItems(ctx context.Context, to *client.Namespace, progress func(done int)) (result api.ImportReport, err error) {
	if err := p.preflight(ctx, to); err != nil {
		return result, err
	}
	var revoked barrier
	if p.stage.anchored {
		body, err := encode(anchor(p.Source))
		if err = cmp.Or(err, revoked.load(ctx, to)); err != nil {
			return result, err
		}
		if _, err := to.Import(ctx, bytes.NewReader(body)); err != nil {
			return result, err
		}
	}
	senders := [...]func([]item) error{
		entityItem:   func(batch []item) error { return assert(ctx, batch, to.AssertEntities) },
		relationItem: func(batch []item) error { return assert(ctx, batch, to.AssertRelations) },
		memoryItem: func(batch []item) error {
			admitted, err := revoked.admit(batch)
			if barred := len(batch) - len(admitted); barred > 0 {
				result.Add(api.ImportReport{Imported: api.Imported{Skipped: barred}, Reasons: map[api.SkipReason]int{api.SkipRevoked: barred}})
			}
			if len(admitted) == 0 {
				return err
			}
			var lines bytes.Buffer
			for _, item := range admitted {
				lines.Write(item.body)
			}
			report, err := to.ImportWithReport(ctx, &lines)
			report.Skips = nil // Their numbers are those of the request's lines, not the file's.
			result.Add(report)
			return locate(err, admitted)
		},
	}
	done := 0
	for kind, send := range senders {
		err := p.stage.batches(itemKind(kind), func(batch []item) error {
			if err := send(batch); err != nil {
				return err
			}
			done += len(batch)
			progress(done)
			return nil
		})
		if err != nil {
			return result, err
		}
	}
	return result, nil
}

func assert[Assertion, Subject any](ctx context.Context, batch []item, send func(context.Context, []Assertion) ([]Subject, error)) error {
	assertions := make([]Assertion, len(batch))
	for i, item := range batch {
		if err := json.Unmarshal(item.body, &assertions[i]); err != nil {
			return err
		}
	}
	_, err := send(ctx, assertions)
	return locate(err, batch)
}

// itemPattern matches how a refusal names a line, counted from 1, or an item of a batch, counted from 0.
var itemPattern = regexp.MustCompile(`^(?:line (\d+): |(?:entities|relations)\[(\d+)\]\.)`)

// locate replaces the place in the request that a refusal names with the place in the file.
func locate(err error, batch []item) error {
	refusal, ok := errors.AsType[*api.Problem](err)
	if !ok {
		return err
	}
	parts := itemPattern.FindStringSubmatch(refusal.Detail)
	if parts == nil {
		return err
	}
	i := atoi(parts[2])
	if parts[1] != "" {
		i = atoi(parts[1]) - 1
	}
	if i < 0 || i >= len(batch) {
		return err
	}
	located := *refusal
	located.Detail = refusal.Detail[len(parts[0]):]
	return batch[i].at.wrap(&located)
}
