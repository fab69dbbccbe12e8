package expect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// comparison is "<path><op><value>". Its values are decoded JSON.
type comparison struct {
	path, op string
	value    any
}

var operator = regexp.MustCompile(`==|!=|<=|>=|<|>`)

func parseComparison(text string) (comparison, bool) {
	at := operator.FindStringIndex(text)
	if at == nil {
		return comparison{}, false
	}
	c := comparison{path: strings.TrimSpace(text[:at[0]]), op: text[at[0]:at[1]]}
	if value := strings.TrimSpace(text[at[1]:]); json.Unmarshal([]byte(value), &c.value) != nil {
		c.value = value
	}
	return c, c.path != ""
}

func (c comparison) expected() any { return object{"path": c.path, "op": c.op, "value": c.value} }

// against finds the path in a document and compares what is there.
func (c comparison) against(document json.RawMessage) (any, error) {
	var root any
	if err := json.Unmarshal(document, &root); err != nil {
		return nil, err
	}
	got, err := lookup(root, c.path)
	if err != nil {
		return nil, fmt.Errorf("there is no %s: %w", c.path, err)
	}
	var holds bool
	switch order, ordered := order(got, c.value); {
	case c.op == "==" || c.op == "!=":
		holds = reflect.DeepEqual(got, c.value) == (c.op == "==")
	case !ordered:
		return got, fmt.Errorf("%s is %s, and %s needs two numbers or two strings", c.path, encode(got), c.op)
	default: // the operator spells out the orders that it accepts
		holds = strings.Contains(c.op, [...]string{"<", "=", ">"}[order+1])
	}
	return got, unless(holds, "%s is %s, expected %s %s", c.path, encode(got), c.op, encode(c.value))
}

func order(a, b any) (order int, ordered bool) {
	switch a := a.(type) {
	case float64:
		b, ok := b.(float64)
		return cmp.Compare(a, b), ok
	case string:
		b, ok := b.(string)
		return cmp.Compare(a, b), ok
	}
	return 0, false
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
		return nil, fmt.Errorf("%s", fault.Suggest(head, slices.Sorted(maps.Keys(value))))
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

// Lookup returns the value at a dotted path into a JSON object.
func Lookup(object map[string]json.RawMessage, path string) (json.RawMessage, error) {
	var root any
	if err := json.Unmarshal(encode(object), &root); err != nil {
		return nil, err
	}
	value, err := lookup(root, path)
	return encode(value), err
}
