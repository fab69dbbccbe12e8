package members

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
)

// outlineDepth is how many levels of objects a usage spells out.
const outlineDepth = 2

// schema is as much of a JSON Schema as a usage shows.
type schema struct {
	Type       string
	Encoding   string `json:"contentEncoding"`
	Properties map[string]*schema
	Items      *schema
}

// explain returns a member's help, whose usage is such as "pick(x: number, y: number) -> {entity: string}".
func (m member) explain(name string) answers.Member {
	method := m.describe()
	var params, result schema
	_ = json.Unmarshal(method.Params, &params) // a plugin need give no schema
	_ = json.Unmarshal(method.Result, &result)
	request := params.fields(m.params, outlineDepth)
	if params.Type != "object" {
		request = "..."
	}
	return answers.Member{
		Name:   name,
		Usage:  fmt.Sprintf("%s(%s) -> %s", name, request, result.outline(outlineDepth)),
		Doc:    method.Doc,
		Params: method.Params,
		Result: method.Result,
	}
}

func (s *schema) outline(depth int) string {
	switch {
	case s == nil:
		return "any"
	case s.Type == "array":
		return "[" + s.Items.outline(depth) + "]"
	case len(s.Properties) > 0 && depth > 0:
		return "{" + s.fields(nil, depth-1) + "}"
	}
	return cmp.Or(s.Encoding, s.Type, "any")
}

// fields outlines the properties that are named, or else all of them.
func (s *schema) fields(names []string, depth int) string {
	if names == nil {
		names = slices.Sorted(maps.Keys(s.Properties))
	}
	outlines := make([]string, len(names))
	for i, name := range names {
		outlines[i] = name + ": " + s.Properties[strings.TrimSuffix(name, "?")].outline(depth)
	}
	return strings.Join(outlines, ", ")
}
