package tomlfile

import (
	"bytes"
	"errors"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

const byteOrderMark = "\ufeff"

// indexer turns the parser's syntax tree into the place of each key.
type indexer struct {
	text    []byte
	skipped int // bytes before what the parser was given
	places  map[string]Place
	arrays  map[string]int // elements seen so far in each array of tables
	tooDeep bool

	counted, line int // the last offset whose line was asked for, and that line
}

// index finds where the keys of a document stand, and refuses one that is malformed or nested too deeply.
func index(name string, text []byte) (map[string]Place, error) {
	body := bytes.TrimPrefix(text, []byte(byteOrderMark))
	x := indexer{
		text: text, skipped: len(text) - len(body), line: 1, places: map[string]Place{}, arrays: map[string]int{},
	}
	var parser unstable.Parser
	parser.Reset(body)
	var table []string
	for !x.tooDeep && parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			x.extend(table, x.pair(table, node))
		} else {
			table = x.header(node)
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		line := x.lineOf(x.start(parser.Range(syntax.Highlight)))
		if !strings.Contains(syntax.Message, "nested more than") {
			return nil, syntaxError(name, line, syntax.Message)
		}
		x.tooDeep = true
	}
	if x.tooDeep {
		return nil, fault.New("toml-too-deep", "values nest more than %d deep", maxDepth).At(name, x.line).
			Fix("flatten them")
	}
	return x.places, nil
}

func (x *indexer) start(r unstable.Range) int { return x.skipped + int(r.Offset) }
func (x *indexer) end(r unstable.Range) int   { return x.start(r) + int(r.Length) }

// lineOf returns the line of an offset. Offsets come in rising order.
func (x *indexer) lineOf(offset int) int {
	if offset > x.counted {
		x.line += bytes.Count(x.text[x.counted:offset], []byte("\n"))
		x.counted = offset
	}
	return x.line
}

// mention returns the path of a key in a table, noting where it first appears.
func (x *indexer) mention(table []string, key string, at int) []string {
	if len(table) == maxDepth {
		x.tooDeep = true
		return table
	}
	path := child(table, key)
	joined := join(path)
	if _, ok := x.places[joined]; !ok {
		x.places[joined] = Place{Line: x.lineOf(at), Start: at, End: at}
	}
	return path
}

// header notes a table's header and returns its path.
func (x *indexer) header(node *unstable.Node) (path []string) {
	brackets := 1
	if node.Kind == unstable.ArrayTable {
		brackets = 2
	}
	start := bytes.LastIndexByte(x.text[:x.start(node.Child().Raw)], '[') + 1 - brackets
	end := start
	for keys := node.Key(); keys.Next(); {
		end = x.end(keys.Node().Raw)
		path = x.mention(path, string(keys.Node().Data), end)
		if node.Kind == unstable.ArrayTable && keys.IsLast() {
			x.arrays[join(path)]++
		}
		if n := x.arrays[join(path)]; n > 0 {
			path = x.mention(path, strconv.Itoa(n-1), end)
		}
	}
	x.places[join(path)] = Place{Line: x.lineOf(start), Start: start, End: x.nextToken(end) + brackets}
	return path
}

// extend makes a table with a header reach to an offset.
func (x *indexer) extend(table []string, end int) {
	if len(table) > 0 {
		joined := join(table)
		place := x.places[joined]
		place.End = end
		x.places[joined] = place
	}
}

// pair notes a key and its value, and returns where that ends.
func (x *indexer) pair(path []string, node *unstable.Node) (end int) {
	for keys := node.Key(); keys.Next(); {
		end = x.end(keys.Node().Raw)
		path = x.mention(path, string(keys.Node().Data), end)
	}
	return x.value(path, node.Value(), x.nextToken(end))
}

// value notes the value that begins at start, and returns where it ends.
func (x *indexer) value(path []string, node *unstable.Node, start int) int {
	place := Place{Line: x.lineOf(start), Start: start, End: x.end(node.Raw)}
	if node.Kind == unstable.Array || node.Kind == unstable.InlineTable {
		end := start + 1
		for i, items := 0, node.Children(); !x.tooDeep && items.Next(); i++ {
			if node.Kind == unstable.InlineTable {
				end = x.pair(path, items.Node())
				continue
			}
			at := x.nextToken(end)
			end = x.value(x.mention(path, strconv.Itoa(i), at), items.Node(), at)
		}
		place.End = x.nextToken(end) + 1
	}
	x.places[join(path)] = place
	return place.End
}

// nextToken passes over space, separators and comments. The parser gives no range for brackets, which stand after
// these.
func (x *indexer) nextToken(offset int) int {
	rest := bytes.TrimLeft(x.text[offset:], " \t\r\n,=")
	for bytes.HasPrefix(rest, []byte("#")) {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
		rest = bytes.TrimLeft(rest, " \t\r\n,")
	}
	return len(x.text) - len(rest)
}
