package chat

import "strings"

// wordSource looks up a proposal's words, and notes where they were.
type wordSource struct {
	shown excerpt
	quote *region

	fromQuestion, missing bool
}

// take returns the words as the turn spells them, or else the question if that is allowed.
func (s *wordSource) take(words string, limit int, orQuestion bool) string {
	if strings.TrimSpace(words) == "" {
		return ""
	}
	for _, r := range []*region{s.quote, s.shown.passage} {
		if spelt, found := r.spelling(words, limit); found {
			return spelt
		}
	}
	if spelt, found := s.shown.question.spelling(words, limit); found && orQuestion {
		s.fromQuestion = true
		return spelt
	}
	s.missing = true
	return ""
}
