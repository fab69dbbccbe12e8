package input

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// fieldIndex finds Event's fields by their JSON names.
var fieldIndex = func() map[string]int {
	index := map[string]int{}
	for field := range reflect.TypeFor[Event]().Fields() {
		index[field.Tag.Get("json")] = field.Index[0]
	}
	return index
}()

// MarshalJSON writes the fields of e's kind, leaving out optional ones that are
// zero. It refuses an event that is not valid.
func (e Event) MarshalJSON() ([]byte, error) {
	if err := e.Validate(); err != nil {
		return nil, err
	}
	s := shapes[e.Kind]
	event := reflect.ValueOf(e)
	object := map[string]any{"kind": e.Kind}
	for i, name := range slices.Concat(s.required, s.optional) {
		if field := event.Field(fieldIndex[name]); i < len(s.required) || !field.IsZero() {
			object[name] = field.Interface()
		}
	}
	if e.Kind == KindGamepad && e.Disconnected {
		object["connected"] = false
	}
	return json.Marshal(object)
}

// UnmarshalJSON reads and validates an event. Members that its kind does not
// have are ignored.
func (e *Event) UnmarshalJSON(data []byte) error {
	var object map[string]json.RawMessage
	if err := json.Unmarshal(data, &object); err != nil {
		return invalid("input is not an object: %w", err)
	}
	*e = Event{}
	if err := json.Unmarshal(object["kind"], &e.Kind); err != nil {
		return invalid("input has no kind").Fix(`add one, such as "kind":"key"`)
	}
	s := shapes[e.Kind]
	event := reflect.ValueOf(e).Elem()
	for i, name := range slices.Concat(s.required, s.optional) {
		raw := object[name]
		if raw == nil || string(raw) == "null" {
			if i < len(s.required) {
				return invalid("%s input has no %s", e.Kind, name).Fix("give all of %v", s.required)
			}
			continue
		}
		if err := decodeField(event.Field(fieldIndex[name]), raw); err != nil {
			if fault.Code(err) != "" {
				return err
			}
			return invalid("%s of %s input: %w", name, e.Kind, err)
		}
	}
	if raw := object["connected"]; raw != nil && e.Kind == KindGamepad {
		connected := true
		if err := json.Unmarshal(raw, &connected); err != nil {
			return invalid("connected of gamepad input: %w", err)
		}
		e.Disconnected = !connected
	}
	return e.Validate()
}

// decodeField is json.Unmarshal, except that it does not pad or cut an array.
func decodeField(field reflect.Value, raw json.RawMessage) error {
	if field.Kind() == reflect.Array {
		var items []json.RawMessage
		if err := json.Unmarshal(raw, &items); err == nil && len(items) != field.Len() {
			return invalid("%d numbers, not %d", len(items), field.Len())
		}
	}
	return json.Unmarshal(raw, field.Addr().Interface())
}
