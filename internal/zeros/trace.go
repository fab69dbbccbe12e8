package zeros

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// origins is the set of ways in which a field may have got its value.
type origins uint8

const (
	leftOut  origins = 1 << iota // or made out of sight, which comes to the same
	computed                     // or copied from the world
	zero                         // written as a constant
	nonZero                      // likewise
	unseen                       // made out of sight; only while tracing
)

// maxDepth bounds a trace, whose questions could otherwise grow longer for ever in a recursive type.
const maxDepth = 16

type question struct {
	expr   ast.Expr
	result int
	path   string
}

// trace returns the origins of the field at a path in an expression's value.
func (f *flow) trace(e ast.Expr, path []string) origins {
	clear(f.tracing)
	o := f.follow(e, 0, path)
	if o&unseen != 0 {
		o |= leftOut
	}
	return o
}

// follow is trace for one result of an expression. Origins add up, so a question is answered only once.
func (f *flow) follow(e ast.Expr, result int, path []string) origins {
	if e == nil || len(path) > maxDepth {
		return unseen
	}
	q := question{e, result, strings.Join(path, ".")}
	if f.tracing[q] {
		return 0
	}
	f.tracing[q] = true
	if len(path) == 0 {
		return f.written(e)
	}
	if isWorldView(f.info.TypeOf(e)) {
		return computed
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.follow(e.X, result, path)
	case *ast.StarExpr:
		return f.follow(e.X, 0, path)
	case *ast.UnaryExpr:
		return f.follow(e.X, 0, path)
	case *ast.IndexExpr:
		return f.follow(e.X, 0, path)
	case *ast.SliceExpr:
		return f.follow(e.X, 0, path)
	case *ast.SelectorExpr:
		if selection := f.info.Selections[e]; selection != nil {
			return f.follow(e.X, 0, append(fieldPath(selection), path...))
		}
		return f.follow(e.Sel, 0, path)
	case *ast.Ident:
		return f.variable(f.info.Uses[e], e.Pos(), path)
	case *ast.CompositeLit:
		return f.literal(e, path)
	case *ast.CallExpr:
		return f.result(e, result, path)
	}
	return unseen
}

// written classifies the value that is written to the field itself.
func (f *flow) written(e ast.Expr) origins {
	if value := f.info.Types[e].Value; value != nil {
		if isZero(value) {
			return zero
		}
		return nonZero
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		var parts origins
		for _, element := range e.Elts {
			parts |= f.written(valueOf(element))
		}
		if parts&nonZero != 0 && parts&^(nonZero|zero) == 0 {
			return nonZero
		}
		if parts&^zero == 0 {
			return zero
		}
	case *ast.CallExpr:
		if f.makesNonZero(e) {
			return nonZero
		}
	case *ast.SelectorExpr:
		// The field of a row in a table of the game's own, say, may have been left out there.
		selection := f.info.Selections[e]
		if selection != nil && selection.Kind() == types.FieldVal &&
			!f.assigned[selection.Obj().(*types.Var).Origin()] {
			o := f.follow(e.X, 0, fieldPath(selection))
			if o&unseen != 0 {
				o = o&^unseen | computed
			}
			return o
		}
	}
	return computed
}

// makesNonZero reports whether a call is to one of the engine's makers of opaque colours, or of vectors with a
// constant that is not zero.
func (f *flow) makesNonZero(call *ast.CallExpr) bool {
	maker, ok := typeutil.Callee(f.info, call).(*types.Func)
	if !ok || !fromEngine(maker) {
		return false
	}
	switch maker.Name() {
	case "Hex", "RGB", "HSV":
		return true
	case "V2", "V3", "V4":
		return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return f.written(arg) == nonZero })
	}
	return false
}

func isZero(v constant.Value) bool {
	switch v.Kind() {
	case constant.Bool:
		return !constant.BoolVal(v)
	case constant.String:
		return constant.StringVal(v) == ""
	}
	return constant.Sign(v) == 0
}

// isWorldView reports whether a type is a query's row or chunk, through which the world's own values are reached.
func isWorldView(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.Obj().Pkg().Path() != engine+"internal/world" {
		return false
	}
	return strings.HasPrefix(named.Obj().Name(), "Row") || strings.HasPrefix(named.Obj().Name(), "Chunk")
}

func (f *flow) variable(object types.Object, use token.Pos, path []string) (o origins) {
	v, ok := object.(*types.Var)
	if !ok {
		return 0 // nil
	}
	stores := f.reaching(v, use, path)
	madeElsewhere := v.Kind() != types.LocalVar && !slices.ContainsFunc(f.stores[v], isOrigin)
	if madeElsewhere && !slices.ContainsFunc(stores, func(s store) bool {
		return s.block != nil && contains(s.block, use)
	}) {
		o = unseen
	}
	for _, s := range stores {
		switch {
		case s.change || len(s.path) > len(path):
			o |= computed
		case s.value == nil && s.end != token.NoPos:
			o |= leftOut
		default:
			o |= f.follow(s.value, s.result, path[len(s.path):])
		}
	}
	return o
}

// isOrigin reports whether a store is an argument or a declaration.
func isOrigin(s store) bool { return s.block == nil && len(s.path) == 0 }

func (f *flow) literal(e *ast.CompositeLit, path []string) (o origins) {
	t := f.info.TypeOf(e).Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	fields, isStruct := t.(*types.Struct)
	if !isStruct {
		if array, ok := t.(*types.Array); ok && int64(len(e.Elts)) < array.Len() {
			o = leftOut
		}
		for _, element := range e.Elts {
			o |= f.follow(valueOf(element), 0, path)
		}
		return o
	}
	for i, element := range e.Elts {
		name := fields.Field(i).Name()
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			name = pair.Key.(*ast.Ident).Name
		}
		if name == path[0] {
			return f.follow(valueOf(element), 0, path[1:])
		}
	}
	return leftOut
}

func (f *flow) result(call *ast.CallExpr, result int, path []string) (o origins) {
	switch builtin := f.builtin(call); {
	case builtin == "append", f.info.Types[call.Fun].IsType(), builtin == "new" && f.info.Types[call.Args[0]].IsValue():
		for _, arg := range call.Args {
			o |= f.follow(arg, 0, path)
		}
		return o
	case builtin == "make" && (len(call.Args) == 1 || f.written(call.Args[1]) == zero):
		return 0
	case builtin != "":
		return leftOut
	}
	if function, ok := typeutil.Callee(f.info, call).(*types.Func); ok && readsWorld(function) {
		return computed
	}
	returns := f.returnsOf(call)
	if len(returns) == 0 {
		return unseen
	}
	for _, r := range returns {
		value, i := nth(r.Results, result)
		o |= f.follow(value, i, path)
	}
	return o
}

// readsWorld reports whether a function returns components or resources as the world holds them, or their defaults.
func readsWorld(f *types.Func) bool {
	if f.Pkg() == nil {
		return false
	}
	switch f.Pkg().Path() {
	case engine + "plugins/game":
		return f.Signature().Recv() == nil && (f.Name() == "Get" || f.Name() == "Read")
	case engine + "internal/world":
		return receiverName(f) != "List" && receiverName(f) != "Events" // whose items never had defaults
	}
	return false
}
