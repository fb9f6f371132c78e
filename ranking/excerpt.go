package ranking

import (
	"strings"

	"github.com/stemma-memory/stemma/internal/keywords"
	"github.com/stemma-memory/stemma/internal/text"
)

const (
	// longText is the size in bytes above which a text is ranked by its best part.
	longText    = 800
	excerptSize = 480
	contextSize = 240
)

// Parts returns the parts of a long text among which its excerpt is chosen, and none for a short one.
func Parts(content string) []string {
	if len(content) <= longText {
		return nil
	}
	return text.Passages(content, excerptSize)
}

func excerpt(query *keywords.Query, content string) string {
	parts := Parts(content)
	if len(parts) == 0 {
		return ""
	}
	best, _ := query.Best(parts)
	return parts[best]
}

func ending(content string) string {
	return strings.ToValidUTF8(content[max(0, len(content)-contextSize):], "")
}
