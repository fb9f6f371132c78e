package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/lists"
)

type chatGPTConversation struct {
	ID             string                 `json:"id"`
	ConversationID string                 `json:"conversation_id"`
	Title          string                 `json:"title"`
	Model          string                 `json:"default_model_slug"`
	CreateTime     json.RawMessage        `json:"create_time"`
	CurrentNode    string                 `json:"current_node"`
	Mapping        map[string]chatGPTNode `json:"mapping"`
}

type chatGPTNode struct {
	Parent  string          `json:"parent"`
	Message *chatGPTMessage `json:"message"`
}

type chatGPTMessage struct {
	Author struct {
		Role string `json:"role"`
		Name string `json:"name"`
	} `json:"author"`
	CreateTime json.RawMessage `json:"create_time"`
	Recipient  string          `json:"recipient"`
	Content    struct {
		Type   string            `json:"content_type"`
		Parts  []json.RawMessage `json:"parts"`
		Text   json.RawMessage   `json:"text"`
		Result json.RawMessage   `json:"result"`
	} `json:"content"`
	Metadata struct {
		Hidden bool `json:"is_visually_hidden_from_conversation"`
	} `json:"metadata"`
}

func readChatGPT(in *input, s *stage) error {
	return s.eachChat(in, func(r record) error {
		var c chatGPTConversation
		if err := r.decode(&c); err != nil {
			return err
		}
		if _, found := c.Mapping[c.CurrentNode]; !found && len(c.Mapping) > 0 {
			s.warn(r.at, "current_node names no message, so the branch with the latest message was read")
			c.CurrentNode = c.latestLeaf()
		}
		branch, err := c.branch()
		if err != nil {
			return r.at.wrap(err)
		}
		id := cmp.Or(c.ConversationID, c.ID)
		if id == "" {
			return r.at.errorf("id: is missing; every ChatGPT conversation has one, so check the file, and --format if you gave it")
		}
		var messages []api.Message
		for _, node := range branch {
			if m, ok := s.chatGPTMessage(r.at, c.Mapping[node].Message); ok {
				m.ID = &node
				messages = append(messages, m)
			}
			delete(c.Mapping, node)
		}
		for _, node := range c.Mapping {
			if node.Message != nil {
				s.warn(r.at, "a message off the conversation's current branch, such as an answer that was regenerated, was left out")
			}
		}
		s.fillTimes(r.at, messages, s.timeOf(r.at, "create_time", c.CreateTime))
		return s.chat(r.at, chat{id: "chatgpt:" + id, extras: labels("title", c.Title, "model", c.Model), messages: messages})
	})
}

// branch returns the nodes from the root to the current one. It follows parents, because links to children can be missing.
func (c chatGPTConversation) branch() (nodes []string, err error) {
	for id := c.CurrentNode; ; id = c.Mapping[id].Parent {
		if _, found := c.Mapping[id]; !found {
			slices.Reverse(nodes)
			return nodes, nil
		}
		if len(nodes) == len(c.Mapping) {
			return nil, errors.New("mapping: the messages' parents form a circle; remove the conversation, or export it again")
		}
		nodes = append(nodes, id)
	}
}

// latestLeaf returns any node if there is no leaf, so that branch finds the circle.
func (c chatGPTConversation) latestLeaf() string {
	parents := map[string]bool{}
	for _, node := range c.Mapping {
		parents[node.Parent] = true
	}
	ids := lists.SortedKeys(c.Mapping)
	leaf, latest := ids[0], -1.0
	for _, id := range ids {
		var seconds float64
		if m := c.Mapping[id].Message; m != nil {
			seconds, _ = strconv.ParseFloat(scalarText(m.CreateTime), 64) // Without a time it is the earliest.
		}
		if !parents[id] && seconds > latest {
			leaf, latest = id, seconds
		}
	}
	return leaf
}

// chatGPTMessage reports false for what is no turn.
func (s *stage) chatGPTMessage(at place, from *chatGPTMessage) (m api.Message, ok bool) {
	if from == nil {
		return m, false
	}
	role := roleOf(from.Author.Role)
	if role == "system" || from.Content.Type == "thoughts" || from.Content.Type == "reasoning_recap" {
		return m, false
	}
	if from.Metadata.Hidden {
		s.warn(at, "a message that ChatGPT hides, such as custom instructions, was left out")
		return m, false
	}
	if !slices.Contains([]string{"user", "assistant", "tool"}, role) {
		s.warn(at, "a message that is not the user's, the assistant's or a tool's was left out")
		return m, false
	}
	said := s.chatGPTText(at, from)
	if strings.TrimSpace(said) == "" {
		return m, false
	}
	m = api.Message{Role: role, At: s.timeOf(at, "create_time", from.CreateTime)}
	if m.Role == "tool" && from.Author.Name != "" {
		m.Name = &from.Author.Name
	}
	if m.Role == "assistant" && from.Recipient != "" && from.Recipient != "all" {
		m.ToolCalls = toolCall(from.Recipient, said)
	} else {
		m.Content = content(said)
	}
	return m, true
}

func (s *stage) chatGPTText(at place, from *chatGPTMessage) string {
	c := from.Content
	if c.Parts == nil && c.Text == nil && c.Result == nil && c.Type != "text" && c.Type != "model_editable_context" {
		s.warn(at, "a message whose content_type has no text was left out")
	}
	texts := []string{scalarText(c.Text), scalarText(c.Result)}
	for _, part := range c.Parts {
		var object struct{ Text *string } // A transcript of speech has one.
		switch {
		case part[0] != '{':
			texts = append(texts, scalarText(part))
		case json.Unmarshal(part, &object) == nil && object.Text != nil:
			texts = append(texts, *object.Text)
		default:
			s.warn(at, mediaWarning)
		}
	}
	return joinFilled(texts)
}

func joinFilled(texts []string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n")
}

// toolCall writes one call as OpenAI's API does.
func toolCall(name, arguments string) api.Raw {
	return api.Raw(jsonOf([]metadata{{"type": jsonOf("function"), "function": jsonOf(labels("name", name, "arguments", arguments))}}))
}
