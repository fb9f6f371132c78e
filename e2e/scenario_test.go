package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stemma-memory/stemma/internal/dev/apitest"
)

// TestScenarios runs each file of testdata/scenarios in a namespace of its own.
// The clock starts at 2026-08-01. An indented line continues the one before.
//
//	POST memories {"text": "…"}    a request; a path without a leading slash is in the namespace
//	201 {"stale": false}           the reply that it must get
//	soon 200 {…}                   the same, repeating the request until it holds
//	wait 720h                      moves the clock
//	restart                        restarts the service
//
// An expected object names the fields that matter, and an expected list is
// whole. As a value, "~x" is a string that contains x, "!" is absent, and "$x"
// is any string at first and that string from then on, in requests too. An
// expectation that is not JSON is a part of the reply's text.
func TestScenarios(t *testing.T) {
	files, _ := filepath.Glob("testdata/scenarios/*.txt")
	if len(files) == 0 {
		t.Fatal("no scenarios")
	}
	apitest.OnEachPairing(t, func(t *testing.T, stores apitest.Stores) {
		for _, file := range files {
			title := strings.TrimSuffix(filepath.Base(file), ".txt")
			t.Run(title, func(t *testing.T) {
				s := scenario{Server: apitest.Start(t, stores), values: map[string]string{"$ns": title}}
				s.Namespace = title
				s.play(t, file)
			})
		}
	})
}

type scenario struct {
	*apitest.Server
	values map[string]string
}

func (s *scenario) play(t *testing.T, file string) {
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(content), "\n")
	var request string
	for i := 0; i < len(lines); i++ {
		where, line := fmt.Sprintf("%s:%d", file, i+1), lines[i]
		for ; i+1 < len(lines) && strings.HasPrefix(lines[i+1], " "); i++ {
			line += lines[i+1]
		}
		line, soon := strings.CutPrefix(line, "soon ")
		word, rest, _ := strings.Cut(line, " ")
		status, notStatus := strconv.Atoi(word)
		switch {
		case line == "" || word == "#":
		case notStatus == nil:
			mismatch := s.exchange(request, status, rest)
			for deadline := time.Now().Add(30 * time.Second); soon && mismatch != nil && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
				mismatch = s.exchange(request, status, rest)
			}
			if mismatch != nil {
				t.Fatalf("%s: %s\n%v", where, request, mismatch)
			}
			request = ""
		case request != "":
			t.Fatalf("%s: the request before has no expected reply", where)
		case word == "restart":
			s.Restart()
		case word == "wait":
			d, err := time.ParseDuration(rest)
			if err != nil {
				t.Fatalf("%s: %v", where, err)
			}
			s.Clock.Advance(d)
		default:
			request = line
		}
	}
	if request != "" {
		t.Fatalf("%s: the last request has no expected reply", file)
	}
}

func (s *scenario) exchange(request string, status int, expected string) error {
	for name, value := range s.values {
		request = strings.ReplaceAll(request, name, value)
	}
	method, rest, _ := strings.Cut(request, " ")
	path, body, _ := strings.Cut(rest, " ")
	reply := s.Do(method, path, body)

	var err error
	var want, got any
	switch {
	case reply.Status != status:
		err = fmt.Errorf("status %d, want %d", reply.Status, status)
	case status >= 400 && reply.Header.Get("Content-Type") != "application/problem+json":
		err = fmt.Errorf("an error as %s", reply.Header.Get("Content-Type"))
	case !strings.HasPrefix(expected, "{"):
		if !strings.Contains(string(reply.Body), expected) {
			err = fmt.Errorf("the reply lacks %s", expected)
		}
	default:
		if err = json.Unmarshal([]byte(expected), &want); err == nil {
			_ = json.Unmarshal(reply.Body, &got) // What is not JSON matches nothing.
			err = s.match("reply", want, got, true)
		}
	}
	if err != nil {
		return fmt.Errorf("%w\n%s", err, reply.Body)
	}
	return nil
}

func (s *scenario) match(path string, want, got any, present bool) error {
	mismatch := fmt.Errorf("%s is %v, want %v", path, got, want)
	if (want == "!") == present {
		return mismatch
	}
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		if !ok || len(want) == 0 && len(object) > 0 {
			return mismatch
		}
		for key := range want {
			value, present := object[key]
			if err := s.match(path+"."+key, want[key], value, present); err != nil {
				return err
			}
		}
		return nil
	case []any:
		list, ok := got.([]any)
		if !ok || len(list) != len(want) {
			return mismatch
		}
		for i := range want {
			if err := s.match(fmt.Sprintf("%s[%d]", path, i), want[i], list[i], true); err != nil {
				return err
			}
		}
		return nil
	case string:
		text, isText := got.(string)
		if isText && strings.HasPrefix(want, "$") && s.values[want] == "" {
			s.values[want] = text
		}
		if part, ok := strings.CutPrefix(want, "~"); want == "!" || ok && strings.Contains(text, part) || text != "" && s.values[want] == text {
			return nil
		}
	}
	if want != got {
		return mismatch
	}
	return nil
}
