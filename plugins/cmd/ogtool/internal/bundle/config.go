package bundle

import (
	"bytes"
	"encoding/json"
)

// Config is a slot's config table, on its way from JSON to TOML.
type Config map[string]any

// UnmarshalJSON keeps numbers as they are written, so that integers stay integers.
func (c *Config) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode((*map[string]any)(c))
}
