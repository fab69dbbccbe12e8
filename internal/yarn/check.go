package yarn

import (
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// typeVariable is the type of something, as far as it is known. Those that must be equal are joined into one.
type typeVariable struct {
	joined *typeVariable
	kind   Kind  // Any while it is unknown
	enum   *enum // whose raw kind that is
}

func (t *typeVariable) root() *typeVariable {
	for t.joined != nil {
		if t.joined.joined != nil {
			t.joined = t.joined.joined
		}
		t = t.joined
	}
	return t
}

func (t *typeVariable) String() string {
	t = t.root()
	if t.enum != nil {
		return t.enum.name
	}
	return t.kind.String()
}

func typeOf(kind Kind) *typeVariable { return &typeVariable{kind: kind} }

// checker infers the types of a program's variables and unknown functions, and finds their clashes.
type checker struct {
	*compiler
	functions map[string]Signature
	inferred  map[string][]*typeVariable // the result's and then the parameters'
	// The first of these can only be settled once all equalities are known, and the second once those are.
	resolutions, checks []func()
}

func (c *compiler) checkTypes(functions map[string]Signature) {
	k := &checker{compiler: c, functions: functions, inferred: map[string][]*typeVariable{}}
	declared := c.program.Variables()
	for _, name := range declared {
		c.program.variables[name].typ = typeOf(Any)
	}
	for _, name := range declared {
		k.declaration(c.program.variables[name])
	}
	for _, n := range c.nodes {
		k.node(n)
	}
	for _, settle := range slices.Concat(k.resolutions, k.checks) {
		settle()
	}
	for _, name := range c.program.Variables() {
		k.initialise(name, c.program.variables[name])
	}
	k.findLoops()
}

// equate joins two types, or reports that what has the first cannot be used as the second.
func (k *checker) equate(got, want *typeVariable, at place) {
	got, want = got.root(), want.root()
	switch {
	case got == want:
	case got.kind == Any:
		got.joined = want
	case want.kind == Any:
		want.joined = got
	case got.kind != want.kind || got.enum != want.enum:
		k.fail(at, "yarn-type", "convert it with string(), number() or bool()", "a %v is used as a %v", got, want)
	}
}

func (k *checker) expect(e *expression, kind Kind) { k.equate(k.infer(e), typeOf(kind), e.place) }

func (k *checker) declaration(v *variable) {
	k.equate(k.infer(v.source), v.typ, v.place)
	if e := k.enums[v.annotation]; e != nil {
		k.equate(v.typ, &typeVariable{kind: e.raw, enum: e}, v.place)
	} else if kind := kindNamed(v.annotation); kind != Any {
		k.equate(v.typ, typeOf(kind), v.place)
	} else if v.annotation != "" {
		k.fail(v.place, "yarn-type", "write number, string, bool or an enum's name", "there is no type %s",
			v.annotation)
	}
}

func (k *checker) node(n *node) {
	for _, g := range n.when {
		k.guard(g)
	}
	for _, in := range n.code {
		k.guard(in.guard)
		k.line(in.line)
		for _, c := range in.choices {
			k.guard(c.guard)
			if in.op == opOptions { // a group's lines have instructions of their own
				k.line(c.line)
			}
		}
		switch in.op {
		case opSet:
			k.assignment(in)
		case opCall:
			k.infer(in.expr)
		case opJump, opDetour:
			k.expect(in.expr, String)
			k.destination(in.expr)
		}
	}
}

func (k *checker) guard(g guard) {
	if g.condition != nil {
		k.expect(g.condition, Bool)
	}
}

func (k *checker) line(l *line) {
	if l != nil {
		for _, value := range l.values {
			k.infer(value)
		}
	}
}

func (k *checker) assignment(in instruction) {
	v := k.variable(in.name, in.place)
	if v.formula != nil {
		k.fail(in.place, "yarn-type", "set the variables that it is made of", "%s is computed, so it cannot be set",
			in.name)
	}
	k.equate(k.infer(in.expr), v.typ, in.place)
}

func (k *checker) destination(e *expression) {
	if name := e.value.Text; e.value.Kind == String && k.program.titles[name] == nil {
		k.program.warnings = append(k.program.warnings, missingNode(k.program, name).At(e.file, e.line))
	}
}

func missingNode(p *Program, name string) *fault.Error {
	return fault.New("yarn-no-node", "there is no node %q", name).Fix("%s", fault.Suggest(name, p.Titles()))
}

// variable returns a variable, which its first use declares if nothing else has.
func (k *checker) variable(name string, at place) *variable {
	if k.program.variables[name] == nil {
		k.program.variables[name] = &variable{place: at, typ: typeOf(Any)}
	}
	return k.program.variables[name]
}

func (k *checker) infer(e *expression) *typeVariable {
	switch e.form {
	case formVariable:
		return k.variable(e.name, e.place).typ
	case formCase:
		return k.enumCase(e)
	case formCall:
		return k.call(e)
	case formOperator:
		return k.operation(e)
	}
	return typeOf(e.value.Kind)
}

func (k *checker) operation(e *expression) *typeVariable {
	operand, result := typeOf(Number), typeOf(Number)
	switch e.name {
	case "!", "&&", "||", "^":
		operand, result = typeOf(Bool), typeOf(Bool)
	case "<", "<=", ">", ">=":
		result = typeOf(Bool)
	case "==", "!=":
		operand, result = typeOf(Any), typeOf(Bool)
	case "+":
		operand = typeOf(Any)
		result = operand
		k.checks = append(k.checks, func() {
			if t := operand.root(); t.kind == Bool || t.enum != nil {
				k.fail(e.place, "yarn-type", "add numbers, or join text", "a %v cannot be added", t)
			}
		})
	}
	for _, o := range e.operands {
		k.equate(k.infer(o), operand, e.place)
	}
	return result
}

// enumCase turns a case into its raw value. One without its enum's name waits to see which it is used as.
func (k *checker) enumCase(e *expression) *typeVariable {
	t := typeOf(Any)
	resolve := func() {
		owner := k.ownerOf(e, t.root().enum)
		if owner == nil {
			return
		}
		e.form, e.value = formConstant, owner.cases[e.member]
		k.equate(&typeVariable{kind: owner.raw, enum: owner}, t, e.place)
	}
	if e.name == "" {
		k.resolutions = append(k.resolutions, resolve)
	} else {
		resolve()
	}
	return t
}

// ownerOf finds the one enum that a case can be of.
func (k *checker) ownerOf(e *expression, expected *enum) *enum {
	var owners []*enum
	var known []string
	for _, name := range slices.Sorted(maps.Keys(k.enums)) {
		candidate := k.enums[name]
		_, has := candidate.cases[e.member]
		if has && (name == e.name || e.name == "" && (expected == nil || expected == candidate)) {
			owners = append(owners, candidate)
		}
		for _, member := range slices.Sorted(maps.Keys(candidate.cases)) {
			known = append(known, name+"."+member)
		}
	}
	switch written := e.name + "." + e.member; len(owners) {
	case 1:
		return owners[0]
	case 0:
		k.fail(e.place, "yarn-enum", fault.Suggest(written, known), "there is no case %s", written)
	default:
		k.fail(e.place, "yarn-enum", "write the enum's name before it", "several enums have a case %s", written)
	}
	return nil
}

func (k *checker) call(e *expression) *typeVariable {
	signature, known := k.functions[e.name]
	if own, isBuiltIn := builtIns[e.name]; isBuiltIn && !known {
		signature, known = own.Signature, true
	}
	if !known {
		return k.unknownCall(e)
	}
	if len(e.operands) != len(signature.Params) {
		k.fail(e.place, "yarn-type", "give it that many", "%s takes %d values", e.name, len(signature.Params))
		return typeOf(signature.Result)
	}
	for i, kind := range signature.Params {
		t := k.infer(e.operands[i])
		k.checks = append(k.checks, func() {
			if t.root().kind != kind && kind != Any { // an enum passes as its raw value
				k.equate(t, typeOf(kind), e.place)
			}
		})
	}
	return typeOf(signature.Result)
}

// unknownCall holds all the calls of a function that the game has yet to give to one signature.
func (k *checker) unknownCall(e *expression) *typeVariable {
	types := k.inferred[e.name]
	if types == nil {
		for range 1 + len(e.operands) {
			types = append(types, typeOf(Any))
		}
		k.inferred[e.name] = types
	}
	if len(types) != 1+len(e.operands) {
		k.fail(e.place, "yarn-type", "call it alike everywhere", "%s is given %d values elsewhere",
			e.name, len(types)-1)
		return types[0]
	}
	for i, operand := range e.operands {
		k.equate(k.infer(operand), types[1+i], e.place)
	}
	return types[0]
}

// initialise gives a variable the value that it has until it is set.
func (k *checker) initialise(name string, v *variable) {
	t := v.typ.root()
	v.initial = Value{Kind: t.kind}
	switch {
	case t.kind == Any && v.formula == nil:
		k.fail(v.place, "yarn-type", "add <<declare "+name+" = VALUE>>", "nothing says what type %s has", name)
	case v.source != nil:
		v.initial, _ = literal(v.source)
	}
}

// findLoops reports the smart variables that are made of themselves, or of too long a chain of others.
func (k *checker) findLoops() {
	const visiting = -1
	depths := map[string]int{}
	var depthOf func(e *expression, chain int) int
	depthOf = func(e *expression, chain int) (depth int) {
		for _, operand := range e.operands {
			depth = max(depth, depthOf(operand, chain))
		}
		v := k.program.variables[e.name]
		if e.form != formVariable || v.formula == nil {
			return depth
		}
		if depths[e.name] == visiting || chain+depths[e.name] > maxChain {
			k.fail(v.place, "yarn-loop", "make one of them a plain variable",
				"%s is computed from itself, or through more than %d others", e.name, maxChain)
			return 0
		}
		if depths[e.name] == 0 {
			depths[e.name] = visiting
			depths[e.name] = 1 + depthOf(v.formula, chain+1)
		}
		return depths[e.name]
	}
	for _, name := range k.program.Variables() {
		depthOf(&expression{form: formVariable, name: name}, 0)
	}
}

// maxChain is how many smart variables may lie between one and the plain ones that it is computed from.
const maxChain = 32
