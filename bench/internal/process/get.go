package process

import (
	"context"
	"encoding/json"
	"net/http"
)

// Get reads JSON, and fails unless the answer is a success.
func Get[Reply any](ctx context.Context, url string) (reply Reply, err error) {
	answer, err := call(ctx, http.MethodGet, url, nil)
	if err != nil {
		return reply, err
	}
	err = json.Unmarshal(answer, &reply)
	return reply, err
}
