package compat

import (
	"bytes"
	"encoding/json"
	"flag"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/stemma-memory/stemma/httpapi"
	"github.com/stemma-memory/stemma/service"
)

var renew = flag.Bool("renew", false, "make this tree the baseline, as at a release")

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// baseline returns what the release had. With -renew, that is first replaced by what this tree has.
func baseline(t *testing.T, path string, current []byte) []byte {
	t.Helper()
	if *renew {
		succeed(t, os.WriteFile(path, current, 0o644))
	}
	released, err := os.ReadFile(path)
	succeed(t, err)
	return released
}

func TestReleasedGoNamesAreKept(t *testing.T) {
	module, err := Load("../../..")
	succeed(t, err)
	breaks, err := module.Breaks(string(baseline(t, "testdata/names.txt", []byte(module.Surface()))))
	succeed(t, err)
	for _, change := range breaks {
		t.Error(change)
	}
}

func servedDocument(t *testing.T) []byte {
	log := slog.New(slog.DiscardHandler)
	handler := httpapi.New(httpapi.Config{Service: service.New(service.Config{Logger: log}), Logger: log})
	get := httptest.NewRequest(http.MethodGet, "http://127.0.0.1/openapi.json", nil)
	get.RemoteAddr = "127.0.0.1:1"
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, get)
	if recorder.Code != http.StatusOK {
		t.Fatalf("/openapi.json: %d %s", recorder.Code, recorder.Body)
	}
	var indented bytes.Buffer
	succeed(t, json.Indent(&indented, recorder.Body.Bytes(), "", " "))
	return indented.Bytes()
}

func TestReleasedOpenAPIIsKept(t *testing.T) {
	current := servedDocument(t)
	breaks, err := OpenAPIBreaks(baseline(t, "testdata/openapi.json", current), current)
	succeed(t, err)
	for _, change := range breaks {
		t.Error(change)
	}
}
