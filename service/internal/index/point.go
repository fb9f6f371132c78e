package index

import (
	"slices"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Labels are what the index knows of a memory's provenance. One list holds
// them all, since an index for each metadata key would not scale.

// StatusLabel is the label for a status.
func StatusLabel(status memory.Status) string { return "status:" + string(status) }

// TypeLabel is the label for a source type.
func TypeLabel(sourceType string) string { return "type:" + sourceType }

// SourceLabel is the label for a source.
func SourceLabel(source string) string { return "source:" + source }

// ManySourcesLabel stands in for the sources of a memory that has more than
// maxSourceLabels, so that a corroboration does not rewrite them all. A search by
// source asks for it too, and leaves it to the record to tell which memories match.
const ManySourcesLabel = "sources:many"

const maxSourceLabels = 100

func sourceLabels(m *memory.Memory) []string {
	if len(m.Sources) > maxSourceLabels {
		return []string{ManySourcesLabel}
	}
	return lists.Map(m.Sources, SourceLabel)
}

// TagLabel is the label for a tag, in the form in which tags are compared.
func TagLabel(key string) string { return "tag:" + key }

func kindLabel(kind memory.Kind) string { return "kind:" + string(kind) }

// RestrictToKinds adds to a filter that only some kinds will do, unless there are none. A note has no label for its kind.
func RestrictToKinds(f *vectorrepo.Filter, kinds []string) {
	if len(kinds) == 0 {
		return
	}
	var wanted []string
	for _, kind := range []memory.Kind{memory.Turn, memory.Fact} {
		if slices.Contains(kinds, string(kind)) {
			wanted = append(wanted, kindLabel(kind))
		} else {
			f.Without = append(f.Without, kindLabel(kind))
		}
	}
	if !slices.Contains(kinds, string(memory.Note)) {
		f.Labels = append(f.Labels, wanted)
	}
}

// PointOf returns a memory's point without its vectors.
func PointOf(namespace string, m *memory.Memory, policy memory.Policy) vectorrepo.Point {
	leading, last := policy.Leading(m.Belief), policy.LeadingAtLast(m.Belief)
	metadataLabels, numbers := indexMetadata(m.Metadata)
	point := vectorrepo.Point{
		Namespace: namespace, Revision: m.Revision, Observed: leading.ObservedAt.UnixMicro(),
		Summary: vectorrepo.Summary{Serial: m.Serial, TextID: m.TextID, Strength: policy.Strength(m.Belief)},
		Labels: slices.Concat(
			[]string{StatusLabel(m.Status), TypeLabel(string(leading.SourceType))},
			sourceLabels(m), lists.Map(m.TagKeys(), TagLabel), metadataLabels),
		Numbers: append(numbers, validityNumbers(m.Validity())...),
	}
	if m.Kind() != memory.Note {
		point.Labels = append(point.Labels, kindLabel(m.Kind()))
	}
	// A durable statement takes the lead when the other has faded, and the point is not written again then.
	if last.SourceType != leading.SourceType {
		point.Labels = append(point.Labels, TypeLabel(string(last.SourceType)))
	}
	if last != leading {
		point.AlsoObserved = last.ObservedAt.UnixMicro()
	}
	return point
}
