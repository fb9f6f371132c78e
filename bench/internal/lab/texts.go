package lab

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/bench/internal/dataset"
)

// The texts in these files were written and labelled by a model. Each has English above an empty line and Chinese below it.
var (
	//go:embed offtopic.txt
	offTopic string
	//go:embed notes.tsv
	notes string
)

// Languages are those of the lab's texts, in their order.
var Languages = []string{"English", "Chinese"}

func linesByLanguage(file string) (languages [][]string) {
	for block := range strings.SplitSeq(strings.TrimSpace(file), "\n\n") {
		languages = append(languages, strings.Split(block, "\n"))
	}
	return languages
}

// OffTopic returns, for each language, questions on subjects that no set is about: those to fit on, and those to check with.
func OffTopic() (fit, check [][]string) {
	for _, lines := range linesByLanguage(offTopic) {
		var halves [2][]string
		for i, line := range lines {
			halves[i%2] = append(halves[i%2], line)
		}
		fit, check = append(fit, halves[0]), append(check, halves[1])
	}
	return fit, check
}

// Notes returns a set of plain facts in small namespaces, as a new user has
// them. Each is asked for with a question and with a word or two, in both languages.
func Notes() dataset.Set {
	set := dataset.Set{Name: "notes"}
	for language, lines := range linesByLanguage(notes) {
		for _, size := range []int{3, 10, len(lines)} {
			n := 0
			for group := range slices.Chunk(lines, size) {
				n++
				namespace := fmt.Sprintf("notes-%d-%d-%d", language, size, n)
				for i, line := range group {
					id, fields := fmt.Sprint("note-", i), strings.Split(line, "\t")
					set.Memories = append(set.Memories, dataset.Memory{Namespace: namespace, ID: id, Statement: api.Statement{Text: fields[0], Origin: api.Origin{SourceID: new("notes")}}})
					for _, query := range fields[1:] {
						set.Questions = append(set.Questions, dataset.Question{Namespace: namespace, Query: query, Evidence: []string{id}})
					}
				}
			}
		}
	}
	return set
}
