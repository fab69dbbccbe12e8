package yarn

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

func start(body string) string { return "title: Start\n---\n" + body + "\n===\n" }

const inn = `title: Start
---
<<declare $coins = 3>>
Keeper: You have {$coins} [plural value={$coins} one="coin" other="coins"/]. #line:purse #calm
-> A room <<if $coins >= 5>>
    <<detour Upstairs>>
-> Soup <<once>>
    <<set $coins -= 2>>
    <<serve soup "with bread" {$coins}>>
    <<detour Upstairs>>
    Keeper: Back so soon?
<<if visited("Upstairs")>> Keeper: Sleep well. <<if true>>
<<endif>>
===
title: Upstairs
---
=> The stairs creak.
=> A cat watches you. <<if $coins == 1>>
===
`

func TestAConversation(t *testing.T) {
	follow(t, newRunner(t, inn), strings.ReplaceAll(`
		line: 'Keeper: You have 3 coins.'
		option: 'A room' [disabled]
		option: 'Soup'
		select: 2
		command: 'serve soup "with bread" 1'
		line: 'A cat watches you.'
		line: 'Keeper: Back so soon?'
		line: 'Keeper: Sleep well.'
		stop
		---
		line: 'Keeper: You have 1 coin.'
		option: 'A room' [disabled]
		option: 'Soup' [disabled]
		select: 0
		line: 'Keeper: Sleep well.'
		stop`, "'", "`"))
}

func TestAConversationKeepsItsPlaceThroughAnEdit(t *testing.T) {
	const before = "One\nTwo\nThree\nFour"
	for after, want := range map[string]string{
		"Zero\n<<set $x = 1>>\nOne\nTwo\nThree\nFour":  "Three, Four",
		"One\nTwo\n<<if true>>\nThree\n<<endif>>\nNew": "Three, New",
		"One\nTwo\nThree, reworded\nFour":              "Three, reworded, Four",
		"One\nTwo\nFour\nFive":                         "Four, Five",
		"One\n2\n3\nFour":                              "3, Four",
		"All\nis new":                                  "All, is new",
	} {
		r := newRunner(t, start(before))
		_, _ = r.Start("Start")
		_, _ = r.Next()
		_, _ = r.Next()
		r.Program = newRunner(t, start(after)).Program
		now, _ := r.Refresh()
		next, _ := r.Next()
		if got := fmt.Sprint(english(now.Line), ", ", english(next.Line)); got != want {
			t.Errorf("edited to %q, it says %q, want %q", after, got, want)
		}
	}
}

func TestMarkupIsFoundAndValuesAreNeverReadAsIt(t *testing.T) {
	const marked = `Ann: Hi, [wave size=2]{$name}[/wave] [pause=1/] there [b][i]now[/]`
	r := newRunner(t, start(`<<declare $name = "">>`+"\n"+marked))
	r.Memory.Set("$name", StringOf(`[b]x: \ "y"`))
	event, err := r.Start("Start")
	line := english(event.Line)
	got := fmt.Sprint(line.Speaker, "|", line.Text, "|", line.Marks, err)
	const want = `Ann|Hi, [b]x: \ "y" there now|` +
		`[{wave map[size:2] 4 15} {pause map[pause:1] 16 16} {b map[] 22 25} {i map[] 22 25}] <nil>`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// Polish has one, few and many: see Unicode's plural rules.
func TestATranslationHasItsOwnOrderAndPlurals(t *testing.T) {
	for count, want := range map[int]string{1: "Ola ma 1 kota", 3: "Ola ma 3 koty", 5: "Ola ma 5 kotów"} {
		r := newRunner(t, start(fmt.Sprintf(`{%d} cats belong to {"Ola"} #line:cats`, count)))
		event, _ := r.Start("Start")
		const polish = `{1} ma [plural value={0} one="% kota" few="% koty" many="% kotów"/]`
		if line, err := event.Line.Render(polish, language.Polish); line.Text != want {
			t.Errorf("it says %q (%v), want %q", line.Text, err, want)
		}
	}
}

func TestAPluralTakesAnyText(t *testing.T) {
	for _, typed := range []string{"--5", "1.-5", "123456789-12345678", "many", ""} {
		u := Utterance{Template: `[plural value="{0}" one="a cat" other="cats"/]`, Values: []string{typed}}
		if line, err := u.Render("", language.English); line.Text != "cats" {
			t.Errorf("for %q it says %q (%v)", typed, line.Text, err)
		}
	}
}

func TestTheBuiltInFunctions(t *testing.T) {
	for formula, want := range map[string]string{
		"floor(-1.5) + ceil(1.2)": "0", "round(2.5) + round(3.5)": "6", "round_places(3.14159, 2)": "3.14",
		"inc(1) + inc(1.5)": "4", "dec(1) + dec(1.5)": "1", "decimal(4.5) + int(-2.9)": "-1.5",
		"dice(6)": "4", "random_range(2, 4)": "3", `number("12") % 5`: "2", `bool("TRUE") xor false`: "True",
		`"a" + string(0.1 + 0.2)`: "a0.3", "-0": "0",
	} {
		if event, err := newRunner(t, start("{"+formula+"}")).Start("Start"); english(event.Line).Text != want {
			t.Errorf("%s is %q (%v), want %s", formula, english(event.Line).Text, err, want)
		}
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	deep := strings.Repeat("<<if true>>\n", 2*maxDepth)
	for body, want := range map[string]string{
		"<<if true>>\nHello":                   "3: yarn-syntax",
		"Hello\n<<endif>>":                     "4: yarn-syntax",
		"Hello {$a":                            "3: yarn-syntax",
		"Hello <<wave>>":                       "3: yarn-syntax",
		"<<set $a = hello>>":                   "3: yarn-syntax",
		"\n[b]Hello":                           "4: yarn-markup",
		"<<set $a = 1>>\n<<if $a>>\n<<endif>>": "4: yarn-type",
		"{visited()}":                          "3: yarn-type",
		deep:                                   "yarn-too-deep",
		"{" + strings.Repeat("(", 1e5):         "3: yarn-syntax",
	} {
		if _, err := compile(start(body)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q gives %.200v, want %s", body, err, want)
		}
	}
}

func TestAConversationThatGoesWrongStops(t *testing.T) {
	for body, code := range map[string]string{
		"<<jump Start>>":   "yarn-limit",
		"<<detour Start>>": "yarn-limit",
		"<<jump Stort>>":   "yarn-no-node",
		"{1 / 0}":          "yarn-number",
		"{unbound()}":      "yarn-no-function",
		"<<set $s = \"x\" + $s + $s>>\n<<jump Start>>": "yarn-limit",
	} {
		r := newRunner(t, start(body))
		if _, err := r.Start("Start"); fault.Code(err) != code || fault.List(err)[0].Line < 3 || r.Stack != nil {
			t.Errorf("%q gives %v, want %s", body, err, code)
		}
	}
}

func FuzzCompileAndRun(f *testing.F) {
	f.Add(inn)
	f.Add("title: Start\nwhen: once if has_any_content(\"Start\")\n---\n" +
		"<<enum A>>\n<<case B>>\n<<endenum>>\n{.B} [a/]\n===")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := compile(text); err != nil {
			if fault.List(err)[0].Line == 0 {
				t.Errorf("%v has no line", err)
			}
			return
		}
		r := newRunner(t, text)
		event, _ := r.Start("Start")
		for n := 0; n < 20 && event.Kind != Stopped; n++ {
			english(event.Line)
			if event.Kind == Offered {
				event, _ = r.Choose(n % len(event.Options))
			} else {
				event, _ = r.Next()
			}
		}
	})
}
