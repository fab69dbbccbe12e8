package yarn

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

type mapMemory map[string]Value

func (m mapMemory) Get(name string) Value        { return m[name] }
func (m mapMemory) Set(name string, value Value) { m[name] = value }

func constant(value Value, params ...Kind) Function {
	return Function{Signature{params, value.Kind}, func([]Value) (Value, error) { return value, nil }}
}

// functions are those that Yarn Spinner's test cases call.
var functions = map[string]Function{
	"assert": {Signature{[]Kind{Bool}, Bool}, func(args []Value) (Value, error) {
		if !args[0].True() {
			return Value{}, errors.New("the assertion is false")
		}
		return args[0], nil
	}},
	"add_three_operands": {Signature{[]Kind{Number, Number, Number}, Number}, func(args []Value) (Value, error) {
		return NumberOf(args[0].Number + args[1].Number + args[2].Number), nil
	}},
	"set_objective_complete": constant(BoolOf(true), String),
	"is_objective_active":    constant(BoolOf(true), String),
	"get_quest_status":       constant(StringOf("InProgress"), String),
	"dummy_bool":             constant(BoolOf(true)),
	"dummy_number":           constant(NumberOf(1)),
	"dummy_string":           constant(StringOf("string")),
}

func compile(text string) (*Program, error) {
	known := map[string]Signature{}
	for name, function := range functions {
		if !strings.HasPrefix(name, "dummy_") {
			known[name] = function.Signature
		}
	}
	return Compile([]Source{{"test.yarn", strings.TrimPrefix(text, "\uFEFF")}}, known)
}

func newRunner(t testing.TB, text string) *Runner {
	t.Helper()
	program, err := compile(text)
	if err != nil {
		t.Fatal(err)
	}
	return &Runner{
		Program: program, Memory: mapMemory{}, Functions: functions,
		Random: func() float32 { return 0.5 },
	}
}

func english(u Utterance) Line {
	line, err := u.Render("", language.English)
	if err != nil {
		return Line{Text: err.Error()}
	}
	return line
}

// transcript writes an event as the steps of a test plan.
func transcript(event Event) string {
	var steps []string
	for _, option := range event.Options {
		step := fmt.Sprintf("option: `%v`", english(option))
		if !option.Enabled {
			step += " [disabled]"
		}
		steps = append(steps, step)
	}
	return [...]string{
		Stopped:   "stop",
		Said:      fmt.Sprintf("line: `%v`", english(event.Line)),
		Offered:   strings.Join(steps, "\n"),
		Commanded: fmt.Sprintf("command: `%s`", event.Command),
	}[event.Kind]
}

var planStep = regexp.MustCompile("^(?:[^`#]|`[^`]*`)*")

// follow holds a runner to a test plan.
func follow(t *testing.T, r *Runner, plan string) {
	start := func(title string) func() (Event, error) { return func() (Event, error) { return r.Start(title) } }
	advance, options := start("Start"), []string(nil)
	expect := func(want string) {
		t.Helper()
		event, err := advance()
		if got := transcript(event); err != nil || got != want && (want != "line: *" || event.Kind != Said) {
			t.Fatalf("got %v\n%s\nwant\n%s", err, got, want)
		}
		advance = r.Next
	}
	for line := range strings.Lines(plan) {
		step := strings.TrimSpace(planStep.FindString(line))
		kind, rest, _ := strings.Cut(step, ": ")
		switch kind {
		case "":
		case "---":
			advance = start("Start")
		case "node":
			advance = start(rest)
		case "saliency":
			r.Saliency = map[string]Saliency{"first": First, "best": Best}[rest]
		case "set":
			name, value, _ := strings.Cut(rest, " = ")
			r.Memory.Set(name, tokenize(value, place{}).expression().value)
		case "option":
			options = append(options, step)
		case "select":
			expect(strings.Join(options, "\n"))
			options = nil
			if n, _ := strconv.Atoi(rest); n > 0 {
				advance = func() (Event, error) { return r.Choose(n - 1) }
			}
		default:
			expect(step)
		}
	}
}

func TestYarnSpinnersOwnCases(t *testing.T) {
	dir := plugintest.Corpus(t, "more-assets", "yarn")
	good, _ := filepath.Glob(filepath.Join(dir, "*.yarn"))
	bad, _ := filepath.Glob(filepath.Join(dir, "ParseFailures", "*.yarn"))
	if len(good) < 20 || len(bad) < 20 {
		t.Fatalf("there are %d and %d cases", len(good), len(bad))
	}
	for _, path := range append(good, bad...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, _ := os.ReadFile(path)
			if plan, err := os.ReadFile(strings.TrimSuffix(path, ".yarn") + ".testplan"); err == nil {
				follow(t, newRunner(t, string(text)), strings.TrimPrefix(string(plan), "\uFEFF"))
				return
			}
			_, err := compile(string(text))
			if err == nil || fault.List(err)[0].Line == 0 {
				t.Fatalf("it is refused with %v", err)
			}
			t.Log(err)
		})
	}
}
