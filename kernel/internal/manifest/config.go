package manifest

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Config is a slot's config table, whose keys only its plugin knows.
type Config map[string]any

// UnmarshalTOML lays a table over the config, merging the tables inside it.
func (c *Config) UnmarshalTOML(value any) error {
	table, ok := value.(map[string]any)
	if !ok {
		return errors.New("it must be a table, such as { vsync = true }")
	}
	*c = merge(*c, table)
	return nil
}

func merge(under, over map[string]any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, under)
	for key, value := range over {
		if table, ok := value.(map[string]any); ok {
			below, _ := merged[key].(map[string]any)
			value = merge(below, table)
		}
		merged[key] = value
	}
	return merged
}

// ConfigFor checks a slot's config against the keys that a plugin declares, and
// returns it as JSON. Whatever is wrong is left out, so a fallback can use the rest.
func (m *Manifest) ConfigFor(s *Slot, keys []contract.ConfigKey) ([]byte, error) {
	c := configChecker{checker{Manifest: m}, "plugins." + s.Name + ".config.", keys}
	data, err := json.Marshal(c.table("", s.Config))
	return data, errors.Join(append(c.faults, err)...)
}

type configChecker struct {
	checker
	prefix string
	keys   []contract.ConfigKey
}

func (c *configChecker) table(parent string, table map[string]any) map[string]any {
	accepted := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		inner, isTable := table[name].(map[string]any)
		switch i := slices.IndexFunc(c.keys, func(k contract.ConfigKey) bool { return k.Name == parent+name }); {
		case i >= 0:
			if value, ok := c.value(c.keys[i], table[name]); ok {
				accepted[name] = value
			}
		case isTable && len(inner) > 0:
			accepted[name] = c.table(parent+name+".", inner)
		default:
			var known []string
			for _, k := range c.keys {
				known = append(known, k.Name)
			}
			key := c.prefix + parent + name
			c.add(key, fault.New("manifest-unknown-key", "unknown key %s", key).
				Fix("%s", fault.Suggest(parent+name, known)))
		}
	}
	return accepted
}

func (c *configChecker) value(k contract.ConfigKey, value any) (any, bool) {
	key, before := c.prefix+k.Name, len(c.faults)
	l, _ := c.origin(strings.Split(key, ".")...)
	if k.Type == "string" && typeOf(value) != "string" && l.flag != nil && l.flag.Key == key {
		value = l.flag.Value // --set room=42 means the text
	}
	if is := typeOf(value); is != k.Type && (is != "integer" || k.Type != "number") {
		c.add(key, fault.New("manifest-type", "%s cannot be %v", key, value).Fix("write a value of type %s", k.Type))
	} else if text, ok := value.(string); ok && len(k.Choices) > 0 {
		c.oneOf(key, text, k.Choices...)
	}
	return value, len(c.faults) == before
}

func typeOf(value any) string {
	switch v := value.(type) {
	case bool:
		return "boolean"
	case int64:
		return "integer"
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			return "number"
		}
	case string:
		return "string"
	case []any, []map[string]any:
		return "array"
	case map[string]any:
		return "table"
	}
	return ""
}
