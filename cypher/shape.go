package cypher

import (
	"regexp"
	"strconv"
	"sync"
)

var (
	relates = regexp.MustCompile(`\)-(\[\w*:RELATES[^\]]*(?:\[\][^\]]*)?\])-`)
	// A quantifier counts the hops before the last edge, and a range counts them all.
	quantifier = regexp.MustCompile(`\{0,14\}`)
	hopRange   = regexp.MustCompile(`\*\.\.15`)
	shaped     sync.Map
)

// Shape is what Cypher does not allow as a parameter. It holds no text.
type Shape struct {
	// Forward and Backward say which ways RELATES edges are followed.
	Forward, Backward bool
	// Depth is the most hops, or 0 for any number.
	Depth int
}

// Shaped returns a statement that was written to go both ways for 15 hops, in another shape.
func Shaped(name string, shape Shape) Statement {
	type key struct {
		name string
		Shape
	}
	if s, ok := shaped.Load(key{name, shape}); ok {
		return s.(Statement)
	}
	s := Get(name)
	if !shape.Backward {
		s.Text = relates.ReplaceAllString(s.Text, `)-$1->`)
	} else if !shape.Forward {
		s.Text = relates.ReplaceAllString(s.Text, `)<-$1-`)
	}
	switch shape.Depth {
	case 0:
		s.Text = quantifier.ReplaceAllString(s.Text, "{0,}")
	case 1: // A quantifier can't end at 0.
		s.Text = regexp.MustCompile(`MATCH \(start\).*\{0,14\}\(e\)`).ReplaceAllString(s.Text, "WITH start AS e")
	default:
		s.Text = quantifier.ReplaceAllString(s.Text, "{0,"+strconv.Itoa(shape.Depth-1)+"}")
	}
	s.Text = hopRange.ReplaceAllString(s.Text, "*.."+strconv.Itoa(shape.Depth))
	shaped.Store(key{name, shape}, s)
	return s
}
