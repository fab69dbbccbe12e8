package dialogue

import (
	"math"
	"reflect"
	"strings"
	"unicode"

	"github.com/ogkernel/ogkernel/internal/yarn"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
)

// Function lets scripts call a Go function in their expressions. It takes the tick and then bools, numbers
// and strings, and returns one of those, as in func(t *game.Tick, item string) bool.
func (m *Module) Function(name string, function any) {
	m.bindings.bind(m.bindings.functions, name, function, 1)
}

// Command has a Go function carry out the command <<name ARGS>>, after which the conversation goes straight on.
// It takes the tick and then bools, numbers and strings, as in func(t *game.Tick, item string, count int).
func (m *Module) Command(name string, function any) {
	m.bindings.bind(m.bindings.commands, name, function, 0)
}

// bindings is the game's functions and commands.
type bindings struct {
	game                *game.Game
	functions, commands map[string]binding
}

// binding is a Go function whose signature has been checked.
type binding struct {
	yarn.Signature
	function reflect.Value
}

func (b *bindings) bind(table map[string]binding, name string, function any, results int) {
	bound, ok := bindingOf(reflect.ValueOf(function), results)
	if _, twice := table[name]; twice {
		b.game.Refuse(fault.New("game-duplicate", "dialogue has two bindings of %q", name).Fix("rename one"))
	} else if !ok {
		b.game.Refuse(fault.New("yarn-binding", "%s is a %T", name, function).
			Fix("have it take *game.Tick and then bools, numbers or strings, and return %d of those", results))
	} else {
		table[name] = bound
	}
}

func bindingOf(function reflect.Value, results int) (b binding, ok bool) {
	if function.Kind() != reflect.Func {
		return b, false
	}
	signature := function.Type()
	if signature.NumIn() == 0 || signature.In(0) != reflect.TypeFor[*game.Tick]() || signature.NumOut() != results {
		return b, false
	}
	b.function, ok = function, true
	for i := 1; i < signature.NumIn(); i++ {
		b.Params = append(b.Params, kindOf(signature.In(i)))
		ok = ok && kindOf(signature.In(i)) != yarn.Any
	}
	if results > 0 {
		b.Result = kindOf(signature.Out(0))
		ok = ok && b.Result != yarn.Any
	}
	return b, ok
}

func (b *bindings) signatures() map[string]yarn.Signature {
	signatures := map[string]yarn.Signature{}
	for name, bound := range b.functions { //og:ok it fills another map
		signatures[name] = bound.Signature
	}
	return signatures
}

func (b *bindings) functionsFor(t *game.Tick) map[string]yarn.Function {
	functions := map[string]yarn.Function{}
	for name, bound := range b.functions { //og:ok it fills another map
		call := func(args []yarn.Value) (yarn.Value, error) { return bound.call(t, args) }
		functions[name] = yarn.Function{Signature: bound.Signature, Call: call}
	}
	return functions
}

func (b binding) call(t *game.Tick, args []yarn.Value) (yarn.Value, error) {
	in := []reflect.Value{reflect.ValueOf(t)}
	for _, arg := range args {
		param := reflect.New(b.function.Type().In(len(in))).Elem()
		if err := assign(param, arg); err != nil {
			return yarn.Value{}, err
		}
		in = append(in, param)
	}
	if out := b.function.Call(in); len(out) > 0 {
		return valueOf(out[0]), nil
	}
	return yarn.Value{}, nil
}

// run calls a command's function with the words that follow its name.
func (b binding) run(t *game.Tick, command string, words []string) error {
	if len(words) != len(b.Params) {
		return fault.New("yarn-command", "<<%s>> has %d values", command, len(words)).
			Fix("give it %v; text with spaces stands in quotes", b.Params)
	}
	var args []yarn.Value
	for _, word := range words {
		args = append(args, yarn.StringOf(word))
	}
	if _, err := b.call(t, args); err != nil {
		return fault.New("yarn-command", "<<%s>>: %s", command, fault.List(err)[0].Message)
	}
	return nil
}

// kindOf returns the kind that a Go type stands for, or Any if there is none.
func kindOf(t reflect.Type) yarn.Kind {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Bool:
		return yarn.Bool
	case t.Kind() == reflect.String:
		return yarn.String
	case zero.CanInt(), zero.CanFloat():
		return yarn.Number
	}
	return yarn.Any
}

func valueOf(v reflect.Value) yarn.Value {
	switch {
	case v.Kind() == reflect.Bool:
		return yarn.BoolOf(v.Bool())
	case v.Kind() == reflect.String:
		return yarn.StringOf(v.String())
	case v.CanInt():
		return yarn.NumberOf(float32(v.Int()))
	}
	return yarn.NumberOf(float32(v.Float()))
}

// assign converts a value to a Go variable's type. An integer takes a number's whole part.
func assign(to reflect.Value, value yarn.Value) error {
	value, err := yarn.Convert(value, kindOf(to.Type()))
	number := float64(value.Number)
	switch {
	case err != nil:
		return err
	case value.Kind == yarn.Bool:
		to.SetBool(value.True())
	case value.Kind == yarn.String:
		to.SetString(value.Text)
	case to.CanFloat():
		to.SetFloat(number)
	case math.Abs(number) >= 1<<62 || to.OverflowInt(int64(number)):
		return fault.New("yarn-type", "%v is too large for the game's %v", value, to.Type())
	default:
		to.SetInt(int64(number))
	}
	return nil
}

// splitCommand cuts a command at its spaces, except between double quotes.
func splitCommand(text string) (name string, args []string) {
	var word strings.Builder
	var words []string
	inWord, quoted, escaped := false, false, false
	for _, c := range text {
		switch {
		case escaped:
			word.WriteRune(c)
			escaped = false
		case c == '\\':
			inWord, escaped = true, true
		case c == '"':
			inWord, quoted = true, !quoted
		case quoted || !unicode.IsSpace(c):
			word.WriteRune(c)
			inWord = true
		case inWord:
			words = append(words, word.String())
			word.Reset()
			inWord = false
		}
	}
	if inWord || words == nil {
		words = append(words, word.String())
	}
	return words[0], words[1:]
}
