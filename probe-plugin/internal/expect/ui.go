package expect

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// TextPattern matches the text of a UI element: a part of it or, after "=", all.
type TextPattern string

// Matches reports whether text fits the pattern.
func (p TextPattern) Matches(text string) bool {
	if whole, exact := strings.CutPrefix(string(p), "="); exact {
		return text == whole
	}
	return strings.Contains(text, string(p))
}

type uiText struct{ pattern TextPattern }

func parseUI(text string) (form, bool) {
	id, rest, _ := strings.Cut(text, ":")
	if id == "text" {
		return uiText{TextPattern(rest)}, rest != "" && rest != "="
	}
	c, ok := parseComparison(rest)
	return uiField{id, c}, ok && id != ""
}

func (f uiText) expected() any { return f.pattern }

func (f uiText) check(ctx context.Context, s Subject) (any, error) {
	elements, err := s.UI(ctx)
	if err != nil {
		return nil, err
	}
	texts := []string{}
	for _, element := range elements {
		if f.pattern.Matches(element.Text) {
			return object{"id": element.ID, "text": element.Text}, nil
		}
		if element.Text != "" {
			texts = append(texts, element.Text)
		}
	}
	return texts, fmt.Errorf("no element shows %q; the UI shows %q", f.pattern, texts)
}

// uiField compares a field of an element in sight. Each state is a field too, which is true or false.
type uiField struct {
	id string
	comparison
}

func (f uiField) check(ctx context.Context, s Subject) (any, error) {
	elements, err := s.UI(ctx)
	if err != nil {
		return nil, err
	}
	elements = slices.Clone(elements)
	slices.Reverse(elements)
	i := IndexOfID(elements, f.id)
	if i < 0 {
		return nil, fmt.Errorf("no UI element %s is in sight; %s", f.id, fault.Suggest(f.id, IDs(elements)))
	}
	if slices.Contains(inspect.UIStateNames[:], f.path) {
		return f.against(encode(object{f.path: slices.Contains(elements[i].States, f.path)}))
	}
	return f.against(encode(elements[i]))
}

// IndexOfID returns the index of the element with an id, else of the first whose id ends in it, else -1.
func IndexOfID(elements []inspect.UIElement, id string) int {
	if i := slices.IndexFunc(elements, func(e inspect.UIElement) bool { return e.ID == id }); i >= 0 {
		return i
	}
	return slices.IndexFunc(elements, func(e inspect.UIElement) bool { return strings.HasSuffix(e.ID, "/"+id) })
}

// IDs lists the elements' ids, whole and by their last parts.
func IDs(elements []inspect.UIElement) (all []string) {
	for _, e := range elements {
		if e.ID != "" {
			all = append(all, e.ID, path.Base(e.ID))
		}
	}
	return all
}
