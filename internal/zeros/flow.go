package zeros

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// flow records where the values of a program's variables come from.
type flow struct {
	info     *types.Info
	stores   map[*types.Var][]store
	returns  map[types.Object][]*ast.ReturnStmt // by function, or by the variable that holds a literal one
	assigned map[*types.Var]bool                // fields that some statement assigns
	loops    []ast.Node
	closures []ast.Node
	asserted []types.Type
	tracing  map[question]bool
}

// A store gives a value to a variable, or to a part of one.
type store struct {
	path   []string
	value  ast.Expr // nil if the variable is only declared, or the value is out of sight
	result int      // which of a call's results it is
	change bool     // it is an operation such as -=
	end    token.Pos
	block  ast.Node // in the rest of which it has surely happened; nil if it may not have, or not to this element
}

func newFlow(files []*ast.File, info *types.Info) *flow {
	f := &flow{
		info: info, stores: map[*types.Var][]store{}, returns: map[types.Object][]*ast.ReturnStmt{},
		assigned: map[*types.Var]bool{}, tracing: map[question]bool{},
	}
	for c := range inspector.New(files).Root().Preorder() {
		f.visit(c)
	}
	return f
}

func (f *flow) visit(c inspector.Cursor) {
	switch n := c.Node().(type) {
	case *ast.AssignStmt:
		change := n.Tok != token.ASSIGN && n.Tok != token.DEFINE
		for i, target := range n.Lhs {
			value, result := nth(n.Rhs, i)
			f.store(target, store{value: value, result: result, change: change, end: n.End(), block: blockOf(c)})
		}
	case *ast.IncDecStmt:
		f.store(n.X, store{change: true, end: n.End(), block: blockOf(c)})
	case *ast.ValueSpec:
		for i, name := range n.Names {
			value, result := nth(n.Values, i)
			if value != nil || holdsZero(f.info.TypeOf(name)) {
				f.store(name, store{value: value, result: result, end: n.End()})
			}
		}
	case *ast.RangeStmt:
		f.loops = append(f.loops, n)
		f.store(n.Key, store{value: n.X, end: n.X.End(), block: n})
		f.store(n.Value, store{value: n.X, end: n.X.End(), block: n})
	case *ast.ForStmt:
		f.loops = append(f.loops, n)
	case *ast.FuncLit:
		f.closures = append(f.closures, n)
	case *ast.CallExpr:
		f.passArguments(n)
	case *ast.ReturnStmt:
		if function := f.enclosingFunction(c); function != nil {
			f.returns[function] = append(f.returns[function], n)
		}
	case *ast.TypeAssertExpr:
		f.asserted = append(f.asserted, f.info.TypeOf(n.Type))
	case *ast.CaseClause:
		for _, e := range n.List {
			if f.info.Types[e].IsType() {
				f.asserted = append(f.asserted, f.info.TypeOf(e))
			}
		}
	}
}

// nth returns the expression that gives the ith of several values, and which of its results that is.
func nth(values []ast.Expr, i int) (value ast.Expr, result int) {
	switch {
	case len(values) == 0:
		return nil, 0
	case i < len(values):
		return values[i], 0
	}
	return values[0], i
}

// holdsZero reports whether a type's zero value has fields or items, unlike an empty slice or a nil pointer.
func holdsZero(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return true
	}
	return false
}

// blockOf returns the statement or block that directly holds a statement.
func blockOf(c inspector.Cursor) ast.Node {
	if kind, _ := c.ParentEdge(); kind == edge.ForStmt_Post || kind == edge.CommClause_Comm {
		return nil
	}
	return c.Parent().Node()
}

// store records a store to the variable of which target is a part.
func (f *flow) store(target ast.Expr, s store) {
	for {
		switch e := ast.Unparen(target).(type) {
		case *ast.Ident:
			if v, ok := f.info.ObjectOf(e).(*types.Var); ok {
				f.stores[v] = append(f.stores[v], s)
			}
			return
		case *ast.SelectorExpr:
			selection := f.info.Selections[e]
			if selection == nil {
				target = e.Sel // of another package
				continue
			}
			if field, ok := selection.Obj().(*types.Var); ok {
				f.assigned[field.Origin()] = true
			}
			target = e.X
			s.path = append(fieldPath(selection), s.path...)
		case *ast.IndexExpr:
			target = e.X
			s.block = nil
		case *ast.StarExpr:
			target = e.X
		default:
			return
		}
	}
}

// fieldPath spells a selection out, with the embedded fields that it passes through.
func fieldPath(s *types.Selection) (path []string) {
	t := s.Recv()
	for _, i := range s.Index() {
		fields, ok := elementOf(t).Underlying().(*types.Struct)
		if !ok || i >= fields.NumFields() {
			break
		}
		path = append(path, fields.Field(i).Name())
		t = fields.Field(i).Type()
	}
	return path
}

// passArguments records a call's arguments as stores to the parameters.
func (f *flow) passArguments(call *ast.CallExpr) {
	callee := typeutil.Callee(f.info, call)
	if callee == nil || fromEngine(callee) {
		return
	}
	if function, ok := callee.(*types.Func); ok {
		callee = function.Origin()
	}
	signature, ok := callee.Type().Underlying().(*types.Signature)
	if !ok || signature.Params() == nil && signature.Recv() == nil {
		return
	}
	pass := func(to *types.Var, value ast.Expr) { f.stores[to] = append(f.stores[to], store{value: value}) }
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && signature.Recv() != nil {
		if selection := f.info.Selections[method]; selection == nil || len(selection.Index()) > 1 {
			pass(signature.Recv(), nil)
		} else if selection.Kind() == types.MethodVal {
			pass(signature.Recv(), method.X)
		} else {
			return
		}
	}
	for i, arg := range call.Args {
		pass(signature.Params().At(min(i, signature.Params().Len()-1)), arg)
	}
}

// enclosingFunction returns the function that holds a statement, or the variable that its literal declares.
func (f *flow) enclosingFunction(c inspector.Cursor) types.Object {
	for function := range c.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if declared, ok := function.Node().(*ast.FuncDecl); ok {
			return f.info.Defs[declared.Name]
		}
		if kind, i := function.ParentEdge(); kind == edge.AssignStmt_Rhs {
			name, _ := function.Parent().Node().(*ast.AssignStmt).Lhs[i].(*ast.Ident)
			return f.info.Defs[name]
		}
		break
	}
	return nil
}

func (f *flow) isAsserted(t types.Type) bool {
	return slices.ContainsFunc(f.asserted, func(other types.Type) bool {
		return other != nil && types.Identical(t, other)
	})
}

// reaching returns the stores that may decide a part of a variable where it is used.
func (f *flow) reaching(v *types.Var, use token.Pos, path []string) []store {
	var all []store
	sure := token.NoPos // the end of the last store that has surely happened
	for _, s := range f.stores[v] {
		n := min(len(s.path), len(path))
		if !slices.Equal(s.path[:n], path[:n]) {
			continue
		}
		all = append(all, s)
		if s.block != nil && s.end <= use && contains(s.block, use) {
			sure = max(sure, s.end)
		}
	}
	if v.Kind() == types.PackageVar {
		return all
	}
	return slices.DeleteFunc(all, func(s store) bool {
		isArgument := s.end == token.NoPos
		return s.end < sure || !isArgument && s.end > use && !f.mayPrecede(s.end, use, max(sure, v.Pos()))
	})
}

// mayPrecede reports whether code that stands after a use may run between an earlier place and that use.
func (f *flow) mayPrecede(later, use, earlier token.Pos) bool {
	inLoop := func(loop ast.Node) bool {
		return contains(loop, use) && contains(loop, later) && !contains(loop, earlier)
	}
	inClosure := func(closure ast.Node) bool {
		return (contains(closure, use) || contains(closure, later)) && !contains(closure, earlier)
	}
	return slices.ContainsFunc(f.loops, inLoop) || slices.ContainsFunc(f.closures, inClosure)
}

func contains(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos <= n.End() }

// predecessors returns the expressions whose values an interface, or a container of them, may hold.
func (f *flow) predecessors(e ast.Expr) (from []ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := f.info.Uses[e].(*types.Var); ok {
			for _, s := range f.reaching(v, e.Pos(), nil) {
				if s.value != nil && len(s.path) == 0 {
					from = append(from, s.value)
				}
			}
		}
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			from = append(from, valueOf(element))
		}
	case *ast.IndexExpr:
		return []ast.Expr{e.X}
	case *ast.SliceExpr:
		return []ast.Expr{e.X}
	case *ast.CallExpr:
		if f.info.Types[e.Fun].IsType() || f.builtin(e) == "append" {
			return e.Args
		}
		for _, r := range f.returnsOf(e) {
			if len(r.Results) == 1 {
				from = append(from, r.Results[0])
			}
		}
	}
	return from
}

func valueOf(element ast.Expr) ast.Expr {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return pair.Value
	}
	return element
}

// builtin returns the name of the built-in function that is called, or "".
func (f *flow) builtin(call *ast.CallExpr) string {
	if b, ok := typeutil.Callee(f.info, call).(*types.Builtin); ok {
		return b.Name()
	}
	return ""
}

// returnsOf returns the return statements of a called function, if they are in sight.
func (f *flow) returnsOf(call *ast.CallExpr) []*ast.ReturnStmt {
	callee := typeutil.Callee(f.info, call)
	if function, ok := callee.(*types.Func); ok {
		callee = function.Origin()
	}
	return f.returns[callee]
}
