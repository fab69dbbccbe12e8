package yarn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// Line is an utterance as a player reads it.
type Line struct {
	Speaker string // what stands before its first colon
	Text    string // the rest, with its values put in and its markup taken out
	Marks   []Mark

	separator string // as written between the speaker and the text
}

// String returns the line with its speaker.
func (l Line) String() string {
	if l.Speaker == "" {
		return l.Text
	}
	return l.Speaker + l.separator + l.Text
}

// Mark is markup over some bytes of a line's Text: [wave] and [/wave], or [pause=2/] over none.
type Mark struct {
	Name       string
	Properties map[string]string // [pause=2/] has the property pause
	Start, End int
}

// escaper keeps a value, which a player may have typed, from being read as markup or as a speaker's name.
var escaper = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `]`, `\]`, `:`, `\:`, `"`, `\"`, `/`, `\/`, ` `, `\ `)

// markupParser takes the markup out of one line.
type markupParser struct {
	rest   string
	text   []byte
	marks  []Mark
	open   []int // indices of marks
	colon  int   // where the first one that ends a speaker's name is in text, or -1
	locale *language.Tag
}

// parseMarkup reads a line whose values have been put in. Without a locale it only checks the markup.
func parseMarkup(source string, locale *language.Tag) (Line, error) {
	p := &markupParser{rest: source, colon: -1, locale: locale}
	for p.rest != "" {
		if p.rest[0] != '[' {
			p.character()
		} else if err := p.tag(); err != nil {
			return Line{}, err
		}
	}
	if len(p.open) > 0 {
		return Line{}, fmt.Errorf("[%s] is not closed", p.marks[p.open[0]].Name)
	}
	return p.line(), nil
}

func (p *markupParser) character() {
	if p.rest[0] == ':' && p.colon < 0 {
		p.colon = len(p.text)
	}
	p.text = append(p.text, p.take())
}

// take returns the next byte, or the one that it escapes.
func (p *markupParser) take() byte {
	if p.rest[0] == '\\' && len(p.rest) > 1 {
		p.rest = p.rest[1:]
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *markupParser) accept(prefix string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(p.rest, " "), prefix)
	if found {
		p.rest = rest
	}
	return found
}

// until reads up to any of some bytes that is not escaped.
func (p *markupParser) until(ends string) string {
	var word []byte
	for p.rest != "" && strings.IndexByte(ends, p.rest[0]) < 0 {
		word = append(word, p.take())
	}
	return string(word)
}

func (p *markupParser) word() string {
	if p.accept(`"`) {
		defer p.accept(`"`)
		return p.until(`"`)
	}
	p.accept("")
	return p.until(" =/]")
}

var errBracket = errors.New("a [ is not closed")

func (p *markupParser) tag() error {
	p.accept("[")
	if p.accept("/") {
		name := p.word()
		if !p.accept("]") {
			return errBracket
		}
		return p.close(name)
	}
	mark := Mark{Name: p.word(), Properties: map[string]string{}, Start: len(p.text), End: len(p.text)}
	for key := mark.Name; key != ""; key = p.word() {
		if p.accept("=") {
			mark.Properties[key] = p.word()
		}
	}
	selfClosing := p.accept("/")
	switch {
	case !p.accept("]") || mark.Name == "":
		return errBracket
	case mark.Name == "nomarkup":
		return p.verbatim()
	case selfClosing:
		return p.point(mark)
	}
	p.open = append(p.open, len(p.marks))
	p.marks = append(p.marks, mark)
	return nil
}

// close ends the latest open mark of a name or, with none, all of them.
func (p *markupParser) close(name string) error {
	for i, index := range slices.Backward(p.open) {
		if name == "" || p.marks[index].Name == name {
			p.marks[index].End = len(p.text)
			p.open = slices.Delete(p.open, i, i+1)
			if name != "" {
				return nil
			}
		}
	}
	if name != "" {
		return fmt.Errorf("[/%s] closes nothing", name)
	}
	return nil
}

func (p *markupParser) verbatim() error {
	for !strings.HasPrefix(p.rest, "[/nomarkup]") {
		if p.rest == "" {
			return errors.New("[nomarkup] is not closed")
		}
		p.text = append(p.text, p.take())
	}
	p.accept("[/nomarkup]")
	return nil
}

// point handles a mark that closes itself: it is replaced by text, or takes the space after it away.
func (p *markupParser) point(mark Mark) error {
	if slices.Contains([]string{"select", "plural", "ordinal"}, mark.Name) {
		return p.replace(mark)
	}
	afterSpace := len(p.text) == 0 || p.text[len(p.text)-1] == ' '
	if afterSpace && mark.Properties["trimwhitespace"] != "false" {
		p.rest = strings.TrimPrefix(p.rest, " ")
	}
	p.marks = append(p.marks, mark)
	return nil
}

func (p *markupParser) replace(mark Mark) error {
	value, ok := mark.Properties["value"]
	if !ok {
		return fmt.Errorf("[%s] has no value", mark.Name)
	}
	if p.locale == nil {
		return nil
	}
	form := value
	switch mark.Name {
	case "plural":
		form = pluralForm(plural.Cardinal, *p.locale, value)
	case "ordinal":
		form = pluralForm(plural.Ordinal, *p.locale, value)
	}
	for _, key := range []string{form, strings.ToLower(form), "other"} { // a truth value is written True
		if text, ok := mark.Properties[key]; ok && key != "value" {
			p.text = append(p.text, strings.ReplaceAll(text, "%", value)...)
			return nil
		}
	}
	return fmt.Errorf("[%s] has no text for %s", mark.Name, form)
}

var pluralForms = map[plural.Form]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many",
}

// pluralForm names a number's category in Unicode's plural rules.
func pluralForm(rules *plural.Rules, locale language.Tag, number string) string {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(number, "-"), ".")
	i, f := lastDigits(whole), lastDigits(fraction)
	form := rules.MatchPlural(locale, i, len(fraction), len(fraction), f, f)
	return cmp.Or(pluralForms[form], "other")
}

// lastDigits returns the number that a text's last nine bytes spell, or 0. It is never negative, whatever a player has
// typed, as the plural rules would panic at that.
func lastDigits(text string) int {
	n, _ := strconv.ParseUint(text[max(len(text)-9, 0):], 10, 32)
	return int(n)
}

// line splits the speaker off the text.
func (p *markupParser) line() Line {
	text := string(p.text)
	if p.colon <= 0 {
		return Line{Text: text, Marks: p.marks}
	}
	said := strings.TrimLeft(text[p.colon+1:], " ")
	start := len(text) - len(said)
	for i := range p.marks {
		p.marks[i].Start = max(p.marks[i].Start-start, 0)
		p.marks[i].End = max(p.marks[i].End-start, 0)
	}
	return Line{Speaker: text[:p.colon], separator: text[p.colon:start], Text: said, Marks: p.marks}
}
