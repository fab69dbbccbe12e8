package tomledit

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// decode returns the value that some text spells, or nil.
func decode(text string) any {
	var holder struct{ V any }
	_ = toml.Unmarshal([]byte("V = "+text), &holder) // such as a number that is too large
	return plain(holder.V)
}

// plain gives every array the one type []any.
func plain(value any) any {
	switch value := value.(type) {
	case []map[string]any:
		items := make([]any, len(value))
		for i, table := range value {
			items[i] = plain(table)
		}
		return items
	case []any:
		for i := range value {
			value[i] = plain(value[i])
		}
	case map[string]any:
		for name := range value {
			value[name] = plain(value[name])
		}
	}
	return value
}

func (l *line) read() any {
	if l.decoded == nil {
		l.decoded = decode(l.value)
	}
	return l.decoded
}

func (l *line) rewrite(value string) { l.value, l.decoded = value, nil }

// format writes a value on one line.
func format(value any) string {
	var parts []string
	switch value := value.(type) {
	case float64:
		return formatFloat(value)
	case string:
		return formatString(value)
	case []any:
		for _, item := range value {
			parts = append(parts, format(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		if len(value) == 0 {
			return "{}"
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, formatKey(name)+" = "+format(value[name]))
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	return fmt.Sprint(value)
}

func formatFloat(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	text := strconv.FormatFloat(x, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// formatString relies on JSON's strings being TOML's, but for the delete character.
func formatString(s string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.ReplaceAll(strings.TrimSpace(text.String()), "\x7f", `\u007f`)
}

func formatKey(path ...string) string { return toml.Key(path).String() }

// Equal reports whether two values are the same. A whole number equals its float.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case []any:
		items, ok := b.([]any)
		return ok && slices.EqualFunc(a, items, Equal)
	case map[string]any:
		table, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, table, Equal)
	case int64:
		return b == a || b == float64(a)
	case float64:
		whole, ok := b.(int64)
		return b == a || ok && float64(whole) == a
	}
	return reflect.DeepEqual(a, b)
}

// At returns the part of a value at a path, or nil.
func At(value any, path ...string) any {
	for _, step := range path {
		switch container := value.(type) {
		case map[string]any:
			value = container[step]
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(container) {
				return nil
			}
			value = container[i]
		default:
			return nil
		}
	}
	return value
}

// Alike returns how many items two arrays have in common at their start, and how many more at their end.
func Alike(a, b []any) (start, end int) {
	shorter := min(len(a), len(b))
	for start < shorter && Equal(a[start], b[start]) {
		start++
	}
	for start+end < shorter && Equal(a[len(a)-1-end], b[len(b)-1-end]) {
		end++
	}
	return start, end
}
