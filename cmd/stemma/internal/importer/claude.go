package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/stemma-memory/stemma/api"
)

type claudeConversation struct {
	UUID      string          `json:"uuid"`
	Name      string          `json:"name"`
	CreatedAt json.RawMessage `json:"created_at"`
	Account   struct {
		UUID string `json:"uuid"`
	} `json:"account"`
	Messages []claudeMessage `json:"chat_messages"`
}

type claudeMessage struct {
	UUID        string          `json:"uuid"`
	Sender      string          `json:"sender"`
	CreatedAt   json.RawMessage `json:"created_at"`
	Text        string          `json:"text"`
	Content     []claudeBlock   `json:"content"`
	Attachments []struct {
		Content string `json:"extracted_content"`
	} `json:"attachments"`
	Files []json.RawMessage `json:"files"`
}

type claudeBlock struct {
	Type    string          `json:"type"`
	Text    string          `json:"text"`
	Name    string          `json:"name"`
	Input   json.RawMessage `json:"input"`
	Content json.RawMessage `json:"content"`
}

var claudeRoles = map[string]string{"human": "user", "user": "user", "assistant": "assistant"}

func readClaude(in *input, s *stage) error {
	return s.eachChat(in, func(r record) error {
		var c claudeConversation
		if err := r.decode(&c); err != nil {
			return err
		}
		if c.UUID == "" {
			return r.at.errorf("uuid: is missing; every Claude conversation has one, so check the file, and --format if you gave it")
		}
		var messages []api.Message
		for i, from := range c.Messages {
			if from.UUID == "" {
				return r.at.errorf("chat_messages[%d].uuid: is missing; every Claude message has one, so export the chats again", i)
			}
			messages = append(messages, s.claudeTurns(r.at, from)...)
		}
		s.fillTimes(r.at, messages, s.timeOf(r.at, "created_at", c.CreatedAt))
		return s.chat(r.at, chat{id: "claude:" + c.UUID, extras: labels("title", c.Name, "account", c.Account.UUID), messages: messages})
	})
}

// claudeTurns parts a message by who wrote what. A tool's result and an attached
// file stand inside it, and must not be trusted as the sender's words.
func (s *stage) claudeTurns(at place, from claudeMessage) (turns []api.Message) {
	role := claudeRoles[roleOf(from.Sender)]
	if role == "" {
		s.warn(at, "a message that is not the user's or the assistant's was left out")
		return nil
	}
	when := s.timeOf(at, "created_at", from.CreatedAt)
	add := func(suffix string, m api.Message) {
		m.ID, m.At = new(from.UUID+suffix), when
		turns = append(turns, m)
	}
	say := func(suffix, role, said string) {
		if strings.TrimSpace(said) != "" {
			add(suffix, api.Message{Role: role, Content: content(said)})
		}
	}
	var texts []string
	thought := false
	for i, block := range from.Content {
		switch block.Type {
		case "tool_use":
			add(fmt.Sprint("/call/", i), api.Message{Role: "assistant", ToolCalls: toolCall(cmp.Or(block.Name, "tool"), string(jsonOf(block.Input)))})
		case "tool_result":
			say(fmt.Sprint("/result/", i), "tool", s.claudeResult(at, block.Content))
		case "thinking", "redacted_thinking", "token_budget":
			thought = true
		default:
			texts = append(texts, block.Text)
			if block.Type != "text" && block.Text == "" {
				s.warn(at, mediaWarning)
			}
		}
	}
	for i, attachment := range from.Attachments {
		say(fmt.Sprint("/file/", i), "tool", attachment.Content)
	}
	if len(from.Files) > len(from.Attachments) {
		s.warn(at, mediaWarning)
	}
	said := joinFilled(texts)
	// The field text repeats all blocks, thinking included, so it serves only where they hold nothing.
	if said == "" && !thought && (len(turns) == 0 || role == "user") {
		said = from.Text
	}
	say("", role, said)
	return turns
}

// claudeResult reads a string, or blocks of text and of pages that a search found.
func (s *stage) claudeResult(at place, result json.RawMessage) string {
	var blocks []struct{ Text, Title, URL string }
	if json.Unmarshal(result, &blocks) != nil {
		return cmp.Or(scalarText(result), strings.Trim(string(result), `"`))
	}
	var texts []string
	for _, b := range blocks {
		if b.Text+b.Title+b.URL == "" {
			s.warn(at, mediaWarning)
		}
		texts = append(texts, b.Title, b.URL, b.Text)
	}
	return joinFilled(texts)
}
