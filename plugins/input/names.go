package input

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// names holds the wire names of an enumeration, indexed by value; gaps are "".
type names[T ~uint8] []string

func (n names[T]) of(v T) string {
	if int(v) >= len(n) {
		return ""
	}
	return n[v]
}

func (n names[T]) parse(what, name string) (T, error) {
	if i := slices.Index(n, name); i >= 0 && name != "" {
		return T(i), nil
	}
	known := slices.DeleteFunc(slices.Clone(n), func(s string) bool { return s == "" })
	return 0, invalid("unknown %s %q", what, name).Fix("%s", fault.Suggest(name, known))
}

// unmarshal is parse for decoding, where the empty name stands for a nameless zero.
func (n names[T]) unmarshal(what string, text []byte, v *T) (err error) {
	if len(text) == 0 && n[0] == "" {
		*v = 0
		return nil
	}
	*v, err = n.parse(what, string(text))
	return err
}

func invalid(format string, args ...any) *fault.Error {
	return fault.New("input-invalid", format, args...)
}
