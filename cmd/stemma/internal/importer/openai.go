package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
)

// readOpenAI reads a conversation from each {"messages": [...]}. Bare messages make one conversation together.
func readOpenAI(in *input, s *stage) error {
	var bare []json.RawMessage
	var first place
	size := 0
	err := s.eachChat(in, func(r record) error {
		var all metadata
		var c struct {
			Messages []json.RawMessage `json:"messages"`
			Metadata metadata          `json:"metadata"`
		}
		if err := r.decode(&all); err != nil {
			return err
		}
		if key, _ := all.scalar("role", "type"); key != "" && all["messages"] == nil {
			bare, first, size = append(bare, r.data), cmp.Or(first, r.at), size+len(r.data)
			if size > maxRecord {
				return r.at.errorf(`the messages make one conversation of over 64 MiB; write each conversation as {"messages": [...]}`)
			}
			return nil
		}
		if err := r.decode(&c); err != nil {
			return err
		}
		if c.Messages == nil {
			return r.at.errorf(`messages: is missing; write each conversation as {"messages": [...]}`)
		}
		extras := all.without("messages", "metadata", "tools", "functions", "system")
		for key, value := range c.Metadata {
			extras[key] = value
		}
		return s.openAIChat(r.at, c.Messages, extras)
	})
	if err != nil || bare == nil {
		return err
	}
	return s.openAIChat(first, bare, nil)
}

var openAIRoles = []string{"user", "assistant", "tool", "function", "system", "developer"}

func (s *stage) openAIChat(at place, raw []json.RawMessage, extras metadata) error {
	c := chat{extras: extras}
	if _, user := extras.scalar("user"); user != "" {
		c.user = &user
	}
	var given metadata
	_ = json.Unmarshal(s.options.Metadata, &given) // It has been checked, or is absent.
	_, ownID := extras.scalar("conversationid", "id")
	_, ownUser := extras.scalar("userid", "user")
	_, givenUser := given.scalar("userid")

	// A message's id is a hash of the chat up to it, so it stays the same when the chat goes on.
	hash := digest(ownID, ownUser, givenUser)
	for i, data := range raw {
		m, err := s.openAIMessage(at, data)
		if err != nil {
			return at.errorf("messages[%d]: %w", i, err)
		}
		if m.Role == "system" || m.Role == "developer" {
			continue
		}
		hash = digest(hash, m.Role, *cmp.Or(m.Name, new("")), canonicalContent(m.Content), canonical(m.ToolCalls), canonical(m.FunctionCall),
			canonical(m.Arguments), canonical(m.Output))
		m.ID = new(hash)
		c.messages = append(c.messages, m)
	}
	if len(c.messages) == 0 {
		return s.chat(at, c)
	}
	s.fillTimes(at, c.messages, s.dateOf(at, extras))
	// Many chats begin with the same greeting, so without an id it takes the first answer to tell them apart.
	opening := 0
	if ownID == "" {
		opening = max(0, slices.IndexFunc(c.messages[1:], func(m api.Message) bool { return m.Role == "assistant" })+1)
	}
	var err error
	if c.id, c.messages, err = s.nameChat(c.messages, opening); err != nil {
		return err
	}
	if len(c.messages) == 0 {
		s.warn(at, "repeats an earlier conversation of the file, or its beginning, and was left out")
		return nil
	}
	return s.chat(at, c)
}

func (s *stage) openAIMessage(at place, data json.RawMessage) (m api.Message, err error) {
	var all metadata
	if err := json.Unmarshal(data, &all); err != nil {
		return m, explain(err)
	}
	if err := json.Unmarshal(jsonOf(all.without("id", "at")), &m); err != nil {
		return m, explain(err)
	}
	m.Role, m.At = roleOf(m.Role), s.dateOf(at, all)
	if !slices.Contains(openAIRoles, m.Role) && (m.Role != "" || m.Type == "") {
		return m, fmt.Errorf("role: %q is not one of %s", m.Role, strings.Join(openAIRoles, ", "))
	}
	if key, _ := all.scalar("text", "message", "value"); key != "" && m.Content == nil {
		m.Content = api.Raw(all[key])
	}
	return m, nil
}

// canonicalContent goes by the text of a part that has one, since keys such as cache_control come and go.
func canonicalContent(content api.Raw) string {
	var parts []metadata
	if json.Unmarshal(content, &parts) != nil {
		return digest(scalarText(json.RawMessage(content)))
	}
	return digest(lists.Map(parts, func(part metadata) string {
		return cmp.Or(scalarText(part["text"]), canonical(api.Raw(jsonOf(part.without("cache_control")))))
	})...)
}

// canonical is the same however a value is indented, escaped or ordered.
func canonical(value api.Raw) string {
	encoded, _ := reencode(json.RawMessage(value)) // It has been decoded before, or is absent.
	return string(encoded)
}

// nameChat names a chat by the id of the message that ends its opening, and returns the messages that the
// file has not given it yet. A chat that goes on from the end of an earlier one is that one, as in a
// log of requests. A chat that parts from an earlier one after the opening is named by where it does.
func (s *stage) nameChat(messages []api.Message, opening int) (id string, rest []api.Message, err error) {
	shared, continued := 0, false
	for _, m := range messages {
		found, err := s.row(`SELECT conversation, continued FROM openings WHERE hash = ?`, []any{*m.ID}, &id, &continued)
		if err != nil {
			return "", nil, err
		}
		if !found {
			break
		}
		shared++
	}
	switch {
	case shared == len(messages):
		return id, nil, nil
	case shared > opening && !continued:
		rest = messages[shared:]
	default:
		id, rest = "openai:"+*messages[max(shared, opening)].ID, messages
	}
	for i := max(0, shared-1); i < len(messages); i++ {
		_, err := s.row(`INSERT INTO openings VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET continued = 1`, []any{*messages[i].ID, id, i < len(messages)-1})
		if err != nil {
			return "", nil, err
		}
	}
	return id, rest, nil
}
