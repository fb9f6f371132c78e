package openai

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
)

const maxRefusalBytes = 16 << 10

// cause is what a refusal is put down to.
type cause int

const (
	unexplained cause = iota
	badInput
	outOfCredit
)

// These match the bodies of refusals.
var (
	// llama.cpp and Ollama send these with status 500.
	saysTooLong = regexp.MustCompile(`too large to process|exceeds the (available )?context (length|size)`)
	// These are the error codes of OpenAI and of DashScope.
	saysOutOfCredit = regexp.MustCompile(`"(code|type)"\s*:\s*"(insufficient_quota|Arrearage)"`)
	saysBatchLimit  = regexp.MustCompile(`(?:batch size is invalid, it should not be larger than|maximum allowed batch size) (\d+)`)
)

// refusal is a reply other than 200. It keeps nothing of the body, in which
// endpoints echo inputs and keys.
type refusal struct {
	status int
	cause  cause
	// batchLimit is how many inputs the endpoint says that it takes, or 0.
	batchLimit int
}

func readRefusal(resp *http.Response) refusal {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxRefusalBytes)) // The status will do without it.
	r := refusal{status: resp.StatusCode}
	switch {
	case r.status == http.StatusPaymentRequired, saysOutOfCredit.Match(body):
		r.cause = outOfCredit
	case r.status == http.StatusBadRequest, r.status == http.StatusRequestEntityTooLarge, r.status == http.StatusUnprocessableEntity:
		r.cause = badInput
	case r.status == http.StatusInternalServerError && saysTooLong.Match(body):
		r.cause = badInput
	}
	if match := saysBatchLimit.FindSubmatch(body); match != nil {
		r.batchLimit, _ = strconv.Atoi(string(match[1]))
	}
	return r
}

func (r refusal) Error() string {
	if r.cause == outOfCredit {
		return fmt.Sprintf("the embedding endpoint's account is out of credit or quota (status %d); add credit, or change STEMMA_EMBEDDER_API_KEY", r.status)
	}
	answer := fmt.Sprintf("the embedding endpoint answered %d %s", r.status, http.StatusText(r.status))
	switch r.status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return answer + "; check STEMMA_EMBEDDER_API_KEY"
	case http.StatusNotFound:
		return answer + "; check STEMMA_EMBEDDER_URL and STEMMA_EMBEDDER_MODEL"
	}
	return answer
}

// temporary reports whether the same request may pass a moment later.
func (r refusal) temporary() bool {
	return r.cause == unexplained && (r.status == http.StatusRequestTimeout || r.status == http.StatusTooManyRequests || r.status >= 500)
}

// blamesInput returns the refusal in err, if it is put down to the request's inputs.
func blamesInput(err error) (refusal, bool) {
	r, ok := errors.AsType[refusal](err)
	return r, ok && r.cause == badInput
}
