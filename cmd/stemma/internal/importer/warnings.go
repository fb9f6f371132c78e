package importer

import (
	"fmt"
	"slices"
	"strconv"
)

// place is where in a file something stands, such as "line 7".
type place string

func line(n int) place { return place("line " + strconv.Itoa(n)) }

// wrap puts the place before an error. It passes nil through.
func (p place) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", p, err)
}

func (p place) errorf(format string, args ...any) error { return p.wrap(fmt.Errorf(format, args...)) }

// Warning is something that was not taken as it stands, or that is worth a look.
type Warning struct {
	Message string `json:"message"`
	// At is the first place that it applies to, if it is not about the whole file.
	At    string `json:"at,omitempty"`
	Count int    `json:"count"`
}

func (w Warning) String() string {
	switch {
	case w.At == "":
		return w.Message
	case w.Count > 1:
		return fmt.Sprintf("%s and %d more: %s", w.At, w.Count-1, w.Message)
	}
	return w.At + ": " + w.Message
}

// warnings holds each message once, so it does not grow with the file.
type warnings []Warning

func (w *warnings) warn(at place, message string) {
	if i := slices.IndexFunc(*w, func(known Warning) bool { return known.Message == message }); i >= 0 {
		(*w)[i].Count++
		return
	}
	*w = append(*w, Warning{Message: message, At: string(at), Count: 1})
}

func (w *warnings) list() []Warning { return append([]Warning{}, *w...) }
