// Package zeros tells, from a game's source, a zero that the game wrote from a field that it left out.
//
// Spawn and Add give a field its default when it is zero, because a Go value cannot say more. The source can:
// in Health{HP: hp} the game gave HP, and in *healths.Get(e) it gave everything. This package follows each
// component that is handed to the engine back to where it was made. A build then compiles those arguments
// inside game.Exact: see package rewrite.
package zeros

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

const engine = "github.com/ogkernel/ogkernel/"

// IsEngine reports whether a package is part of the engine, whose code says Exact itself.
func IsEngine(path string) bool {
	rest, ours := strings.CutPrefix(path, engine)
	return ours && !strings.HasPrefix(rest, "examples/") && !strings.Contains(rest, "/testdata/")
}

func isTransform(named *types.Named) bool { return named.String() == engine+"plugins/scene.Transform" }

// A Mark is a component, on its way to the engine, with fields that were written and may be zero.
type Mark struct {
	Value  ast.Expr
	Fields []string   // empty for all
	Method *ast.Ident // the Add of a typed handle, or PlayAs, whose name gains Exact; else nil
}

// A Doubt is a field that is written on some ways to the engine and left out on others, so that its zero could
// be either.
type Doubt struct {
	Pos     token.Pos
	Field   string // as Type.Field
	Certain bool   // what is written is the constant zero
}

// Message words the doubt.
func (d Doubt) Message() string {
	return d.Field + " is written on some paths to here and left out on others, so a zero in it would take its default"
}

// Fix says how to remove a [Doubt].
const Fix = "set the field on every path, or start from the handle's Default(); or pass game.Exact(value)"

// Analyze follows the components in some type-checked files, which may be of several packages.
func Analyze(files []*ast.File, info *types.Info) ([]Mark, []Doubt) {
	a := analysis{flow: newFlow(files, info), seen: map[ast.Expr]bool{}}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok {
				a.call(call)
			}
		}
	}
	return a.marks, a.doubts
}

type analysis struct {
	*flow
	seen   map[ast.Expr]bool
	marks  []Mark
	doubts []Doubt
}

var takesComponents = []string{"Spawn", "SpawnLocal", "SpawnIn", "SpawnMany", "Add", "AddAll", "Instantiate", "PlayAs"}

func (a *analysis) call(call *ast.CallExpr) {
	f, ok := typeutil.Callee(a.info, call).(*types.Func)
	if !ok || !fromEngine(f) || !slices.Contains(takesComponents, f.Name()) || len(call.Args) == 0 {
		return
	}
	method, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	switch receiver := receiverName(f); {
	case receiver == "Component" && method != nil:
		a.component(call.Args[len(call.Args)-1], method.Sel)
	case f.Name() == "PlayAs" && method != nil && len(call.Args) == 4:
		a.component(call.Args[2], method.Sel)
	case receiver == "World" || receiver == "query" || receiver == "Tick":
		for _, arg := range call.Args {
			a.argument(arg, true)
		}
	}
}

// argument looks for the components in a value of any type, which may have come a long way as an interface.
func (a *analysis) argument(e ast.Expr, direct bool) {
	t := a.info.TypeOf(e)
	if a.seen[e] || t == nil {
		return
	}
	a.seen[e] = true
	if _, isInterface := types.Unalias(elementOf(t)).(*types.Interface); isInterface {
		for _, from := range a.predecessors(e) {
			a.argument(from, false)
		}
	} else if direct || !a.isAsserted(t) { // or wrapping it would change what a type switch on the way finds
		a.component(e, nil)
	}
}

func (a *analysis) component(e ast.Expr, method *ast.Ident) {
	named, ok := types.Unalias(a.info.TypeOf(e)).(*types.Named)
	if !ok {
		return
	}
	var fields []string
	needed := false
	complete := true
	for _, field := range defaulted(named, nil) {
		name := strings.Join(field.path, ".")
		origins := a.trace(e, field.path)
		complete = complete && origins&leftOut == 0
		switch {
		case origins&(computed|zero) == 0:
		case origins&leftOut != 0 && isTransform(named): // whose zeros mean the same as its defaults
		case origins&leftOut != 0:
			a.doubts = append(a.doubts, Doubt{e.Pos(), named.Obj().Name() + "." + name, origins&zero != 0})
		case field.inArray: // which Exact cannot name
			needed = true
		default:
			needed = true
			fields = append(fields, name)
		}
	}
	if needed && complete {
		a.marks = append(a.marks, Mark{e, nil, method})
	} else if len(fields) > 0 {
		a.marks = append(a.marks, Mark{e, fields, method})
	}
}

// A defaultedField is one that would not stay zero.
type defaultedField struct {
	path    []string
	inArray bool
}

// defaulted lists the outermost fields of a type, at a path, whose tags give a default.
func defaulted(t types.Type, path []string) (fields []defaultedField) {
	switch t := t.Underlying().(type) {
	case *types.Array:
		fields = defaulted(t.Elem(), path)
		for i := range fields {
			fields[i].inArray = true
		}
	case *types.Struct:
		for i := range t.NumFields() {
			inner := append(slices.Clip(path), t.Field(i).Name())
			if strings.Contains(reflect.StructTag(t.Tag(i)).Get("og"), "default=") {
				fields = append(fields, defaultedField{path: inner})
			} else {
				fields = append(fields, defaulted(t.Field(i).Type(), inner)...)
			}
		}
	}
	return fields
}

func fromEngine(o types.Object) bool { return o.Pkg() != nil && IsEngine(o.Pkg().Path()) }

// receiverName returns the name of the type that declares a method, or "".
func receiverName(f *types.Func) string {
	if receiver := f.Signature().Recv(); receiver != nil {
		if named, ok := types.Unalias(elementOf(receiver.Type())).(*types.Named); ok {
			return named.Obj().Name()
		}
	}
	return ""
}

// elementOf sees through pointers and containers, which the analysis takes for what they hold.
func elementOf(t types.Type) types.Type {
	for range 8 { // a type may hold itself
		container, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			break
		}
		t = container.Elem()
	}
	return t
}
