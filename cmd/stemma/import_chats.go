package main

import (
	"fmt"
	"strings"

	"github.com/stemma-memory/stemma/internal/lists"
)

// describeChats says what became of conversations, and names the first that were refused.
func (r importReport) describeChats(label string) string {
	contents := counted(r.Conversations, "conversation", "conversations") + " with " + counted(r.Messages, "message", "messages")
	if r.DryRun {
		return fmt.Sprintf("Would import %s from %s (%s), each as a source of its own. Nothing was sent.\n", contents, label, r.Format)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "Imported %s (%s): %s%s.\n", label, r.Format, contents, backlog(r.Pending, 0))
	b.WriteString(describeSkips("Messages", r.ImportReport))
	for _, refusal := range lists.First(r.Refusals, shownLosses) {
		fmt.Fprintf(&b, "Left out %s of %s: %s\n", counted(refusal.Messages, "message", "messages"), safe(refusal.Conversation), safe(refusal.Detail))
	}
	if r.Refused > shownLosses {
		fmt.Fprintf(&b, "and messages of %d more; --json names up to 1,000.\n", r.Refused-shownLosses)
	}
	if r.Conversations > 0 {
		b.WriteString("`stemma conversation list` has their ids, and `stemma revoke ID` takes one back.\n")
	}
	return b.String()
}
