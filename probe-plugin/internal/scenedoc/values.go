package scenedoc

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/tomledit"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// A value has two forms. As *written* it is what a file says, which may be only some of its parts. *Whole*, it has
// them all. What does not fit a field passes through either as it is, for the game to refuse in its own words.

// overlay returns the whole value that a written one, or one from JSON, makes of a base.
func (f *field) overlay(base, written any) any {
	if f == nil {
		return plainNumbers(written)
	}
	switch written := written.(type) {
	case nil:
		if f.Kind == world.KindEntity {
			return ""
		}
		return base
	case json.Number, int64, float64:
		return f.number(written)
	case string:
		if channels := f.channels(written); channels != nil {
			return f.overlayItems(base, channels)
		}
	case []any:
		return f.overlayItems(base, written)
	case map[string]any:
		return f.overlayFields(base, written)
	}
	return written
}

// plainNumbers turns the numbers of JSON into those of TOML.
func plainNumbers(value any) any {
	if number, ok := value.(json.Number); ok {
		x, _ := number.Float64() // too large a one is infinite, and refused
		return x
	}
	return value
}

func (f *field) number(written any) any {
	digits := fmt.Sprint(written)
	x, _ := strconv.ParseFloat(digits, 64)
	whole, err := strconv.ParseInt(digits, 10, 64)
	if err != nil && x == math.Trunc(x) && math.Abs(x) < math.MaxInt64 {
		whole, err = int64(x), nil
	}
	switch {
	case f.Kind == world.KindFloat || err != nil:
		return x
	case f.Kind == world.KindEnum && whole >= 0 && whole < int64(len(f.Enum)):
		return f.Enum[whole]
	}
	return whole
}

// channels reads "#rrggbb" or "#rrggbbaa", or returns nil.
func (f *field) channels(text string) (channels []any) {
	digits, marked := strings.CutPrefix(text, "#")
	values, err := hex.DecodeString(digits)
	if !f.isColour() || !marked || err != nil || len(values) < 3 {
		return nil
	}
	if len(values) < f.Length {
		values = append(values, 0xff)
	}
	for _, value := range values {
		channels = append(channels, float64(value)/f.channelScale())
	}
	return channels
}

func (f *field) channelScale() float64 {
	if f.Items.Kind == world.KindFloat {
		return 255
	}
	return 1
}

// inHex writes a colour as channels reads it, or returns "" if that would lose anything.
func (f *field) inHex(channels []any) string {
	text := "#"
	for i, channel := range channels {
		x, _ := strconv.ParseFloat(fmt.Sprint(channel), 64)
		level := math.Round(x * f.channelScale())
		if level < 0 || level > 255 || level/f.channelScale() != x {
			return ""
		}
		if i < 3 || level < 255 {
			text += fmt.Sprintf("%02x", int(level))
		}
	}
	return text
}

func (f *field) overlayItems(base any, written []any) any {
	old, isArray := base.([]any)
	if !isArray {
		old, _ = f.defaults().([]any)
	}
	items := slices.Clone(old)
	if f.Kind == world.KindList {
		items = []any{}
	}
	for i, item := range written {
		if i == len(items) {
			items = append(items, f.item().defaults())
		}
		items[i] = f.item().overlay(items[i], item)
	}
	return items
}

// item returns the field of each item, where a file may have put an array in place of something else.
func (f *field) item() *field {
	if f.Items == nil {
		return &field{Kind: world.KindFloat}
	}
	return f.Items
}

func (f *field) overlayFields(base any, written map[string]any) any {
	if parts, isVector := base.([]any); isVector && f.Kind == world.KindVector {
		parts = slices.Clone(parts)
		for name, part := range written {
			i := slices.Index(f.Order, name)
			if i < 0 {
				return written
			}
			parts[i] = f.Items.overlay(parts[i], part)
		}
		return parts
	}
	fields := map[string]any{}
	old, _ := base.(map[string]any)
	maps.Copy(fields, old)
	for name, part := range written {
		fields[name] = f.Properties[name].overlay(fields[name], part)
	}
	return fields
}

// step returns the part that a step of a path names, and its key in the whole value.
func (f *field) step(whole any, step string) (part *field, key string, err error) {
	if i := slices.Index(f.Order, step); i >= 0 && f.Kind == world.KindVector {
		step = strconv.Itoa(i)
	}
	switch {
	case f.Properties[step] != nil:
		return f.Properties[step], step, nil
	case f.Items != nil && tomledit.At(whole, step) != nil:
		return f.Items, step, nil
	}
	return nil, "", fault.New("unknown-field", "there is no field or item %q", step).
		Fix("%s", fault.Suggest(step, f.Order))
}

// update returns a whole value in which the part at some steps is changed.
func (f *field) update(whole any, steps []string, change func(part *field, old any) any) (any, error) {
	if len(steps) == 0 {
		return change(f, whole), nil
	}
	part, key, err := f.step(whole, steps[0])
	if err != nil {
		return nil, err
	}
	changed, err := part.update(tomledit.At(whole, key), steps[1:], change)
	if items, isArray := whole.([]any); isArray && part == f.Items {
		i, _ := strconv.Atoi(key)
		items = slices.Clone(items)
		items[i] = changed
		return items, err
	}
	fields := map[string]any{}
	old, _ := whole.(map[string]any)
	maps.Copy(fields, old)
	fields[key] = changed
	return fields, err
}

// A revision is a value on its way from one whole to another.
type revision struct {
	written, old, next any
	inherits           bool // the parts that are not written follow a prefab's
}

// write returns the least that must be written for the next value, in the style of what is written now.
func (f *field) write(r revision) any {
	if tomledit.Equal(r.old, r.next) {
		return r.written
	}
	fields, isTable := r.next.(map[string]any)
	items, isArray := r.next.([]any)
	switch {
	case f == nil:
	case isTable && f.Kind == world.KindStruct:
		return f.writeFields(r, fields)
	case isArray && f.Kind == world.KindVector && len(items) == f.Length:
		return f.writeVector(r, items)
	case isArray && f.Kind == world.KindList:
		return f.writeList(r, items)
	case isArray && f.Kind == world.KindArray:
		return f.writeArray(r, items)
	}
	return r.next
}

func (r revision) part(key string) revision {
	return revision{tomledit.At(r.written, key), tomledit.At(r.old, key), tomledit.At(r.next, key), r.inherits}
}

func (f *field) writeFields(r revision, next map[string]any) any {
	fields := map[string]any{}
	written, _ := r.written.(map[string]any)
	maps.Copy(fields, written)
	for name := range next {
		if part := f.Properties[name].write(r.part(name)); part != nil {
			fields[name] = part
		}
	}
	return fields
}

func (f *field) writeVector(r revision, next []any) any {
	var changed []int
	for i := range next {
		if part := r.part(strconv.Itoa(i)); !tomledit.Equal(part.old, part.next) {
			changed = append(changed, i)
		}
	}
	items, isArray := r.written.([]any)
	byName, isTable := r.written.(map[string]any)
	switch {
	case isArray:
		return next[:max(len(items), 1+slices.Max(changed))]
	case f.isColour() && !isTable && f.inHex(next) != "":
		return f.inHex(next)
	case isTable || r.written == nil && r.inherits && len(changed) == 1:
		parts := map[string]any{}
		maps.Copy(parts, byName)
		for _, i := range changed {
			parts[f.Order[i]] = next[i]
		}
		return parts
	}
	return next
}

// writeList keeps the way in which the items that stay are written.
func (f *field) writeList(r revision, next []any) any {
	written, _ := r.written.([]any)
	old, _ := r.old.([]any)
	if len(written) != len(old) { // they are a prefab's
		written, old = nil, nil
	}
	start, end := tomledit.Alike(old, next)
	items := make([]any, len(next))
	for i, item := range next {
		was := i
		if i >= len(next)-end {
			was += len(old) - len(next)
		}
		if i < start || i >= len(next)-end || len(old) == len(next) {
			items[i] = f.Items.write(revision{written[was], old[was], item, false})
		} else {
			items[i] = f.Items.writeAfresh(item)
		}
	}
	return items
}

// writeAfresh returns how to write an item that starts from its defaults.
func (f *field) writeAfresh(whole any) any {
	if f.Kind == world.KindStruct {
		return f.write(revision{map[string]any{}, f.defaults(), whole, false})
	}
	return whole
}

// writeArray writes the items up to the last one that changes.
func (f *field) writeArray(r revision, next []any) any {
	written, _ := r.written.([]any)
	old, _ := r.old.([]any)
	length := len(next)
	for length > len(written) && length <= len(old) && tomledit.Equal(old[length-1], next[length-1]) {
		length--
	}
	items := make([]any, length)
	for i := range items {
		part := r.part(strconv.Itoa(i))
		switch {
		case part.written != nil:
		case f.Items.Kind == world.KindStruct:
			part.written = map[string]any{}
		default:
			part.written = part.old
		}
		items[i] = f.Items.write(part)
	}
	return items
}
