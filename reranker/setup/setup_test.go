package setup

import (
	"fmt"
	"strings"
	"testing"
)

func TestSettingsChooseTheEngineOrNameWhatIsWrong(t *testing.T) {
	for settings, want := range map[Settings]string{
		{}:                          "*local.Reranker <nil>",
		{Kind: "none", URL: "left"}: "<nil> <nil>",
		{Kind: "endpoint", URL: "http://127.0.0.1:8012/v1"}: "*endpoint.Reranker <nil>",
		{Kind: "endpoint"}:                "STEMMA_RERANKER_URL",
		{Kind: "endpoint", URL: "secret"}: "STEMMA_RERANKER_URL",
		{Kind: "local", APIKey: "secret"}: "STEMMA_RERANKER=endpoint",
		{Kind: "jina"}:                    "local, endpoint, none",
	} {
		made, err := settings.New(nil)
		if got := fmt.Sprintf("%T %v", made, err); !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("%+v: got %s, want %s", settings, got, want)
		}
	}
}
