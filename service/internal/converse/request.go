package converse

import (
	"cmp"
	"time"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/fields"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/internal/transcript"
	"github.com/stemma-memory/stemma/memory"
)

// The ways to find facts.
const (
	byRules = "rules"
	byModel = "llm"
	never   = "none"
)

// maxOffset leaves room for any number of appends.
const maxOffset = 1 << 30

// request is a transcript that has passed every check that needs no store.
type request struct {
	// source is the conversation's id, and key its digest.
	source, key string
	messages    []transcript.Message
	offset      *int
	extract     string
	zone        *time.Location
	metadata    *memory.Metadata
}

func errNoModel(field string) error {
	return problem.Invalidf(field, "needs a language model, and the service has none; set STEMMA_LLM_URL and STEMMA_LLM_MODEL")
}

func (c *Conversations) check(id string, t api.Transcript) (r request, err error) {
	r = request{source: id, key: memory.Digest(id), offset: t.Offset, extract: ptr.Or(t.Extract, "auto"), zone: c.config.TimeZone}
	if err := cmp.Or(text.CheckID("id", id), text.CheckOptional("user", t.User, transcript.CheckSpeaker)); err != nil {
		return r, err
	}
	if offset := ptr.Or(t.Offset, 0); offset < 0 || offset > maxOffset {
		return r, problem.Invalidf("offset", "is %d; send a position from 0 to %d", offset, maxOffset)
	}
	switch {
	case r.extract == "auto" && c.config.Model != nil:
		r.extract = byModel
	case r.extract == "auto":
		r.extract = byRules
	case r.extract == byModel && c.config.Model == nil:
		return r, errNoModel("extract")
	case r.extract != byModel && r.extract != byRules && r.extract != never:
		return r, problem.Invalidf("extract", "must be auto, rules, llm or none")
	}
	if t.TimeZone != nil {
		if r.zone, err = text.ParseZone("time_zone", *t.TimeZone); err != nil {
			return r, err
		}
	}
	if _, r.metadata, err = fields.ParsePatch(api.Patch{Metadata: t.Metadata}); err != nil {
		return r, err
	}
	user, now := text.Canonical(ptr.Or(t.User, memory.DefaultUser)), c.config.Store.Now()
	r.messages, err = fields.ParseEach("messages", t.Messages, func(prefix string, m api.Message) (transcript.Message, error) {
		parsed, err := transcript.Parse(m, user, now, r.zone)
		return parsed, problem.Within(prefix, err)
	})
	return r, err
}
