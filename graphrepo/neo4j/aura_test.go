package neo4j

import (
	"context"
	"errors"
	"strings"
	"testing"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/stemma-memory/stemma/internal/dev/testenv"
	"github.com/stemma-memory/stemma/internal/problem"
)

func TestWhichDatabaseIsChosen(t *testing.T) {
	refusal := func(code string) error { return describe("store/format", &bolt.Neo4jError{Code: code}) }
	for name, c := range map[string]struct {
		configured string
		// These say what the database "neo4j" answers.
		hasRecord bool
		err       error
		want      string
	}{
		"Aura has no database neo4j":    {err: refusal(codeNoDatabase), want: "home"},
		"the user may not read it":      {err: refusal(codeForbidden), want: "home"},
		"it holds no record":            {want: "home"},
		"the first release wrote to it": {hasRecord: true, want: "neo4j"},
		"it can't be read yet":          {err: refusal("Neo.TransientError.General.DatabaseUnavailable"), want: ""},
		"another is named":              {configured: "mine", hasRecord: true, want: "mine"},
	} {
		d := newDatabase(c.configured)
		err := d.choose(t.Context(), func(_ context.Context, name string) (inspection, error) {
			if name == "" {
				return inspection{name: "home"}, nil
			}
			return inspection{name: name, hasRecord: c.hasRecord}, c.err
		})
		if d.name() != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s: got %q and %v, want %q", name, d.name(), err, c.want)
		}
	}
}

func TestTheServerNamesTheHomeDatabase(t *testing.T) {
	server := testenv.Neo4j(t)
	s, err := Open(Config{URI: server.URI, User: server.User, Password: server.Password})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if _, err := s.Prepare(t.Context()); err != nil || s.database.name() != "neo4j" {
		t.Errorf("got the database %q and %v", s.database.name(), err)
	}
	if found, err := s.inspect(t.Context(), firstDefault); err != nil || !found.hasRecord {
		t.Errorf("after Prepare: got %+v and %v", found, err)
	}
	_, err = s.inspect(t.Context(), "absent")
	if refusal, ok := errors.AsType[*bolt.Neo4jError](err); !ok || refusal.Code != codeNoDatabase {
		t.Errorf("a database that does not exist: got %v", err)
	}
}

func TestAFullTierIsNamed(t *testing.T) {
	const code = "Neo.ClientError.Transaction.TransactionHookFailed"
	full := &bolt.Neo4jError{Code: code, Msg: "You have exceeded the logical size limit of 200000 nodes in your database"}
	for _, err := range []error{describe("memory/create", full), describeCommit(full)} {
		p, ok := errors.AsType[*problem.Error](err)
		if !ok || !strings.Contains(p.Detail, "Neo4j is full") || strings.Contains(p.Detail, "again") {
			t.Errorf("got %v", err)
		}
	}
	if err := describeCommit(&bolt.Neo4jError{Code: code, Msg: "a trigger failed"}); strings.Contains(err.Error(), "full") {
		t.Errorf("another hook's refusal: got %v", err)
	}
}
