package embedded

import (
	"testing"

	"github.com/stemma-memory/stemma/vectorrepo"
	"github.com/stemma-memory/stemma/vectorrepo/vectortest"
)

func TestConformance(t *testing.T) {
	vectortest.Run(t, func(t *testing.T) vectorrepo.Index {
		x, err := Open(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		return x
	})
}
