package mcpapi

import (
	"encoding/json"
	"errors"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/stemma-memory/stemma/internal/text"
)

// members are the values of a JSON object, still as text, so that long numbers keep their digits.
type members map[string]json.RawMessage

// sentChecker is for arguments that must also know which of them were sent empty.
type sentChecker interface {
	checkSent(sent members) error
}

// decode normalizes the arguments of a call, and refuses what the schema then does not allow.
func decode[In any](schema *jsonschema.Resolved, arguments json.RawMessage) (in In, err error) {
	if len(arguments) == 0 {
		arguments = json.RawMessage("{}")
	}
	if err := text.CheckJSON(arguments); err != nil {
		return in, err
	}
	if err := checkArguments[In](arguments); err != nil {
		return in, err
	}
	var sent members
	if json.Unmarshal(arguments, &sent) != nil {
		return in, errors.New("must be a JSON object")
	}
	normal, err := normalize(schema.Schema(), sent)
	if err != nil {
		return in, err
	}
	// Lists that came as strings can be counted only now.
	if err := checkArguments[In](normal); err != nil {
		return in, err
	}
	if err := validate(schema, normal); err != nil {
		return in, err
	}
	if err := json.Unmarshal(normal, &in); err != nil {
		return in, err
	}
	if checker, ok := any(in).(sentChecker); ok {
		return in, checker.checkSent(sent)
	}
	return in, nil
}

func validate(schema *jsonschema.Resolved, arguments json.RawMessage) error {
	var given map[string]any
	if json.Unmarshal(arguments, &given) != nil {
		return errors.New("holds a number that is out of range")
	}
	return schema.Validate(given)
}
