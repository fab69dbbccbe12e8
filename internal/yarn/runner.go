package yarn

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	maxSteps   = 1_000_000 // between two events
	maxDetours = 64        // under way at once
	maxText    = 64 << 10
)

// Memory holds the variables, and counts of what has been seen. An unset name gives the zero value.
type Memory interface {
	Get(name string) Value
	Set(name string, value Value)
}

// Frame is where a conversation rests in one node. It can be found again after the node has been edited.
type Frame struct {
	Node string
	// At anchors what the conversation rests on, and Before and After its neighbours, in case that is rewritten.
	At, Before, After uint64
}

// EventKind says what a conversation waits for.
type EventKind uint8

// The kinds of event.
const (
	Stopped EventKind = iota
	Said
	Offered
	Commanded
)

// Event is what a conversation has come to.
type Event struct {
	Kind    EventKind
	Line    Utterance
	Options []Utterance
	Command string
}

// Runner moves a conversation on. All of its state is in its Memory and its Stack, so a new one may serve each call.
// After an error the conversation has stopped.
type Runner struct {
	Program   *Program
	Memory    Memory
	Functions map[string]Function
	Random    func() float32 // from 0 up to 1
	Saliency  Saliency
	// Stack is the detours under way, and last the node that is running. It is empty once the conversation has stopped.
	Stack []Frame

	node    *node
	next    int // instruction
	steps   int
	queries int
}

// failure unwinds a call.
type failure struct{ error }

func (r *Runner) fail(at place, err error) {
	e := *fault.List(err)[0]
	panic(failure{e.At(at.file, at.line)})
}

// begin starts a call, and returns what ends it, which turns a failure into its error.
func (r *Runner) begin(err *error) func() {
	r.steps = 0
	return func() {
		switch caught := recover().(type) {
		case nil:
		case failure:
			*err, r.Stack = caught.error, nil
		default:
			panic(caught)
		}
	}
}

func (r *Runner) spend(at place) {
	r.steps++
	if r.steps > maxSteps {
		r.fail(at, fault.New("yarn-limit", "%d steps pass without a line", maxSteps).Fix("break the loop of jumps"))
	}
}

// Start begins at a node or a node group, in place of any conversation under way.
func (r *Runner) Start(title string) (event Event, err error) {
	defer r.begin(&err)()
	r.Stack = nil
	r.enter(title, place{})
	return r.run(), nil
}

// Next goes on from a line or a command, or from options of which none is enabled.
func (r *Runner) Next() (event Event, err error) {
	defer r.begin(&err)()
	if in, same := r.resume(); same && in.op == opOptions {
		r.next = in.target
	} else if same {
		r.next++
	}
	return r.run(), nil
}

// Choose takes one of the options on offer. If they are no longer those that it rests on, it offers what is there now.
func (r *Runner) Choose(index int) (event Event, err error) {
	defer r.begin(&err)()
	if in, same := r.resume(); same && in.op == opOptions && index >= 0 && index < len(in.choices) {
		r.pass(in.choices[index].guard)
		r.next = in.choices[index].target
	}
	return r.run(), nil
}

// Refresh returns the present event again, as it reads after an edit.
func (r *Runner) Refresh() (event Event, err error) {
	defer r.begin(&err)()
	r.resume()
	return r.run(), nil
}

// resume finds the instruction that the top frame rests on. If an edit has taken
// that away, it finds what stands in its place and reports false.
func (r *Runner) resume() (in instruction, same bool) {
	r.node = nil
	if len(r.Stack) == 0 {
		return in, false
	}
	frame := r.Stack[len(r.Stack)-1]
	r.node = r.Program.nodes[frame.Node]
	if r.node == nil {
		r.Stack = nil
		return in, false
	}
	r.next, same = r.node.locate(frame)
	if same {
		in = r.node.code[r.next]
	}
	return in, same
}

func (n *node) locate(frame Frame) (index int, same bool) {
	find := func(anchor uint64) int {
		return slices.IndexFunc(n.code, func(in instruction) bool { return anchor != 0 && in.anchor == anchor })
	}
	if at := find(frame.At); at >= 0 {
		return at, true
	}
	before, after := find(frame.Before), find(frame.After)
	switch {
	case before >= 0 || frame.Before == 0:
		return n.nearestAnchor(before, 1), false
	case after >= 0:
		return max(n.nearestAnchor(after, -1), 0), false
	}
	return 0, false
}

// nearestAnchor returns the next instruction with an anchor in a direction, or the index just off that end.
func (n *node) nearestAnchor(from, direction int) int {
	index := from + direction
	for index >= 0 && index < len(n.code) && n.code[index].anchor == 0 {
		index += direction
	}
	return index
}

// rest notes the next instruction in the top frame.
func (r *Runner) rest() {
	anchorAt := func(index int) uint64 {
		if index < 0 || index >= len(r.node.code) {
			return 0
		}
		return r.node.code[index].anchor
	}
	r.Stack[len(r.Stack)-1] = Frame{
		Node:   r.node.name,
		At:     anchorAt(r.next),
		Before: anchorAt(r.node.nearestAnchor(r.next, -1)),
		After:  anchorAt(r.node.nearestAnchor(r.next, 1)),
	}
}

// run carries out instructions until one has to wait.
func (r *Runner) run() Event {
	for r.node != nil {
		if r.next >= len(r.node.code) {
			r.leave()
			continue
		}
		in := &r.node.code[r.next]
		r.spend(in.place)
		if in.op == opLine || in.op == opOptions || in.op == opCommand {
			r.rest()
			return r.present(in)
		}
		r.execute(in)
	}
	return Event{}
}

func (r *Runner) execute(in *instruction) {
	if in.op == opDetour {
		r.rest()
	}
	r.next++
	switch in.op {
	case opGoto:
		r.next = in.target
	case opUnless:
		if r.holds(in.guard) {
			r.pass(in.guard)
		} else {
			r.next = in.target
		}
	case opGroup:
		r.next = in.target
		if index, ok := r.pick(r.lineCandidates(in.choices)); ok {
			r.next = in.choices[index].target
		}
	case opSet:
		r.Memory.Set(in.name, r.evaluate(in.expr))
	case opCall:
		r.evaluate(in.expr)
	case opDetour:
		r.enter(r.evaluate(in.expr).Text, in.place)
	case opJump:
		title := r.evaluate(in.expr).Text
		r.unwind()
		r.enter(title, in.place)
	case opReturn:
		r.leave()
	case opStop:
		r.unwind()
	}
}

// enter starts a node, or the most salient of a group. If a group has nothing to say, what is running goes on.
func (r *Runner) enter(title string, from place) {
	members := r.Program.titles[title]
	switch {
	case members == nil:
		r.fail(from, missingNode(r.Program, title))
	case len(r.Stack) > maxDetours:
		r.fail(from, fault.New("yarn-limit", "more than %d detours are under way", maxDetours).
			Fix("use <<jump>> to go round"))
	}
	index, ok := 0, true
	if members[0].member {
		index, ok = r.pick(r.nodeCandidates(members))
	}
	if ok {
		r.node, r.next = members[index], 0
		r.Stack = append(r.Stack, Frame{Node: r.node.name})
	} else if len(r.Stack) == 0 {
		r.node = nil
	}
}

// leave ends the running node, and goes on after the detour that led to it, if one did.
func (r *Runner) leave() {
	r.pop()
	if _, same := r.resume(); same {
		r.next++
	}
}

func (r *Runner) unwind() {
	for len(r.Stack) > 0 {
		r.pop()
	}
	r.node = nil
}

// pop counts a visit to the top frame's node.
func (r *Runner) pop() {
	n := r.Program.nodes[r.Stack[len(r.Stack)-1].Node]
	r.Stack = r.Stack[:len(r.Stack)-1]
	if n == nil || n.untracked {
		return
	}
	r.increment(visitsKey(n.title))
	if n.member {
		r.increment(visitsKey(n.name))
	}
}
