package yarn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// body compiles the statements of one node.
type body struct {
	*compiler
	node    *node
	lines   []sourceLine
	depth   int
	repeats map[uint64]uint64 // how often each text has been given an anchor
}

func compileBody(c *compiler, n *node, lines []sourceLine) {
	b := &body{compiler: c, node: n, lines: lines, repeats: map[uint64]uint64{}}
	b.block(0)
	for len(b.lines) > 0 {
		stray := b.take()
		b.fail(stray.place, "yarn-syntax", "remove it, or open its block", "<<%s>> closes nothing", stray.text)
		b.block(0)
	}
}

func (b *body) take() sourceLine {
	l := b.lines[0]
	b.lines = b.lines[1:]
	return l
}

// peek returns the next statement, if it is indented by at least so much.
func (b *body) peek(indent int) (sourceLine, bool) {
	if len(b.lines) == 0 || b.lines[0].indent < indent {
		return sourceLine{}, false
	}
	return b.lines[0], true
}

// takeKeyword takes the next statement if it starts with a keyword, and returns its tokens after that.
func (b *body) takeKeyword(indent int, keyword string) (*tokens, bool) {
	l, _ := b.peek(indent)
	word, rest := l.keyword()
	if word != keyword {
		return nil, false
	}
	return tokenize(rest, b.take().place), true
}

// emit adds an instruction, and returns its index.
func (b *body) emit(in instruction) int {
	b.node.code = append(b.node.code, in)
	return len(b.node.code) - 1
}

// backpatch makes the next instruction the target of some earlier ones.
func (b *body) backpatch(jumps ...int) {
	for _, jump := range jumps {
		b.node.code[jump].target = len(b.node.code)
	}
}

// anchor identifies something by its text, and by how many with that text came before it in the node.
func (b *body) anchor(text string) uint64 {
	hash := xxh3.HashString(text)
	b.repeats[hash]++
	return hash + b.repeats[hash]
}

func (b *body) key(anchor uint64) string {
	return seenKey(fmt.Sprintf("%s:%08x", b.node.name, uint32(anchor)))
}

var closers = []string{"elseif", "else", "endif", "endonce", "case", "endenum"}

// block compiles statements until one is indented less, or closes a block.
func (b *body) block(indent int) {
	b.depth++
	defer func() { b.depth-- }()
	for l, ok := b.peek(indent); ok; l, ok = b.peek(indent) {
		word, _ := l.keyword()
		switch {
		case b.depth > maxDepth:
			b.fail(l.place, "yarn-too-deep", "move some into nodes of their own", "blocks lie more than %d deep",
				maxDepth)
			b.lines = nil
		case slices.Contains(closers, word):
			return
		case l.isCommand:
			b.command(indent)
		case strings.HasPrefix(l.text, "->"):
			b.choices(opOptions, "->")
		case strings.HasPrefix(l.text, "=>"):
			b.choices(opGroup, "=>")
		default:
			b.spoken(b.take())
		}
	}
}

// spoken compiles a line by itself.
func (b *body) spoken(l sourceLine) {
	text, guard, anchor := b.guardedLine(l.text, l.place)
	if guard.condition == nil && !guard.once {
		b.emit(instruction{place: l.place, op: opLine, line: text, anchor: anchor})
		return
	}
	skip := b.emit(instruction{place: l.place, op: opUnless, guard: guard})
	b.emit(instruction{place: l.place, op: opLine, line: text, anchor: anchor})
	b.backpatch(skip)
}

// choices compiles a run of options or a line group, each with what is indented under it.
func (b *body) choices(op opcode, arrow string) {
	first := b.lines[0]
	head := b.emit(instruction{place: first.place, op: op})
	jumps := []int{head}
	for l, ok := first, true; ok; l, ok = b.nextChoice(first.indent, arrow) {
		b.take()
		text, guard, anchor := b.guardedLine(strings.TrimSpace(l.text[len(arrow):]), l.place)
		b.node.code[head].choices = append(b.node.code[head].choices, choice{text, guard, len(b.node.code)})
		if op == opGroup {
			b.emit(instruction{place: l.place, op: opLine, line: text, anchor: anchor})
		} else if len(jumps) == 1 {
			b.node.code[head].anchor = anchor
		}
		if _, hasBody := b.peek(l.indent + 1); !hasBody && l.blankIndent > l.indent {
			at := place{l.file, l.line + 1}
			b.fail(at, "yarn-syntax", "write something there, or remove the spaces",
				"an indented line under an option is empty")
		}
		b.block(l.indent + 1)
		jumps = append(jumps, b.emit(instruction{op: opGoto}))
	}
	b.backpatch(jumps...)
}

// nextChoice returns the next statement if it goes on a run of choices. A blank line ends a run of options.
func (b *body) nextChoice(indent int, arrow string) (sourceLine, bool) {
	l, ok := b.peek(indent)
	return l, ok && !l.isCommand && strings.HasPrefix(l.text, arrow) && (!l.afterBlank || arrow != "->")
}

func (b *body) command(indent int) {
	l := b.take()
	word, rest := l.keyword()
	switch word {
	case "if":
		b.conditional(tokenize(rest, l.place), indent)
	case "once":
		b.once(l, tokenize(rest, l.place), indent)
	case "enum":
		b.enum(tokenize(rest, l.place), indent)
	case "declare":
		b.declare(tokenize(rest, l.place))
	case "set":
		b.set(tokenize(rest, l.place))
	case "call":
		b.emit(instruction{place: l.place, op: opCall, expr: b.whole(rest, l.place)})
	case "jump":
		b.emit(instruction{place: l.place, op: opJump, expr: b.destination(rest, l.place)})
	case "detour":
		b.emit(instruction{place: l.place, op: opDetour, expr: b.destination(rest, l.place), anchor: b.anchor(l.text)})
	case "return":
		b.emit(instruction{place: l.place, op: opReturn})
	case "stop":
		b.emit(instruction{place: l.place, op: opStop})
	default:
		b.emit(instruction{place: l.place, op: opCommand, line: b.commandText(l), anchor: b.anchor(l.text)})
	}
}

// whole compiles text that is one expression.
func (c *compiler) whole(text string, at place) *expression {
	t := tokenize(text, at)
	e := t.expression()
	c.finish(t)
	return e
}

// destination compiles a node's name, or an expression in braces that gives one.
func (b *body) destination(text string, at place) *expression {
	if strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") {
		return b.whole(text[1:len(text)-1], at)
	}
	return &expression{place: at, value: StringOf(text)}
}

func (b *body) conditional(t *tokens, indent int) {
	opened := t.place
	var exits []int
	for more := true; more; t, more = b.takeKeyword(indent, "elseif") {
		skip := b.emit(instruction{place: t.place, op: opUnless, guard: guard{condition: t.expression()}})
		b.finish(t)
		b.block(indent)
		exits = append(exits, b.emit(instruction{op: opGoto}))
		b.backpatch(skip)
	}
	b.otherwise(opened, "endif", indent)
	b.backpatch(exits...)
}

func (b *body) once(l sourceLine, t *tokens, indent int) {
	g := guard{once: true, key: b.key(b.anchor(l.text))}
	if t.accept("if") {
		g.condition = t.expression()
	}
	b.finish(t)
	skip := b.emit(instruction{place: l.place, op: opUnless, guard: g})
	b.block(indent)
	exit := b.emit(instruction{op: opGoto})
	b.backpatch(skip)
	b.otherwise(l.place, "endonce", indent)
	b.backpatch(exit)
}

// otherwise compiles the <<else>> of a block, if it has one, and takes its end.
func (b *body) otherwise(opened place, end string, indent int) {
	if t, ok := b.takeKeyword(indent, "else"); ok {
		b.finish(t)
		b.block(indent)
	}
	b.close(opened, end, indent)
}

func (b *body) close(opened place, end string, indent int) {
	if t, ok := b.takeKeyword(indent, end); ok {
		b.finish(t)
	} else {
		b.fail(opened, "yarn-syntax", "end it with <<"+end+">>", "the block is not closed")
	}
}

func (b *body) set(t *tokens) {
	name := t.expect("a variable", isVariable)
	operator := t.expect("= or to", func(token string) bool {
		return slices.Contains([]string{"=", "to", "+=", "-=", "*=", "/=", "%="}, token)
	})
	value := t.expression()
	if len(operator) == 2 && operator[1] == '=' {
		value = t.make(formOperator, operator[:1], t.make(formVariable, name), value)
	}
	b.finish(t)
	b.emit(instruction{place: t.place, op: opSet, name: name, expr: value})
}
