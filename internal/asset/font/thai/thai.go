// Package thai finds the words of Thai text, which is written without spaces between them. Its dictionary is that
// of the Unicode Consortium's ICU, under the licence beside it.
package thai

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the dictionary
	"io"
	"slices"
	"strings"
	"sync"
)

//go:embed words.txt.gz
var compressed []byte

// words returns the dictionary, sorted.
var words = sync.OnceValue(func() []string {
	stream, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		panic(err) // it is part of the program
	}
	text, _ := io.ReadAll(stream)
	return strings.Fields(string(text))
})

func isLetter(r rune) bool { return r >= 'ก' && r <= '๎' && r != '฿' }

// clings reports whether a character belongs with the one before it: a following vowel, a mark, or the sign of
// repetition or of abbreviation.
func clings(r rune) bool { return r >= 'ฯ' && r <= 'ฺ' || r >= 'ๅ' && r <= '๎' }

// leads reports whether a character is a vowel that is written before its consonant.
func leads(r rune) bool { return r >= 'เ' && r <= 'ไ' }

// AppendBreaks adds, in order, the index of each character of a text that begins a Thai word straight after another.
func AppendBreaks(breaks []int, text []rune) []int {
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && isLetter(text[end]) {
			end++
		}
		if end > start {
			for _, at := range split(text[start:end]) {
				breaks = append(breaks, start+at)
			}
		}
		start = end
	}
	return breaks
}

// route is the best way found to divide a run up to some place.
type route struct {
	unknown, words int // characters that are in no word; words
	from           int // where its last step began
	known          bool
	reached        bool
}

func (r route) better(than route) bool {
	return !than.reached || r.unknown < than.unknown || r.unknown == than.unknown && r.words <= than.words
}

// split divides a run of letters so that the fewest are in no word, and then into the fewest words. Letters that
// are in no word, such as those of a name, stay together.
func split(run []rune) (breaks []int) {
	routes := make([]route, len(run)+1)
	routes[0].reached = true
	step := func(from, to int, known bool) {
		for to < len(run) && (run[to] == 'ๆ' || run[to] == 'ฯ' || !known && !divides(run, to)) {
			to++
		}
		next := route{routes[from].unknown, routes[from].words + 1, from, known, true}
		if !known {
			next.unknown += to - from
		}
		if divides(run, to) && next.better(routes[to]) {
			routes[to] = next
		}
	}
	for from := range run {
		if !routes[from].reached {
			continue
		}
		step(from, from+1, false)
		for to := from + 1; to <= len(run); to++ {
			isWord, isPrefix := lookUp(string(run[from:to]))
			if !isPrefix {
				break
			}
			if isWord {
				step(from, to, true)
			}
		}
	}
	for at := len(run); routes[at].from > 0; at = routes[at].from {
		if from := routes[at].from; routes[at].known || routes[from].known {
			breaks = append(breaks, from)
		}
	}
	slices.Reverse(breaks)
	return breaks
}

// divides reports whether a word could end before a place in a run.
func divides(run []rune, at int) bool {
	if at == len(run) {
		return true
	}
	silenced := at+1 < len(run) && run[at+1] == '์'
	return !clings(run[at]) && !leads(run[at-1]) && !silenced
}

func lookUp(text string) (isWord, isPrefix bool) {
	all := words()
	i, found := slices.BinarySearch(all, text)
	return found, i < len(all) && strings.HasPrefix(all[i], text)
}
