package importer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/client"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/text"
)

// Refusal is a conversation that the service refused, wholly or in part.
type Refusal struct {
	Conversation string `json:"conversation"`
	// Messages counts those that stayed out. Code and Detail are of the first.
	Messages int    `json:"messages"`
	Code     string `json:"code"`
	Detail   string `json:"detail"`
}

// SkipRefused counts the messages that the service refused. They are lost.
const SkipRefused api.SkipReason = "refused"

// chatSender sends conversations, and goes on after one that is refused.
type chatSender struct {
	to     *client.Namespace
	result *Result
	// last is the conversation of the latest reply, and pending what that reply said. lastRefused is that of the latest refusal.
	last, lastRefused string
	pending           int
}

func (s *stage) sendChats(ctx context.Context, to *client.Namespace, result *Result, progress func(done int)) error {
	sender, done := chatSender{to: to, result: result}, 0
	return s.batches(chatItem, func(batch []item) error {
		for _, next := range batch {
			var r chatRequest
			if err := json.Unmarshal(next.body, &r); err != nil {
				return err
			}
			if err := sender.send(ctx, r.Conversation, r.Transcript); err != nil {
				return place("conversation " + r.Conversation).wrap(err)
			}
			done += len(r.Transcript.Messages)
			progress(done)
		}
		return nil
	})
}

func (c *chatSender) send(ctx context.Context, id string, t api.Transcript) error {
	appended, err := c.to.Append(ctx, id, t)
	if err == nil {
		c.count(id, len(t.Messages), appended)
		return nil
	}
	refusal, ok := errors.AsType[*api.Problem](err)
	switch {
	case ok && refusal.Code == string(problem.SourceRevoked):
		c.skip(api.SkipRevoked, len(t.Messages))
		c.note(id, len(t.Messages), refusal)
		return nil
	case !ok || !blamesAMessage(refusal):
		return err
	case len(t.Messages) == 1:
		c.skip(SkipRefused, 1)
		c.result.Lost++
		// The index is that of this request, and would mislead.
		refusal.Detail = fmt.Sprintf("message %s: %s", *t.Messages[0].ID, strings.TrimLeft(strings.TrimPrefix(refusal.Detail, "messages[0]"), ".: "))
		c.note(id, 1, refusal)
		return nil
	}
	// A request is all or none, so halve it until only the messages at fault stay out.
	first, second := t, t
	first.Messages, second.Messages = t.Messages[:len(t.Messages)/2], t.Messages[len(t.Messages)/2:]
	if err := c.send(ctx, id, first); err != nil {
		return err
	}
	return c.send(ctx, id, second)
}

// blamesAMessage is false for a refusal that every request would get, such as that of a wrong key.
func blamesAMessage(p *api.Problem) bool {
	return p.Code == "message_conflict" || p.Status == http.StatusRequestEntityTooLarge ||
		p.Status < http.StatusInternalServerError && strings.HasPrefix(p.Detail, "messages")
}

func (c *chatSender) count(id string, sent int, a api.Appended) {
	c.result.Imported.Imported += sent - a.Skipped
	c.skip(api.SkipExists, a.Skipped)
	if id == c.last {
		c.result.Pending -= c.pending // Each reply counts the whole conversation.
	}
	c.result.Pending += a.Pending
	c.last, c.pending = id, a.Pending
}

func (c *chatSender) skip(reason api.SkipReason, n int) {
	if n > 0 {
		c.result.Add(api.ImportReport{Imported: api.Imported{Skipped: n}, Reasons: map[api.SkipReason]int{reason: n}})
	}
}

func (c *chatSender) note(id string, messages int, p *api.Problem) {
	r := c.result
	if id != c.lastRefused {
		c.lastRefused = id
		r.Refused++
		if len(r.Refusals) < text.MaxItems {
			r.Refusals = append(r.Refusals, Refusal{Conversation: id, Code: p.Code, Detail: p.Detail})
		}
	}
	if latest := &r.Refusals[len(r.Refusals)-1]; latest.Conversation == id {
		latest.Messages += messages
	}
}
