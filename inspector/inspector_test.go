package inspector

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func eachFile(t *testing.T, visit func(name, content string)) {
	err := fs.WalkDir(files, "static", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := files.ReadFile(name)
		visit(strings.TrimPrefix(name, "static/"), string(content))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachFileIsServedUnderThePolicy(t *testing.T) {
	eachFile(t, func(name, content string) {
		request, reply := httptest.NewRequest("GET", "/", nil), httptest.NewRecorder()
		Serve(reply, request, name)
		if reply.Body.String() != content || reply.Header().Get("Content-Type") == "" || reply.Header().Get("Content-Security-Policy") != policy {
			t.Errorf("%s is served with %v", name, reply.Header())
		}
		request.Header.Set("If-None-Match", reply.Header().Get("ETag"))
		again := httptest.NewRecorder()
		if Serve(again, request, name); again.Code != http.StatusNotModified {
			t.Errorf("%s, unchanged, answers %d", name, again.Code)
		}
	})
	for _, name := range []string{"lib", "lib/", "../inspector.go", "none.js"} {
		if Serve(httptest.NewRecorder(), httptest.NewRequest("GET", "/", nil), name) {
			t.Errorf("%s is served", name)
		}
	}
}

func TestEachMessageIsTranslated(t *testing.T) {
	message, entry := regexp.MustCompile(`\bt\("([^"]+)"`), regexp.MustCompile(`(?m)^  "([^"]+)": "`)
	used, translated := map[string]bool{}, map[string]bool{}
	eachFile(t, func(name, content string) {
		pattern, set := message, used
		if name == "lib/zh.js" {
			pattern, set = entry, translated
		}
		for _, found := range pattern.FindAllStringSubmatch(content, -1) {
			set[found[1]] = true
		}
	})
	for english := range used {
		if !translated[english] {
			t.Errorf("zh.js lacks %q", english)
		}
	}
	for english := range translated {
		if !used[english] {
			t.Errorf("zh.js has %q, which nothing uses", english)
		}
	}
}
