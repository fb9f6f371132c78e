package httpapi

import (
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"

	"github.com/stemma-memory/stemma/internal/text"
)

var strictJSON = huma.Format{
	Marshal: huma.DefaultJSONFormat.Marshal,
	Unmarshal: func(data []byte, v any) error {
		if err := text.CheckJSON(data); err != nil {
			return err
		}
		return json.Unmarshal(data, v)
	},
}
