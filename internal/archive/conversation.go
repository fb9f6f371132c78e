package archive

import (
	"cmp"
	"fmt"
	"math"

	"github.com/stemma-memory/stemma/internal/text"
	"github.com/stemma-memory/stemma/memory"
)

// Place is a position that a conversation has taken.
type Place struct {
	Type string `json:"type"`
	memory.Place
}

// Job is a turn that a language model has yet to read, or has failed on.
type Job struct {
	Type         string `json:"type"`
	Turn         int64  `json:"turn"`
	Previous     int64  `json:"previous,omitzero"`
	Conversation string `json:"conversation"`
	Zone         string `json:"zone"`
	// Failure is set if it has been given up.
	Failure string `json:"failure,omitzero"`
}

// Bar is a forgotten fact that no job of an earlier turn may bring back.
type Bar struct {
	Type string `json:"type"`
	Key  string `json:"key"`
	Seq  int64  `json:"seq"`
}

func isReading(seq int64) bool { return seq > 0 && seq < maxReading }

func isDigest(s string) bool { return len(s) == len(memory.Digest()) }

func (l *Place) check() error {
	return cmp.Or(
		unless(isDigest(l.Conversation), "conversation"), unless(l.Message == "" || isDigest(l.Message), "message"),
		unless(l.Position >= 0 && l.Position <= math.MaxInt32, "position"), unless(l.Turns >= 0 && l.Turns <= text.MaxItems, "turns"), unless(isReading(l.Seq), "seq"))
}

func (l *Job) check() error {
	_, zoneErr := text.ParseZone("zone", l.Zone)
	return cmp.Or(unless(isReading(l.Turn), "turn"), unless(isDigest(l.Conversation), "conversation"), zoneErr, unless(len(l.Failure) <= 4*text.MaxName, "failure"))
}

func (l *Bar) check() error {
	return cmp.Or(unless(isDigest(l.Key), "key"), unless(isReading(l.Seq), "seq"))
}

func checkSpeech(s *memory.Statement) error {
	for i := range s.Supports {
		support := &s.Supports[i]
		support.At = support.At.UTC()
		if !observable(support.Observation) || len(support.Turns) == 0 || s.Speech.Kind != memory.Fact {
			return damaged(fmt.Sprintf("supports[%d]", i))
		}
	}
	if s.Speech == (memory.Speech{}) {
		return nil
	}
	return cmp.Or(
		unless(s.Speech.Kind == memory.Turn || s.Speech.Kind == memory.Fact, "speech.kind"), text.CheckName("speech.speaker", s.Speech.Speaker),
		unless(isDigest(s.Speech.Key), "speech.key"), unless(s.Speech.Message == "" || isDigest(s.Speech.Message), "speech.message"),
		unless(s.Speech.Position >= 0, "speech.position"))
}
