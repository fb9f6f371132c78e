// Package transcript checks chat messages as OpenAI's and Anthropic's APIs write
// them, and turns them into the turns that are stored. It does no I/O.
package transcript

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/fields"
	"github.com/stemma-memory/stemma/internal/jsonwalk"
	"github.com/stemma-memory/stemma/internal/problem"
	"github.com/stemma-memory/stemma/internal/ptr"
	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// MaxSpeaker is the most bytes of a speaker's name, which must fit in a claim's key.
const MaxSpeaker = 200

// Message is one that has passed its checks.
type Message struct {
	// ID is "" if it has none.
	ID string
	At time.Time
	// Turns are none for a system message or an empty one, and several for one that is long or carries a tool's result.
	Turns []Turn
}

// Turn is one speaker's text, of at most text.MaxText bytes.
type Turn struct {
	Speaker    string
	SourceType memory.SourceType
	Text       string
}

// Digest is the same for messages that say the same in the same role.
func (m Message) Digest() string {
	var parts []string
	for _, t := range m.Turns {
		parts = append(parts, string(t.SourceType), text.Canonical(t.Text))
	}
	return memory.Digest(parts...)
}

// CheckSpeaker refuses what can't be a speaker's name.
func CheckSpeaker(field, name string) error { return text.Check(field, name, MaxSpeaker) }

// Parse checks a message that arrives at now. user is who speaks in the role user, and zone that of a bare date.
func Parse(m api.Message, user string, now time.Time, zone *time.Location) (Message, error) {
	parsed := Message{ID: ptr.Or(m.ID, ""), At: now}
	if err := cmp.Or(text.CheckUnlessEmpty("id", parsed.ID, text.CheckName), text.CheckUnlessEmpty("name", ptr.Or(m.Name, ""), CheckSpeaker)); err != nil {
		return parsed, err
	}
	at, err := fields.ParseObserved("at", m.At, now, zone)
	if err != nil {
		return parsed, err
	}
	parsed.At = ptr.Or(at, now)

	var c content
	name := text.Canonical(ptr.Or(m.Name, ""))
	own, tool := Turn{}, Turn{Speaker: memory.DefaultTool, SourceType: memory.ToolOutput}
	switch cmp.Or(m.Role, m.Type) {
	case "system", "developer", "reasoning":
		return parsed, nil
	case "user":
		own = Turn{Speaker: cmp.Or(name, user), SourceType: memory.UserInput}
		err = c.read("content", m.Content)
	case "assistant":
		own = Turn{Speaker: cmp.Or(name, memory.DefaultAssistant), SourceType: memory.Agent}
		err = cmp.Or(c.read("content", m.Content), c.readCalls("tool_calls", m.ToolCalls), c.readCalls("function_call", m.FunctionCall))
		c.own = append(c.own, ptr.Or(m.Refusal, ""))
	case "function_call":
		own = Turn{Speaker: memory.DefaultAssistant, SourceType: memory.Agent}
		c.own = []string{name + "(" + textOf(jsonwalk.Of(m.Arguments)) + ")"}
	case "tool", "function", "function_call_output":
		tool.Speaker = cmp.Or(name, tool.Speaker)
		c.results = []string{resultOf(jsonwalk.Of(m.Content)), resultOf(jsonwalk.Of(m.Output))}
	default:
		err = problem.Invalidf("role", "must be user, assistant, tool or system")
	}
	parsed.Turns = append(tool.saying(c.results), own.saying(c.own)...)
	return parsed, err
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// saying returns the turns in which the speaker says some texts, with a line break between them.
func (t Turn) saying(texts []string) (turns []Turn) {
	for rest := strings.Join(slices.DeleteFunc(texts, isBlank), "\n"); rest != ""; {
		end := min(len(rest), text.MaxText)
		for end < len(rest) && !utf8.RuneStart(rest[end]) {
			end--
		}
		if gap := strings.LastIndexAny(rest[:end], " \n"); end < len(rest) && gap > end/2 {
			end = gap + 1
		}
		t.Text, rest = rest[:end], rest[end:]
		if !isBlank(t.Text) {
			turns = append(turns, t)
		}
	}
	return turns
}
