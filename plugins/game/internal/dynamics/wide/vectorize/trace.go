package main

import (
	"go/ast"
	"go/token"
	"log"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// op is one vector instruction, or a word of memory that one reads.
type op struct {
	code string // empty for memory
	args [3]*op
	area area
	word int // its index in the area; the bits of a constant
}

// area is where a word of memory is.
type area int

const (
	inRow area = iota
	inA
	inB
	inParams
	inConstants
)

// kernel is a method with its calls inlined, its loops unrolled and its branches turned into blends.
type kernel struct {
	name, method        string
	row, motion, params string // the types
	words               [inConstants]int
	ops                 []*op // in the order of the source
	stores              []store
}

// store is a word that the kernel changes.
type store struct{ word, result *op }

// tracer runs Go code on symbols, and records the operations.
type tracer struct {
	*source
	ops   []*op
	known map[op]*op
	scope map[string]*value
	guard *op // the lanes in which assignments take effect; nil for all
}

func trace(s *source, method string) *kernel {
	function := s.functions[method]
	if function == nil {
		log.Fatalf("there is no method %s", method)
	}
	k, t := &kernel{}, &tracer{source: s, known: map[op]*op{}}
	k.row, k.method, _ = strings.Cut(method, ".")
	k.name = k.row + strings.ToUpper(k.method[:1]) + k.method[1:]
	params := function.Type.Params.List
	k.motion, k.params = typeName(params[0].Type), typeName(params[1].Type)

	var args, words []*value
	var loaded []*op
	for in, name := range []string{inRow: k.row, inA: k.motion, inB: k.motion, inParams: k.params} {
		arg := t.zero(ast.NewIdent(name))
		for i, word := range arg.words() {
			word.op = t.record(op{area: area(in), word: i})
			words, loaded = append(words, word), append(loaded, word.op)
			k.words[in]++
		}
		args = append(args, arg)
	}
	if k.words[inRow]%8 != 0 || k.words[inA]%4 != 0 {
		log.Fatalf("%s has %d words and %s has %d: pad them to multiples of 8 and 4",
			k.row, k.words[inRow], k.motion, k.words[inA])
	}
	t.call(function, args)
	for i, word := range words {
		if word.op != loaded[i] {
			k.stores = append(k.stores, store{loaded[i], word.op})
		}
	}
	k.ops = t.ops
	return k
}

// record returns the one op that equals o.
func (t *tracer) record(o op) *op {
	if t.known[o] == nil {
		t.known[o] = &o
		t.ops = append(t.ops, &o)
	}
	return t.known[o]
}

func (t *tracer) emit(code string, args ...*op) *op {
	o := op{code: code}
	copy(o.args[:], args)
	return t.record(o)
}

func (t *tracer) constant(x float32) *op {
	return t.record(op{area: inConstants, word: int(math.Float32bits(x))})
}

func (t *tracer) call(function *ast.FuncDecl, args []*value) []*value {
	outer := t.scope
	t.scope = map[string]*value{}
	fields := function.Type.Params.List
	if function.Recv != nil {
		fields = slices.Concat(function.Recv.List, fields)
	}
	for _, field := range fields {
		_, pointer := field.Type.(*ast.StarExpr)
		for _, name := range field.Names {
			t.scope[name.Name] = args[0].referred(pointer).copied()
			args = args[1:]
		}
	}
	var results []*value
	for _, statement := range function.Body.List {
		if last, ok := statement.(*ast.ReturnStmt); ok {
			results = t.list(last.Results)
		} else {
			t.run(statement)
		}
	}
	t.scope = outer
	return results
}

func (t *tracer) run(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.BlockStmt:
		outer := t.scope
		t.scope = maps.Clone(outer)
		for _, inner := range s.List {
			t.run(inner)
		}
		t.scope = outer
	case *ast.ExprStmt:
		t.list([]ast.Expr{s.X})
	case *ast.DeclStmt:
		spec := s.Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
		if spec.Values != nil {
			t.refuse(s)
		}
		for _, name := range spec.Names {
			t.scope[name.Name] = t.zero(spec.Type)
		}
	case *ast.AssignStmt:
		t.assignAll(s)
	case *ast.RangeStmt:
		for i := range t.eval(s.X).parts {
			t.scope[typeName(s.Key)] = &value{index: i}
			t.run(s.Body)
		}
	case *ast.IfStmt:
		if s.Init != nil || s.Else != nil {
			t.refuse(s)
		}
		outer := t.guard
		t.guard = t.eval(s.Cond).op
		if outer != nil {
			t.guard = t.emit("VANDPS", outer, t.guard)
		}
		t.run(s.Body)
		t.guard = outer
	default:
		t.refuse(s)
	}
}

func (t *tracer) assignAll(s *ast.AssignStmt) {
	results := t.list(s.Rhs)
	for i, left := range s.Lhs {
		switch s.Tok {
		case token.DEFINE:
			t.scope[typeName(left)] = results[i]
		case token.ASSIGN:
			t.assign(t.eval(left), results[i])
		default:
			target := t.eval(left)
			t.assign(target, t.binary(s, s.Tok-token.ADD_ASSIGN+token.ADD, target, results[i]))
		}
	}
}

func (t *tracer) assign(target, from *value) {
	words := from.words()
	for i, word := range target.words() {
		if t.guard == nil || word.op == words[i].op {
			word.op = words[i].op
		} else {
			word.op = t.emit("VBLENDVPS", word.op, words[i].op, t.guard)
		}
	}
}

// list evaluates expressions, or one call with several results, into copies.
func (t *tracer) list(exprs []ast.Expr) (all []*value) {
	for _, expr := range exprs {
		if call, ok := expr.(*ast.CallExpr); ok {
			all = append(all, t.invoke(call)...)
		} else {
			all = append(all, t.eval(expr).copied())
		}
	}
	return all
}

var intrinsics = map[string]string{"Min": "VMINPS", "Max": "VMAXPS", "Sqrt": "VSQRTPS"}

func (t *tracer) invoke(call *ast.CallExpr) []*value {
	name, args := typeName(call.Fun), t.list(call.Args)
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && !t.isPackage(selector.X) {
		receiver := t.eval(selector.X)
		name, args = receiver.typ+"."+name, slices.Insert(args, 0, receiver)
	}
	if name == "float32" { // of a constant
		return args
	}
	if code, ok := intrinsics[name]; ok {
		var ops []*op
		for _, arg := range args {
			ops = append(ops, arg.op)
		}
		return []*value{{op: t.emit(code, ops...)}}
	}
	if t.functions[name] == nil {
		t.refuse(call)
	}
	return t.call(t.functions[name], args)
}

func (t *tracer) isPackage(expr ast.Expr) bool {
	name, ok := expr.(*ast.Ident)
	return ok && t.scope[name.Name] == nil
}

// eval returns the variable that an expression names, or else its value.
func (t *tracer) eval(expr ast.Expr) *value {
	switch e := expr.(type) {
	case *ast.Ident:
		if v := t.scope[e.Name]; v != nil {
			return v
		}
		return t.eval(t.constants[e.Name])
	case *ast.BasicLit:
		x, err := strconv.ParseFloat(e.Value, 32)
		if err != nil {
			t.refuse(e)
		}
		return &value{op: t.constant(float32(x)), index: int(min(x, math.MaxInt32))}
	case *ast.ParenExpr:
		return t.eval(e.X)
	case *ast.SelectorExpr:
		return t.eval(e.X).field(e.Sel.Name)
	case *ast.IndexExpr:
		return t.eval(e.X).parts[t.eval(e.Index).index]
	case *ast.CallExpr:
		return t.invoke(e)[0]
	case *ast.CompositeLit:
		return t.literal(e)
	case *ast.BinaryExpr:
		return t.binary(e, e.Op, t.eval(e.X), t.eval(e.Y))
	case *ast.UnaryExpr:
		switch e.Op {
		case token.AND:
			return t.eval(e.X).referred(true)
		case token.SUB:
			return &value{op: t.emit("VXORPS", t.eval(e.X).op, t.constant(float32(math.Copysign(0, -1))))}
		}
	}
	t.refuse(expr)
	return nil
}

func (t *tracer) literal(e *ast.CompositeLit) *value {
	v := t.zero(e.Type)
	for i, element := range e.Elts {
		part := v.parts[i]
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			part, element = v.field(typeName(pair.Key)), pair.Value
		}
		*part = *t.eval(element).copied()
	}
	return v
}

var operators = map[token.Token]string{
	token.ADD: "VADDPS", token.SUB: "VSUBPS", token.MUL: "VMULPS", token.QUO: "VDIVPS",
	token.LSS: "VCMPPS $0x11,", token.LEQ: "VCMPPS $0x12,", token.GEQ: "VCMPPS $0x1d,", token.GTR: "VCMPPS $0x1e,",
	token.LAND: "VANDPS", token.LOR: "VORPS",
}

func (t *tracer) binary(at ast.Node, operator token.Token, x, y *value) *value {
	if operators[operator] == "" {
		t.refuse(at)
	}
	return &value{op: t.emit(operators[operator], x.op, y.op)}
}
