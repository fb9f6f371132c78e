package repotest

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	fence      = regexp.MustCompile("(?ms)^```.*?^```")
	codeSpan   = regexp.MustCompile("`[^`\n]+`")
	link       = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN _-]`)
	pathLike   = regexp.MustCompile(`[\w.*/:$@~{}-]+`)
	sourceName = regexp.MustCompile(`\w\.(go|cypher|sql)$`)
)

// anchorsOf returns what a link to each heading of a page ends in, as GitHub spells it.
func anchorsOf(page string) (anchors []string) {
	for _, found := range heading.FindAllStringSubmatch(fence.ReplaceAllString(page, ""), -1) {
		slug := notInSlug.ReplaceAllString(strings.ToLower(found[1]), "")
		anchors = append(anchors, strings.ReplaceAll(slug, " ", "-"))
	}
	return anchors
}

func exists(tree fs.FS, pattern string) bool {
	found, _ := fs.Glob(tree, pattern) // A bad pattern finds nothing.
	return len(found) > 0
}

func checkLinks(t *testing.T, tree fs.FS, name string) (faults []string) {
	prose := codeSpan.ReplaceAllString(fence.ReplaceAllString(read(t, tree, name), ""), "")
	for _, found := range link.FindAllStringSubmatch(prose, -1) {
		if strings.Contains(found[1], "://") {
			continue
		}
		file, anchor, _ := strings.Cut(found[1], "#")
		target := name
		if file != "" {
			target = path.Join(path.Dir(name), file)
		}
		switch {
		case !exists(tree, target):
			faults = append(faults, fmt.Sprintf("%s links to %s, which does not exist", name, found[1]))
		case anchor != "" && !slices.Contains(anchorsOf(read(t, tree, target)), anchor):
			faults = append(faults, fmt.Sprintf("%s links to %s, which is no heading", name, found[1]))
		}
	}
	return faults
}

// checkPaths looks at the words that are set as code. One is a path of the
// repository if it starts with a folder at the top, or ends like a source file.
func checkPaths(t *testing.T, tree fs.FS, files []string, name string) (faults []string) {
	page := read(t, tree, name)
	code := append(fence.FindAllString(page, -1), codeSpan.FindAllString(fence.ReplaceAllString(page, ""), -1)...)
	for _, word := range pathLike.FindAllString(strings.Join(code, " "), -1) {
		word = strings.TrimRight(strings.TrimPrefix(word, "./"), "./:")
		top, _, nested := strings.Cut(word, "/")
		fromTop := nested && slices.ContainsFunc(files, func(file string) bool { return strings.HasPrefix(file, top+"/") })
		missing := false
		switch {
		case fromTop:
			missing = !exists(tree, word)
		case sourceName.MatchString(word):
			missing = !slices.ContainsFunc(files, func(file string) bool { return strings.HasSuffix("/"+file, "/"+word) })
		}
		if missing {
			faults = append(faults, fmt.Sprintf("%s names %s, which does not exist", name, word))
		}
	}
	return faults
}

func checkDocs(t *testing.T, tree fs.FS) (faults []string) {
	files := filesOf(t, tree)
	for _, name := range files {
		if path.Ext(name) == ".md" && !strings.Contains(name, "/testdata/") {
			faults = slices.Concat(faults, checkLinks(t, tree, name), checkPaths(t, tree, files, name))
		}
	}
	return faults
}

func TestDocsNameWhatExists(t *testing.T) {
	for _, fault := range checkDocs(t, repository) {
		t.Error(fault)
	}
}

func TestStaleDocsAreFound(t *testing.T) {
	for page, want := range map[string]string{
		"[a](b.md#the-end-of-it) [c](../service) [d](https://example.com/x)": "",
		"`service/service.go`, `service.go`, `./service/...`, `text/plain`":  "",
		"[a](c.md)":                        "links to c.md",
		"[a](b.md#the-start)":              "no heading",
		"[a](#the-end-of-it)":              "no heading",
		"`service/old.go`":                 "names service/old.go",
		"`old.go`":                         "names old.go",
		"```sh\ngo run ./service/old\n```": "names service/old",
	} {
		tree := fstest.MapFS{
			"docs/a.md":          {Data: []byte(page)},
			"docs/b.md":          {Data: []byte("## The end, of `it`")},
			"service/service.go": {},
		}
		expect(t, page, checkDocs(t, tree), want)
	}
}
