package index

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strconv"

	"github.com/stemma-memory/stemma/internal/lists"
	"github.com/stemma-memory/stemma/memory"
	"github.com/stemma-memory/stemma/vectorrepo"
)

// The labels of metadata are hashes, because a key or a value can be 16 KiB of a user's text.

func hashOf(key string, value memory.Scalar) []byte {
	sum := sha256.Sum256([]byte(strconv.Quote(key) + string(value)))
	return sum[:16]
}

func keyLabel(key string) string { return "key:" + hex.EncodeToString(hashOf(key, "")) }

func valueLabel(key string, value memory.Scalar) string {
	return "meta:" + hex.EncodeToString(hashOf(key, value))
}

// keyBands is how many runs of ranks fit below the bands of times.
const keyBands = startBand / (2*memory.MaxRank + 1)

// inBand moves a rank into its key's band, so that one list holds the numbers of all keys.
func inBand(key string, rank int64) int64 {
	band := int64(binary.BigEndian.Uint32(hashOf(key, ""))) % keyBands
	return band*(2*memory.MaxRank+1) + memory.MaxRank + rank
}

// indexMetadata returns a point's labels and numbers for its metadata, each in order.
func indexMetadata(m memory.Metadata) (labels []string, numbers []int64) {
	for key, values := range m.Values() {
		labels = append(labels, keyLabel(key))
		for _, value := range values {
			labels = append(labels, valueLabel(key, value))
			if number, ok := value.Number(); ok {
				numbers = append(numbers, inBand(key, number.Rank()))
			}
		}
	}
	return lists.Distinct(labels), lists.Distinct(numbers)
}

// MetadataFilter returns a filter that admits the point of every memory that f
// matches. A range may admit a few more, since long numbers can share a rank
// and two keys a band, so f has the last word.
func MetadataFilter(f memory.Filter) (filter vectorrepo.Filter) {
	for _, c := range f {
		switch {
		case c.Absent:
			filter.Without = append(filter.Without, keyLabel(c.Key))
		case len(c.OneOf) > 0:
			labels := lists.Map(c.OneOf, func(value memory.Scalar) string { return valueLabel(c.Key, value) })
			filter.Labels = append(filter.Labels, labels)
		default:
			filter.Labels = append(filter.Labels, []string{keyLabel(c.Key)})
		}
		if c.Not != "" {
			filter.Without = append(filter.Without, valueLabel(c.Key, c.Not))
		}
		if len(c.Range) > 0 {
			lowest, highest := c.Range.Ranks()
			filter.Numbers = append(filter.Numbers, vectorrepo.Interval{Min: inBand(c.Key, lowest), Max: inBand(c.Key, highest)})
		}
	}
	return filter
}
