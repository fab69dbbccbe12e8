package yarn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	maxSource = 16 << 20 // bytes in one file
	maxFaults = 100
)

// Source is one file of dialogue, with \n or \r\n for its line ends.
type Source struct{ Path, Text string }

// compiler gathers a program, and all that is wrong with it.
type compiler struct {
	program *Program
	nodes   []*node // in the order written
	enums   map[string]*enum
	shadows []*line
	faults  []*fault.Error
}

// Compile compiles files together, and reports all their mistakes. Functions has the signatures of the game's
// functions, as far as they are known; those of any others are inferred from their uses.
func Compile(sources []Source, functions map[string]Signature) (*Program, error) {
	c := &compiler{
		program: &Program{
			nodes:     map[string]*node{},
			titles:    map[string][]*node{},
			variables: map[string]*variable{},
			lines:     map[string]*line{},
		},
		enums: map[string]*enum{},
	}
	for _, source := range sources {
		if len(source.Text) > maxSource {
			return nil, fault.New("yarn-too-large", "the file has more than %d MiB", maxSource>>20).
				At(source.Path, 0).Fix("split it, and list the parts in a .yarnproject")
		}
		text := strings.ReplaceAll(source.Text, "\r\n", "\n")
		c.program.Hash = xxh3.HashStringSeed(text, c.program.Hash)
		c.file(source.Path, strings.Split(text, "\n"))
	}
	c.resolveShadows()
	if c.faults == nil { // the types of broken statements would only add noise
		c.checkTypes(functions)
	}
	if c.faults != nil {
		return nil, c.err()
	}
	return c.program, nil
}

func (c *compiler) fail(at place, code, fix, format string, args ...any) {
	if len(c.faults) < maxFaults {
		c.faults = append(c.faults, fault.New(code, format, args...).At(at.file, at.line).Fix("%s", fix))
	}
}

func (c *compiler) err() error {
	slices.SortStableFunc(c.faults, func(a, b *fault.Error) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
	})
	var all []error
	for _, f := range c.faults {
		all = append(all, f)
	}
	return errors.Join(all...)
}

// header is a line between a node's start and its ---.
type header struct {
	place
	key, value string
}

func (c *compiler) file(path string, lines []string) {
	var headers []header
	for n := 0; n < len(lines); n++ {
		at := place{path, n + 1}
		text, _, _ := strings.Cut(lines[n], "//")
		text = strings.TrimSpace(text)
		key, value, isHeader := strings.Cut(text, ":")
		switch {
		case text == "" || text[0] == '#' && headers == nil:
		case text == "---":
			body := lines[n+1:]
			length := slices.IndexFunc(body, func(l string) bool {
				return strings.HasPrefix(strings.TrimSpace(l), "===")
			})
			if length < 0 {
				c.fail(at, "yarn-syntax", "end it with a line of ===", "the node is not closed")
				return
			}
			c.node(at, headers, body[:length])
			headers = nil
			n += length + 1
		case isHeader && isIdentifier(strings.TrimSpace(key)):
			headers = append(headers, header{at, strings.TrimSpace(key), strings.TrimSpace(value)})
		default:
			c.fail(at, "yarn-syntax", "write a node as title: NAME, then ---, its lines, and ===",
				"this is outside any node")
		}
	}
	if headers != nil {
		c.fail(headers[0].place, "yarn-syntax", "follow its headers with ---, its lines, and ===",
			"the node has no body")
	}
}

// node compiles a body that follows the --- at a place.
func (c *compiler) node(at place, headers []header, body []string) {
	n := &node{place: at}
	subtitle, conditions := "", ""
	for _, h := range headers {
		switch h.key {
		case "title":
			n.title, n.place = h.value, h.place
		case "subtitle":
			subtitle = h.value
		case "tracking":
			n.untracked = h.value == "never"
		case "when":
			n.member = true
			n.when = append(n.when, c.whenHeader(h))
			conditions += h.value + "\n"
		}
	}
	if !isIdentifier(n.title) {
		c.fail(n.place, "yarn-title", "give it title: NAME, of letters, digits and _", "%q is no title for a node",
			n.title)
		return
	}
	n.name = c.nameOf(n, subtitle, conditions)
	for i := range n.when {
		n.when[i].key = seenKey(n.name)
	}
	c.register(n)
	compileBody(c, n, c.statements(body, place{at.file, at.line + 1}))
}

func (c *compiler) whenHeader(h header) guard {
	t := tokenize(h.value, h.place)
	var g guard
	if !t.accept("always") {
		g.once = t.accept("once")
		if !g.once || t.accept("if") {
			g.condition = t.expression()
		}
	}
	c.finish(t)
	return g
}

// finish reports the mistake in a statement or an expression, if it has one.
func (c *compiler) finish(t *tokens) {
	if err := t.finish(); err != nil {
		c.fail(t.place, "yarn-syntax", "", "%v", err)
	}
}

// nameOf names a member of a group by its subtitle or else its conditions, so that editing its lines keeps its name.
func (c *compiler) nameOf(n *node, subtitle, conditions string) string {
	if !n.member {
		return n.title
	}
	if subtitle != "" {
		return n.title + "." + subtitle
	}
	for twin := uint64(0); ; twin++ {
		name := fmt.Sprintf("%s.%08x", n.title, uint32(xxh3.HashStringSeed(conditions, twin)))
		if c.program.nodes[name] == nil {
			return name
		}
	}
}

func (c *compiler) register(n *node) {
	p := c.program
	other := p.nodes[n.name]
	if group := p.titles[n.title]; other == nil && group != nil && (!n.member || !group[0].member) {
		other = group[0]
	}
	if other != nil {
		c.fail(n.place, "yarn-duplicate",
			"rename one or, for a node group, give each a when: header and its own subtitle",
			"there is a node %s at %s:%d already", other.name, other.file, other.line)
	}
	p.nodes[n.name] = n
	p.titles[n.title] = append(p.titles[n.title], n)
	c.nodes = append(c.nodes, n)
}

func (c *compiler) resolveShadows() {
	for _, shadow := range c.shadows {
		switch source := c.program.lines[shadow.id]; {
		case source == nil:
			c.fail(shadow.place, "yarn-shadow", "name a line's id", "no line has the tag #%s", shadow.id)
		case len(shadow.values) > 0 || len(source.values) > 0:
			c.fail(shadow.place, "yarn-shadow", "give it a #line: tag of its own",
				"a line with values cannot be shadowed")
		case shadow.template != source.template:
			c.fail(shadow.place, "yarn-shadow", "make their texts the same", "it differs from #%s, which it shadows",
				shadow.id)
		}
	}
}
