package obj

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// statement is one line of an OBJ or MTL file: a keyword, and what follows it.
type statement struct {
	file    string
	line    int
	keyword string // in lower case
	rest    string
}

// statements yields the lines that say something. One that ends in a backslash goes on in the next.
func statements(file string, text []byte) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		all := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
		var joined []string
		number := 0
		for line := range strings.Lines(all) {
			number++
			line = strings.TrimSpace(withoutComment(line))
			start, continued := strings.CutSuffix(line, `\`)
			joined = append(joined, start)
			if continued {
				continue
			}
			keyword, rest := cutWord(strings.Join(joined, " "))
			first := number - len(joined) + 1
			joined = joined[:0]
			if keyword != "" && !yield(statement{file, first, strings.ToLower(keyword), rest}) {
				return
			}
		}
	}
}

// withoutComment drops what follows a # that begins the line or stands alone. 3ds Max calls materials "Material #25".
func withoutComment(line string) string {
	if strings.HasPrefix(strings.TrimSpace(line), "#") {
		return ""
	}
	line, _, _ = strings.Cut(line, " # ")
	return line
}

// cutWord splits text after its first word.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexAny(text, " \t")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// words is what follows the keyword of a line that has no names in it, up to any comment.
func (s statement) words() []string {
	rest, _, _ := strings.Cut(s.rest, "#")
	return strings.Fields(rest)
}

// numbers reads at least so many numbers.
func (s statement) numbers(least int) ([]float32, error) {
	var numbers []float32
	for _, word := range s.words() {
		n, ok := parseNumber(word)
		if !ok {
			return nil, s.invalid("%.40q is not a number", word)
		}
		numbers = append(numbers, n)
	}
	if len(numbers) < least {
		return nil, s.invalid("%s has %d numbers, and needs %d", s.keyword, len(numbers), least)
	}
	return numbers, nil
}

func parseNumber(word string) (n float32, finite bool) {
	wide, err := strconv.ParseFloat(word, 32)
	return float32(wide), err == nil && !math.IsNaN(wide) && !math.IsInf(wide, 0)
}

func (s statement) invalid(format string, args ...any) error {
	return fault.New("obj-invalid", format, args...).At(s.file, s.line).Fix("export the model again")
}

func (s statement) pastLimit(format string, args ...any) error {
	return fault.New("obj-limit", format, args...).At(s.file, s.line).
		Fix("simplify the model, triangulate it, or split it into several")
}
