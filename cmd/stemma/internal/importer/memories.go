package importer

import "github.com/stemma-memory/stemma/api"

// readMemories reads bodies of POST /memories: as lines, as an array, or as one batch.
func readMemories(in *input, s *stage) error {
	return eachRecord(in, []string{"memories"}, func(r record) error {
		var statement api.Statement
		if err := decodeStrictly(r.data, &statement); err != nil {
			return r.at.wrap(err)
		}
		return s.memory(r.at, statement)
	})
}
