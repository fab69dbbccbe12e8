// Package yarn compiles and runs dialogue written in Yarn, version 3. A [Program] never changes, and a
// [Runner] keeps nothing of its own, so that all of a conversation's state can live in a game's world.
package yarn

import (
	"errors"
	"maps"
	"slices"
)

// Program is compiled dialogue.
type Program struct {
	// Hash changes whenever the sources do.
	Hash uint64

	nodes     map[string]*node   // by their own names
	titles    map[string][]*node // a node, or the members of a node group
	variables map[string]*variable
	lines     map[string]*line // those with a #line: tag, by its id
	warnings  []error
}

// Warnings reports the jumps and detours to nodes that the program does not have. Each fails if it is reached.
func (p *Program) Warnings() error { return errors.Join(p.warnings...) }

// Titles lists the nodes and node groups.
func (p *Program) Titles() []string { return slices.Sorted(maps.Keys(p.titles)) }

// Variables lists the variables' names.
func (p *Program) Variables() []string { return slices.Sorted(maps.Keys(p.variables)) }

// place is where something stands in the sources.
type place struct {
	file string
	line int
}

// node is a titled stretch of dialogue, compiled to a flat list.
type node struct {
	place
	title     string
	name      string // the title or, in a group, the title and what tells it from the other members
	untracked bool
	member    bool    // of a node group
	when      []guard // all must hold for a member to run
	code      []instruction
}

type opcode uint8

const (
	opLine    opcode = iota // say a line, and wait
	opOptions               // offer choices, and wait
	opCommand               // hand a command to the game, and wait
	opDetour                // run the node that expr names, and come back
	opGroup                 // go to the most salient of the choices, or else to target
	opUnless                // go to target unless guard holds
	opGoto                  // go to target
	opSet                   // set the variable name to expr
	opCall                  // evaluate expr
	opJump                  // leave for the node that expr names
	opReturn
	opStop
)

// instruction is one step of a node.
type instruction struct {
	place
	op opcode
	// anchor identifies an instruction at which a conversation can rest, by what it says. It outlasts edits elsewhere.
	anchor  uint64
	line    *line // also a command's text
	choices []choice
	guard   guard
	name    string
	expr    *expression
	target  int
}

// choice is an option, or a member of a line group.
type choice struct {
	line   *line
	guard  guard
	target int
}

// guard is the condition on a block, a line, an option or a node. The zero guard holds.
type guard struct {
	condition *expression
	once      bool
	key       string // of the counter of how often it has been passed
}

// complexity ranks a guard: the more that it asks, the more salient is what it guards.
func (g guard) complexity() int {
	score := 0
	if g.once {
		score++
	}
	if g.condition != nil {
		score += 1 + g.condition.connectives()
	}
	return score
}

// line is text with values to put in.
type line struct {
	place
	template string // with its escapes and markup, and {0}, {1}... for the values
	values   []*expression
	tags     []string
	id       string // "line:..." if it has one, or that of the line that it shadows
	shadow   bool
}

// variable is declared, or inferred from its uses.
type variable struct {
	place
	typ        *typeVariable
	annotation string // the type that it was declared as, if any
	initial    Value
	source     *expression // as declared; nil if it is inferred
	formula    *expression // of a smart variable, which is computed on each use
}

// enum is a type with named cases.
type enum struct {
	name  string
	raw   Kind
	cases map[string]Value
}
