package importer

import (
	"errors"
	"io"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/text"
)

// ReadTranscript reads the messages of one conversation: as an array, as lines,
// or as a body of POST conversations/{id}/messages. It holds them all in memory.
func ReadTranscript(r io.Reader) (t api.Transcript, notes []Warning, err error) {
	var holder Plan // Of the temporary copy of a pipe.
	defer func() { err = errors.Join(err, holder.Close()) }()
	in, err := holder.open(r)
	if err != nil {
		return t, nil, err
	}
	var found warnings
	if _, err := in.recognise(Options{Format: OpenAI}, &found); err != nil {
		return t, nil, err
	}
	in.wrapped = false
	records, whole := 0, false
	err = scanRecords(in, nil, nil, func(r record) error {
		var all metadata
		if err := errors.Join(r.at.wrap(text.CheckJSON(r.data)), r.decode(&all)); err != nil {
			return err
		}
		records++
		whole = whole || all["messages"] != nil
		switch {
		case whole && records > 1:
			return r.at.errorf("the file holds more than one conversation; `stemma import` reads those")
		case whole:
			return r.decode(&t)
		case all["role"] == nil && all["type"] == nil:
			return r.at.errorf(`has neither "role" nor "messages"; ` + "`stemma import` reads exports of ChatGPT and Claude")
		}
		t.Messages = append(t.Messages, api.Message{})
		return r.decode(&t.Messages[len(t.Messages)-1])
	})
	if err == nil && len(t.Messages) == 0 {
		err = errors.New("the file holds no messages")
	}
	return t, found.list(), err
}
