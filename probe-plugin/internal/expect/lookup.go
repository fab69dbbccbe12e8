package expect

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Lookup returns the value at a dotted path into a JSON object.
func Lookup(object map[string]json.RawMessage, path string) (json.RawMessage, error) {
	root, err := decode(encode(object))
	if err != nil {
		return nil, err
	}
	value, err := lookup(root, path)
	return encode(value), err
}

// lookup follows a dotted path. Keys may hold dots, and the longest wins; lists
// take an index, or x, y, z and w for the first four.
func lookup(value any, path string) (any, error) {
	if path == "" {
		return value, nil
	}
	head, rest, _ := strings.Cut(path, ".")
	switch value := value.(type) {
	case map[string]any:
		for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
			if child, ok := value[path[:end]]; ok {
				return lookup(child, strings.TrimPrefix(path[end:], "."))
			}
		}
		if head == "og" { // which starts the name of each of the engine's types
			name, _, _ := strings.Cut(rest, ".")
			head += "." + name
		}
		return nil, errors.New(fault.Suggest(head, slices.Collect(maps.Keys(value))))
	case []any:
		index, err := strconv.Atoi(head)
		if err != nil {
			index = slices.Index([]string{"x", "y", "z", "w"}, head)
		}
		if index < 0 || index >= len(value) {
			return nil, fmt.Errorf("a list of %d has no item %s", len(value), head)
		}
		return lookup(value[index], rest)
	}
	return nil, fmt.Errorf("%s has no field %s", encode(value), head)
}
