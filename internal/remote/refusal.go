package remote

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
)

const maxRefusalBytes = 16 << 10

// Cause is what a refusal is put down to.
type Cause int

// The causes.
const (
	Unexplained Cause = iota
	BadInput
	OutOfCredit
)

// These match the bodies of refusals.
var (
	// llama.cpp and Ollama send these with status 500.
	saysTooLong = regexp.MustCompile(`too large to process|exceeds the (available )?context (length|size)`)
	// These are the error codes of OpenAI and of DashScope.
	saysOutOfCredit = regexp.MustCompile(`"(code|type)"\s*:\s*"(insufficient_quota|Arrearage)"`)
	saysBatchLimit  = regexp.MustCompile(`(?:batch size is invalid, it should not be larger than|maximum allowed batch size) (\d+)`)
)

// Refusal is a reply other than 200. It keeps nothing of the body, in which
// endpoints echo inputs and keys.
type Refusal struct {
	Role   Role
	Status int
	Cause  Cause
	// BatchLimit is how many inputs the endpoint says that it takes, or 0.
	BatchLimit int
}

func readRefusal(role Role, resp *http.Response) Refusal {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxRefusalBytes)) // The status will do without it.
	r := Refusal{Role: role, Status: resp.StatusCode}
	switch {
	case r.Status == http.StatusPaymentRequired, saysOutOfCredit.Match(body):
		r.Cause = OutOfCredit
	case r.Status == http.StatusBadRequest, r.Status == http.StatusRequestEntityTooLarge, r.Status == http.StatusUnprocessableEntity:
		r.Cause = BadInput
	case r.Status == http.StatusInternalServerError && saysTooLong.Match(body):
		r.Cause = BadInput
	}
	if match := saysBatchLimit.FindSubmatch(body); match != nil {
		r.BatchLimit, _ = strconv.Atoi(string(match[1]))
	}
	return r
}

func (r Refusal) Error() string {
	if r.Cause == OutOfCredit {
		return fmt.Sprintf("%s's account is out of credit or quota (status %d); add credit, or change %s_API_KEY", r.Role.Name, r.Status, r.Role.Setting)
	}
	answer := fmt.Sprintf("%s answered %d %s", r.Role.Name, r.Status, http.StatusText(r.Status))
	switch r.Status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return fmt.Sprintf("%s; check %s_API_KEY", answer, r.Role.Setting)
	case http.StatusNotFound:
		return fmt.Sprintf("%s; check %s_URL and %[2]s_MODEL", answer, r.Role.Setting)
	}
	return answer
}

// temporary reports whether the same request may pass a moment later.
func (r Refusal) temporary() bool {
	return r.Cause == Unexplained && (r.Status == http.StatusRequestTimeout || r.Status == http.StatusTooManyRequests || r.Status >= 500)
}

// BlamesInput returns the refusal in err, if it is put down to the request's inputs.
func BlamesInput(err error) (Refusal, bool) {
	r, ok := errors.AsType[Refusal](err)
	return r, ok && r.Cause == BadInput
}
