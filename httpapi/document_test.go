package httpapi

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/service"
)

type publishedSchema struct {
	Ref                  string `json:"$ref"`
	Format               string
	Enum                 []any
	KnownValues          []any `json:"x-extensible-enum"`
	AdditionalProperties any
	Properties           map[string]*publishedSchema
	Items                *publishedSchema
}

func TestGeneratedClientsCanReadEveryReply(t *testing.T) {
	log := slog.New(slog.DiscardHandler)
	get := httptest.NewRequest(http.MethodGet, "http://127.0.0.1/openapi.json", nil)
	get.RemoteAddr = "127.0.0.1:1"
	recorder := httptest.NewRecorder()
	New(Config{Service: service.New(service.Config{Logger: log}), Logger: log}).ServeHTTP(recorder, get)
	var document struct {
		Components struct{ Schemas map[string]*publishedSchema }
		Paths      map[string]map[string]struct {
			OperationID string
			Responses   map[string]struct {
				Content map[string]struct{ Schema *publishedSchema }
			}
		}
	}
	if err := json.Unmarshal(recorder.Body.Bytes(), &document); err != nil {
		t.Fatal(err)
	}
	schemas := document.Components.Schemas

	seen := map[*publishedSchema]bool{nil: true}
	var checkOpen func(where string, s *publishedSchema)
	checkOpen = func(where string, s *publishedSchema) {
		if seen[s] {
			return
		}
		seen[s] = true
		if s.AdditionalProperties == false || s.Enum != nil {
			t.Errorf("%s forbids new fields or values", where)
		}
		checkOpen(path.Base(s.Ref), schemas[path.Base(s.Ref)])
		checkOpen(where+"[]", s.Items)
		for name, property := range s.Properties {
			checkOpen(where+"."+name, property)
		}
	}
	for _, operations := range document.Paths {
		for _, operation := range operations {
			for status, response := range operation.Responses {
				// A generator skips a reply whose types it does not know, and then reads it as the default: an error.
				readable := len(response.Content) == 0
				for mediaType, content := range response.Content {
					checkOpen(operation.OperationID, content.Schema)
					readable = readable || strings.HasPrefix(mediaType, "text/") || strings.HasSuffix(mediaType, "/json") ||
						strings.HasSuffix(mediaType, "+json") || content.Schema.Format == "binary"
				}
				if !readable {
					t.Errorf("%s: reply %s is not JSON, text or binary", operation.OperationID, status)
				}
			}
		}
	}

	if schemas["Memory"].Properties["kind"].KnownValues == nil {
		t.Error("a memory's kind lists no known values")
	}
	if request := schemas["Statement"]; request.AdditionalProperties != false || request.Properties["source_type"].Enum == nil {
		t.Error("a request allows unknown fields or values")
	}
}
