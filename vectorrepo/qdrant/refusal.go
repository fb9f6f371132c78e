package qdrant

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

var (
	errFull          = errors.New("there is no room; add memory or disk, or raise the collection's strict mode limits")
	errNoExact       = errors.New("strict mode forbids exact search")
	errUnindexed     = errors.New("strict mode forbids a filter on a field without an index; raise max_payload_index_count and reindex")
	errNoMoreIndexes = errors.New("strict mode allows no more payload indexes; raise max_payload_index_count")
)

// overLimit is strict mode's refusal of a number that is too high.
type overLimit struct {
	// what is Qdrant's name for the number.
	what string
	most int
}

func (o overLimit) Error() string { return fmt.Sprintf("strict mode caps %q at %d", o.what, o.most) }

// Qdrant tells its refusals apart only by their messages.
var (
	saysFull          = regexp.MustCompile(`Max [a-z ]+ limit of \S+ reached|(Resident memory|Disk) usage is at|No space left on device`)
	saysNoExact       = regexp.MustCompile(`Exact search disabled`)
	saysUnindexed     = regexp.MustCompile(`Index required but not found`)
	saysNoMoreIndexes = regexp.MustCompile(`maximum number of payload indices`)
	saysOverLimit     = regexp.MustCompile(`Limit exceeded \d+ > (\d+) for "([a-z_ ]+)"`)
	// saysOtherLimit matches only words and numbers that are Qdrant's own.
	saysOtherLimit = regexp.MustCompile(`(Filter condition|Condition size) limit reached \(\d+ > \d+\)|(Read|Write) rate limit exceeded`)
)

// describe keeps the server's message only where it is about the connection or
// a limit; any other could quote a payload.
func describe(action string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("qdrant: %s: %w", action, causeOf(err))
}

func causeOf(err error) error {
	message := err.Error()
	if match := saysOverLimit.FindStringSubmatch(message); match != nil {
		most, _ := strconv.Atoi(match[1])
		return overLimit{what: match[2], most: most}
	}
	switch code := status.Code(err); {
	case code == codes.Unavailable:
		return err
	case saysFull.MatchString(message):
		return errFull
	case saysNoExact.MatchString(message):
		return errNoExact
	case saysUnindexed.MatchString(message):
		return errUnindexed
	case saysNoMoreIndexes.MatchString(message):
		return errNoMoreIndexes
	case saysOtherLimit.MatchString(message):
		return fmt.Errorf("strict mode refused it: %s", saysOtherLimit.FindString(message))
	default:
		return errors.New(code.String())
	}
}
