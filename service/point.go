package service

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"

	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// Labels are what the index knows of a memory's provenance. One list holds
// them all, since an index for each metadata key would not scale.

func statusLabel(status memory.Status) string { return "status:" + string(status) }
func typeLabel(sourceType string) string      { return "type:" + sourceType }
func sourceLabel(source string) string        { return "source:" + source }
func tagLabel(key string) string              { return "tag:" + key }

// metadataLabels are hashes, because a value can be 16 KiB of a user's text.
func metadataLabels(scalars map[string]string) []string {
	return mapped(sortedKeys(scalars), func(key string) string {
		sum := sha256.Sum256([]byte(strconv.Quote(key) + scalars[key]))
		return "meta:" + hex.EncodeToString(sum[:16])
	})
}

// pointOf returns a memory's point without its vectors.
func pointOf(namespace string, m *memory.Memory, policy memory.Policy) vectorrepo.Point {
	leading := policy.Leading(m.Belief)
	scalars, _ := m.Metadata.Scalars()
	return vectorrepo.Point{
		Namespace: namespace, Revision: m.Revision, Observed: leading.ObservedAt.UnixMicro(),
		Summary: vectorrepo.Summary{Serial: m.Serial, TextID: m.TextID, Strength: policy.Strength(m.Belief)},
		Labels: slices.Concat(
			[]string{statusLabel(m.Status), typeLabel(string(leading.SourceType))},
			mapped(m.Sources, sourceLabel), mapped(m.TagKeys(), tagLabel), metadataLabels(scalars)),
	}
}
