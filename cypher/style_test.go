package cypher

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheStyleCoversEveryLabelAndRelationship(t *testing.T) {
	style, err := os.ReadFile("browser/style.grass")
	if err != nil {
		t.Fatal(err)
	}
	styled, used := map[string]bool{}, map[string]bool{}
	for _, rule := range regexp.MustCompile(`(\w+\.\w+) \{\n((?:  .*;\n)+)\}`).FindAllStringSubmatch(string(style), -1) {
		styled[rule[1]] = true
		if !strings.Contains(rule[2], " color: #") || !strings.Contains(rule[2], " caption: ") {
			t.Errorf("%s lacks a colour or a caption", rule[1])
		}
	}
	for _, statement := range Folder("*") {
		for _, match := range regexp.MustCompile(`:([A-Z]\w+)`).FindAllStringSubmatch(statement.Text, -1) {
			if name := match[1]; name == strings.ToUpper(name) {
				used["relationship."+name] = true
			} else {
				used["node."+name] = true
			}
		}
	}
	if !maps.Equal(styled, used) {
		t.Errorf("the style has %v, and the statements use %v", slices.Sorted(maps.Keys(styled)), slices.Sorted(maps.Keys(used)))
	}
}
