package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
)

// chat is a conversation of a file. Each message has an id, by which the
// service skips what it has seen; positions would clash with a regenerated answer.
type chat struct {
	id       string
	user     *string
	extras   metadata
	messages []api.Message
}

// chatRequest is the body of a chatItem.
type chatRequest struct {
	Conversation string         `json:"conversation"`
	Transcript   api.Transcript `json:"transcript"`
}

const mediaWarning = "an image, a recording or a file has no text in the export, and was left out"

// eachChat yields the records of a file of chats. An export is often one line, so a place also counts the records.
func (s *stage) eachChat(in *input, yield func(record) error) error {
	count := 0
	return scanRecords(in, nil, nil, func(r record) (err error) {
		count++
		if r.at != line(count) {
			r.at += place(fmt.Sprintf(", record %d", count))
		}
		if text.CheckJSON(r.data) != nil {
			s.warn(r.at, "half of a character, as where a text was cut inside an emoji, became �")
			if r.data, err = reencode(r.data); err != nil {
				return r.at.wrap(err)
			}
		}
		return yield(r)
	})
}

// reencode replaces the halves of surrogate pairs, as decoding does.
func reencode(data json.RawMessage) (json.RawMessage, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	return encode(value)
}

// chat stages a conversation, as the requests that will carry it.
func (s *stage) chat(at place, c chat) error {
	if len(c.messages) == 0 {
		s.warn(at, "a conversation without messages was left out")
		return nil
	}
	if err := text.CheckID("the conversation's id", c.id); err != nil {
		return at.wrap(err)
	}
	known, err := s.holds(chatItem, c.id)
	if err != nil {
		return err
	}
	if !known {
		s.conversations++
	}
	request := chatRequest{c.id, api.Transcript{
		User: cmp.Or(s.options.User, c.user), Extract: s.options.Extract, Metadata: s.keep(at, s.options.Metadata, c.extras),
	}}
	if zone := s.options.TimeZone; zone != nil {
		request.Transcript.TimeZone = new(zone.String())
	}
	for _, request.Transcript.Messages = range Split(c.messages) {
		body, err := encode(request)
		if err != nil {
			return at.wrap(err)
		}
		added, err := s.put(chatItem, at, c.id, digest(string(body)), body)
		if err != nil {
			return err
		}
		if added {
			s.messages += len(request.Transcript.Messages)
		}
	}
	return nil
}

// Split parts messages into groups that one request can carry.
func Split(messages []api.Message) (groups [][]api.Message) {
	const mostBytes = 4 << 20
	start, size := 0, 0
	for i, m := range messages {
		next := len(m.Content) + len(m.ToolCalls) + len(m.FunctionCall) + len(m.Arguments) + len(m.Output)
		if i-start == text.MaxItems || i > start && size+next > mostBytes {
			groups = append(groups, messages[start:i])
			start, size = i, 0
		}
		size += next
	}
	return append(groups, messages[start:])
}

// fillTimes gives a message without a time that of the one before it, else the conversation's, else the first there is.
func (s *stage) fillTimes(at place, messages []api.Message, began *string) {
	last := began
	if i := slices.IndexFunc(messages, func(m api.Message) bool { return m.At != nil }); i >= 0 {
		last = cmp.Or(began, messages[i].At)
	}
	if last == nil && len(messages) > 0 {
		s.warn(at, "a conversation has no times, so its messages get the time of the import")
	}
	for i := range messages {
		last = cmp.Or(messages[i].At, last)
		messages[i].At = last
	}
}

// roleOf gives a role one spelling.
func roleOf(given string) string { return strings.TrimSpace(text.Fold(given)) }

// timeOf reads one field as dateOf does.
func (s *stage) timeOf(at place, key string, value json.RawMessage) *string {
	return s.dateOf(at, metadata{key: value})
}

// labels makes metadata of pairs of a key and a value, leaving out the empty ones.
func labels(pairs ...string) metadata {
	m := metadata{}
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			m[pair[0]] = jsonOf(pair[1])
		}
	}
	return m
}

// content is api.Text without its escapes for <, > and &.
func content(s string) api.Raw { return api.Raw(jsonOf(s)) }
