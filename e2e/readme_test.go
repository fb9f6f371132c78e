package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stemma-memory/stemma/api"
	"github.com/stemma-memory/stemma/internal/dev/apitest"
	"github.com/stemma-memory/stemma/internal/dev/testenv"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// curlLines returns the README's first block that calls curl.
func curlLines(t *testing.T) string {
	for _, block := range shellBlock.FindAllStringSubmatch(string(contentOf(t, "../README.md")), -1) {
		if strings.Contains(block[1], "curl ") {
			return block[1]
		}
	}
	t.Fatal("the README has no curl lines")
	return ""
}

func TestTheReadmeLines(t *testing.T) {
	const address = "http://127.0.0.1:8080"
	model, lines := testenv.Need(t, testenv.EnvModel), curlLines(t)
	if strings.Count(lines, address) == 0 || strings.Count(lines, address) != strings.Count(lines, "://") {
		t.Fatalf("the lines must call %s and nothing else:\n%s", address, lines)
	}
	p := apitest.Spawn(t, "STEMMA_DATA_DIR="+t.TempDir(), "STEMMA_EMBEDDER=", "STEMMA_EMBEDDER_MODEL="+model)
	apitest.Await(t, "the log says ready", func() bool { return strings.Contains(p.Log.String(), "msg=ready") || p.Exited() })

	shell := exec.Command("sh", "-ec", strings.ReplaceAll(lines, address, p.URL))
	var stderr bytes.Buffer
	shell.Env, shell.Stderr = append(os.Environ(), "no_proxy=127.0.0.1"), &stderr
	output, err := shell.Output()
	if err != nil {
		t.Fatalf("%v\n%s\n%s", err, &stderr, p.Log.Tail())
	}
	t.Logf("the lines printed:\n%s", output)

	var said api.Appended
	var block api.Context
	var facts api.Page[api.Memory]
	var receipt api.Forgotten
	replies := json.NewDecoder(bytes.NewReader(output))
	replies.DisallowUnknownFields()
	for _, reply := range []any{&said, &block, &facts, &receipt} {
		succeed(t, replies.Decode(reply))
	}
	equal(t, "lines that this test does not know", replies.More(), false)
	if len(said.Turns) != 1 || len(facts.Items) != 1 || len(facts.Items[0].Quotes) != 1 {
		t.Fatal("the chat must give one turn, and one fact with its quote")
	}
	turn, fact := said.Turns[0], facts.Items[0]
	if !strings.Contains(block.Text, "Emma lives in Lisbon") || !slices.Contains(block.Memories, fact.ID) || len(block.Degraded) > 0 {
		t.Error("the context must hold the fact")
	}
	if quote := fact.Quotes[0]; quote.MemoryID != turn || !strings.Contains(quote.Text, "moved to Lisbon") {
		t.Error("the fact must quote the turn")
	}
	equal(t, "what the revocation removed", slices.Sorted(slices.Values(receipt.Deleted)), slices.Sorted(slices.Values([]string{turn, fact.ID})))
	holdsExactly(p.In("demo"), nil)
}
