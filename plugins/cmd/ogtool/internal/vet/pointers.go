package vet

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

const worldPackage = "github.com/ogkernel/ogkernel/internal/world"

var (
	stalePointer = hazard{
		Code: "vet-stale-pointer",
		Fix:  "get the component again after the change, or copy what you need first",
	}
	readOnly = hazard{Code: "vet-read-only", Fix: "use Get, or the renderer may not see the change"}
)

// A borrow is a variable that holds a pointer from Get or Read.
type borrow struct {
	entity    types.Object // the variable that named its entity, if one did
	component bool         // and not a resource, which never moves
	readOnly  bool
}

// pointerRules finds misused pointers to components. A running game catches a write through a stale one, but not a
// read. These rules find both, within one system.
type pointerRules struct {
	*inspection
	borrows map[types.Object]borrow
	stale   map[types.Object]ast.Node // with the block in the rest of which it is
}

func (c *inspection) checkPointers() {
	r := pointerRules{c, map[types.Object]borrow{}, map[types.Object]ast.Node{}}
	for cursor := range inspector.New(c.Files).Root().Preorder() {
		switch n := cursor.Node().(type) {
		case *ast.AssignStmt:
			r.assign(n)
		case *ast.IncDecStmt:
			r.write(n.X)
		case *ast.ExprStmt:
			r.statement(cursor, n)
		case *ast.Ident:
			r.use(n)
		}
	}
}

func (r pointerRules) assign(s *ast.AssignStmt) {
	for i, target := range s.Lhs {
		name, isName := target.(*ast.Ident)
		if !isName {
			r.write(target)
			continue
		}
		variable := r.TypesInfo.ObjectOf(name)
		delete(r.borrows, variable)
		delete(r.stale, variable)
		if len(s.Rhs) == len(s.Lhs) {
			if b, ok := r.borrowOf(s.Rhs[i]); ok {
				r.borrows[variable] = b
			}
		}
	}
}

// borrowOf describes the pointer that an expression gets, if it is a call of Get or Read.
func (r pointerRules) borrowOf(e ast.Expr) (b borrow, ok bool) {
	call, _ := ast.Unparen(e).(*ast.CallExpr)
	name := r.sdkFunction(call)
	if name != "Get" && name != "Read" {
		return b, false
	}
	if len(call.Args) > 0 {
		b.component = true
		b.entity = r.plainVariable(call.Args[len(call.Args)-1])
	}
	b.readOnly = name == "Read"
	return b, true
}

func (r pointerRules) sdkFunction(call *ast.CallExpr) string {
	if call == nil {
		return ""
	}
	f, ok := typeutil.Callee(r.TypesInfo, call).(*types.Func)
	if !ok || f.Pkg() == nil || f.Pkg().Path() != sdk && f.Pkg().Path() != worldPackage {
		return ""
	}
	return f.Name()
}

func (r pointerRules) plainVariable(e ast.Expr) types.Object {
	if name, ok := ast.Unparen(e).(*ast.Ident); ok {
		return r.TypesInfo.Uses[name]
	}
	return nil
}

// write flags an assignment to a field of what Read returned.
func (r pointerRules) write(target ast.Expr) {
	for {
		switch e := ast.Unparen(target).(type) {
		case *ast.SelectorExpr:
			target = e.X
		case *ast.StarExpr:
			target = e.X
		case *ast.IndexExpr:
			target = e.X
		default:
			b, ok := r.borrowOf(e)
			if !ok {
				b = r.borrows[r.plainVariable(e)]
			}
			if b.readOnly {
				r.report(readOnly, e.Pos(), "this writes through a pointer from Read")
			}
			return
		}
	}
}

// statement notes the pointers that a call makes stale: all after a Despawn or a Remove, which fill the row
// that they empty with another, and the entity's own after an Add.
func (r pointerRules) statement(cursor inspector.Cursor, s *ast.ExprStmt) {
	call, _ := s.X.(*ast.CallExpr)
	name := r.sdkFunction(call)
	if !slices.Contains([]string{"Despawn", "DespawnAll", "Remove", "Add"}, name) || r.mayBeDeferred(cursor) {
		return
	}
	for variable, b := range r.borrows {
		moved := name != "Add" || b.entity != nil && b.entity == r.plainVariable(call.Args[0])
		if moved && b.component {
			r.stale[variable] = cursor.Parent().Node()
		}
	}
}

// mayBeDeferred reports whether a statement may run inside a loop over a query, which makes changes wait.
func (r pointerRules) mayBeDeferred(cursor inspector.Cursor) bool {
	for outer := range cursor.Enclosing((*ast.RangeStmt)(nil)) {
		call, _ := outer.Node().(*ast.RangeStmt).X.(*ast.CallExpr)
		if slices.Contains([]string{"All", "Rows", "Chunks"}, r.sdkFunction(call)) && r.isQuery(call) {
			return true
		}
	}
	for function := range cursor.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		for signature := range function.Preorder((*ast.FuncType)(nil)) {
			return signature.Node().(*ast.FuncType).Params.NumFields() != 1 // a helper, and not a system
		}
	}
	return true
}

func (r pointerRules) isQuery(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	chunks, _, _ := types.LookupFieldOrMethod(r.TypesInfo.TypeOf(method.X), true, nil, "Chunks")
	return chunks != nil
}

func (r pointerRules) use(name *ast.Ident) {
	variable := r.TypesInfo.Uses[name]
	if block := r.stale[variable]; block != nil && name.Pos() < block.End() {
		delete(r.stale, variable)
		r.report(stalePointer, name.Pos(),
			name.Name+" is used after a despawn, add or remove that may have moved its row")
	}
}
