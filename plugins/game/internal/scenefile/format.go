package scenefile

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/internal/world"
)

// header joins keys as a TOML table's header does, quoting those that need it.
func header(path []string) string { return toml.Key(path).String() }

// format writes a value as TOML on one line. Old is what the file has there, whose style it follows.
func (e *Editor) format(v world.Value, old any) (string, error) {
	f := v.Field
	switch f.Kind {
	case world.KindInt, world.KindUint, world.KindFloat:
		return formatNumber(v)
	case world.KindEntity:
		var id string
		_ = json.Unmarshal(v.AppendJSON(nil), &id) // a string, or null
		if id == "" {
			return `""`, nil
		}
		if key := e.Refer(id); key != "" {
			quoted, err := json.Marshal(key)
			return string(quoted), err
		}
		return "", fmt.Errorf("it refers to %s, which is not in the scene", id)
	case world.KindBool, world.KindEnum, world.KindText, world.KindAsset:
		return v.String(), nil // JSON's strings are TOML's too
	}
	if _, hex := old.(string); hex {
		if text, exact := formatColor(v); exact {
			return text, nil
		}
	}
	parts := make([]string, v.Len())
	for i := range parts {
		text, err := e.format(v.Index(i), nil)
		if err != nil {
			return "", err
		}
		parts[i] = text
		if f.Kind == world.KindStruct {
			parts[i] = header([]string{f.Fields[i].Name}) + " = " + text
		}
	}
	if f.Kind == world.KindStruct {
		return "{ " + strings.Join(parts, ", ") + " }", nil
	}
	return "[" + strings.Join(parts, ", ") + "]", nil
}

// formatNumber refuses what the scene could not be loaded with again.
func formatNumber(v world.Value) (string, error) {
	f, text := v.Field, v.String()
	x, err := strconv.ParseFloat(text, 64)
	outside := f.Min != nil && x < *f.Min || f.Max != nil && x > *f.Max
	if err != nil || outside || f.Kind == world.KindUint && x >= math.MaxInt64 {
		return "", fmt.Errorf("%s is outside its range", text)
	}
	if f.Kind == world.KindFloat && !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text, nil
}

// formatColor writes "#rrggbb" or "#rrggbbaa", and reports whether that loses nothing.
func formatColor(v world.Value) (text string, exact bool) {
	for i := range v.Len() {
		x, scale := v.Index(i).Float(), 1.0
		if v.Index(i).Field.Kind == world.KindFloat {
			scale = 255
		}
		channel := math.Round(x * scale)
		if channel < 0 || channel > 255 || float32(channel/scale) != float32(x) {
			return "", false
		}
		if i < 3 || channel < 255 {
			text += fmt.Sprintf("%02x", int(channel))
		}
	}
	return `"#` + text + `"`, true
}
