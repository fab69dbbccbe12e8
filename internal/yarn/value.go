package yarn

import "strconv"

// Kind is the type of a value.
type Kind uint8

// The kinds. Any stands only in a signature, for a parameter that takes them all.
const (
	Any Kind = iota
	Number
	String
	Bool
)

// String returns the kind's name in Yarn.
func (k Kind) String() string { return [...]string{"any", "number", "string", "bool"}[k] }

// Value is a number, a string or a truth value, which is kept as the number 0 or 1.
type Value struct {
	Kind   Kind
	Number float32
	Text   string
}

// NumberOf returns a number as a value.
func NumberOf(n float32) Value { return Value{Kind: Number, Number: n} }

// StringOf returns a string as a value.
func StringOf(s string) Value { return Value{Kind: String, Text: s} }

// BoolOf returns a truth value as a value.
func BoolOf(b bool) Value {
	if b {
		return Value{Kind: Bool, Number: 1}
	}
	return Value{Kind: Bool}
}

// True reports whether a truth value is true.
func (v Value) True() bool { return v.Number != 0 }

// String writes the value as a line shows it.
func (v Value) String() string {
	switch {
	case v.Kind == Number:
		return strconv.FormatFloat(float64(v.Number+0), 'f', -1, 32) // adding zero drops the sign of -0
	case v.Kind == Bool && v.True():
		return "True"
	case v.Kind == Bool:
		return "False"
	}
	return v.Text
}

// Signature is what a function takes and gives.
type Signature struct {
	Params []Kind
	Result Kind
}

// Function is one that dialogue can call.
type Function struct {
	Signature
	Call func(args []Value) (Value, error)
}
