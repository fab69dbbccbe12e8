package expect

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// comparison is "<path><op><value>". Its values are decoded JSON, with numbers as json.Number.
type comparison struct {
	path, op string
	value    any
	bare     bool // the value was not JSON, and so is text
}

var operator = regexp.MustCompile(`==|!=|<=|>=|<|>`)

func parseComparison(text string) (comparison, bool) {
	at := operator.FindStringIndex(text)
	if at == nil {
		return comparison{}, false
	}
	c := comparison{path: strings.TrimSpace(text[:at[0]]), op: text[at[0]:at[1]]}
	written := strings.TrimSpace(text[at[1]:])
	value, err := decode([]byte(written))
	if err != nil {
		value, c.bare = written, true
	}
	c.value = value
	return c, c.path != ""
}

// decode keeps numbers as they are written, so that large whole ones stay exact.
func decode(data []byte) (value any, err error) {
	if !json.Valid(data) {
		return nil, errors.New("it is not JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

func (c comparison) expected() any { return object{"path": c.path, "op": c.op, "value": c.value} }

// against finds the path in a document and compares what is there.
func (c comparison) against(document json.RawMessage) (any, error) {
	root, err := decode(document)
	if err != nil {
		return nil, err
	}
	got, err := lookup(root, c.path)
	if err != nil {
		return nil, fmt.Errorf("there is no %s: %w", c.path, err)
	}
	holds, err := c.holdsFor(got)
	if err != nil {
		return got, fmt.Errorf("%s is %s, %w", c.path, encode(got), err)
	}
	return got, unless(holds, "%s is %s, expected %s %s", c.path, encode(got), c.op, encode(c.value))
}

// holdsFor fails where the comparison could only come out one way, whatever the game did.
func (c comparison) holdsFor(got any) (bool, error) {
	if c.op != "==" && c.op != "!=" {
		order, err := order(got, c.value)
		return strings.Contains(c.op, [...]string{"<", "=", ">"}[order+1]), err // an operator spells its orders
	}
	same, err := equal(got, c.value)
	if text, _ := c.value.(string); err == nil && !same && c.bare && strings.HasPrefix(text, "=") {
		return false, fmt.Errorf("and there is no operator %s=; write %s, or put the value in quotes", c.op, c.op)
	}
	return same == (c.op == "=="), err
}

// equal compares values of one type. Null is of every type.
func equal(got, want any) (bool, error) {
	if got == nil || want == nil {
		return got == nil && want == nil, nil
	}
	if _, isNumber := got.(json.Number); isNumber && want == "NaN" {
		return false, nil
	}
	switch got := got.(type) {
	case bool:
		if want, ok := want.(bool); ok {
			return got == want, nil
		}
	case []any:
		if want, ok := want.([]any); ok {
			return equalLists(got, want)
		}
	case map[string]any:
		if want, ok := want.(map[string]any); ok {
			return equalObjects(got, want)
		}
	default:
		order, err := order(got, want)
		return order == 0, err
	}
	return false, mismatched(got, want)
}

func equalLists(got, want []any) (bool, error) {
	all := len(got) == len(want)
	for i := range min(len(got), len(want)) {
		same, err := equal(got[i], want[i])
		if err != nil {
			return false, err
		}
		all = all && same
	}
	return all, nil
}

func equalObjects(got, want map[string]any) (bool, error) {
	all := len(got) == len(want)
	for _, key := range slices.Sorted(maps.Keys(want)) {
		field, present := got[key]
		same, err := equal(field, want[key])
		if err != nil {
			return false, err
		}
		all = all && present && same
	}
	return all, nil
}

// order compares two strings, or two numbers.
func order(got, want any) (int, error) {
	gotText, gotIsText := got.(string)
	wantText, wantIsText := want.(string)
	if gotIsText && wantIsText {
		return cmp.Compare(gotText, wantText), nil
	}
	a, aIsNumber := number(got)
	b, bIsNumber := number(want)
	switch {
	case got == "NaN" && bIsNumber:
		return 0, errors.New("which is neither equal to, less nor greater than a number")
	case aIsNumber && bIsNumber:
		return a.Cmp(b), nil
	case typeOf(got) == typeOf(want):
		return 0, errors.New("and only two numbers or two strings have an order")
	}
	return 0, mismatched(got, want)
}

// number reads a number: a whole one exactly, any other as the nearest float64, and the infinities from
// the text that stands for them.
func number(value any) (*big.Float, bool) {
	switch value {
	case "+Inf":
		return big.NewFloat(math.Inf(1)), true
	case "-Inf":
		return big.NewFloat(math.Inf(-1)), true
	}
	text, isNumber := value.(json.Number)
	if !isNumber {
		return nil, false
	}
	if whole, ok := new(big.Int).SetString(string(text), 10); ok {
		return new(big.Float).SetInt(whole), true
	}
	nearest, _ := strconv.ParseFloat(string(text), 64) // infinite when it is out of range
	return big.NewFloat(nearest), true
}

func mismatched(got, want any) error {
	fix := "write " + typeOf(got)
	if _, isText := got.(string); isText {
		fix = fmt.Sprintf("for text, write %q", encode(want))
	}
	return fmt.Errorf("and %s cannot be compared with %s, which is %s; %s",
		typeOf(got), encode(want), typeOf(want), fix)
}

func typeOf(value any) string {
	switch value.(type) {
	case bool:
		return "true or false"
	case json.Number:
		return "a number"
	case string:
		return "text"
	case []any:
		return "a list in brackets"
	case map[string]any:
		return "an object"
	}
	return "null"
}
