package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

var (
	wallTime     = hazard{Code: "vet-wall-time", Fix: "count ticks, or use a timer in the world", InSetup: true}
	globalRandom = hazard{
		Code:    "vet-global-random",
		Fix:     "use the tick's Rand, which the world seeds and saves",
		InSetup: true,
	}
	mapOrder = hazard{
		Code:    "vet-map-order",
		Fix:     "range over slices.Sorted(maps.Keys(m)), or use a slice",
		InSetup: true,
	}
	goroutine   = hazard{Code: "vet-goroutine", Fix: "do the work in line, or with a query's Parallel"}
	hiddenState = hazard{Code: "vet-hidden-state", Fix: "keep it in a resource or a component"}
	unportable  = hazard{Code: "vet-unportable-math", InSetup: true}

	// outsideCallbacks says which argument of an SDK function is not simulation code.
	outsideCallbacks = map[string]int{"BootData": 2, "OnConfirmed": 1}

	clockFunctions = strings.Fields("Now Since Until After AfterFunc Tick NewTimer NewTicker")
	mathFunctions  = strings.Fields("Exp Exp2 Pow Log Log2 Log10 Sinh Cosh Tanh Erf Erfc Gamma")
)

// scanner applies the rules to the code of one unit.
type scanner struct {
	*inspection
	unit   *unit
	code   ast.Node
	exempt map[ast.Node]bool // maps.Keys on its way into a sort, and callbacks that run outside the world
}

func (c *inspection) scan(u *unit, code ast.Node) {
	s := scanner{c, u, code, map[ast.Node]bool{}}
	ast.Inspect(code, s.visit)
}

func (s *scanner) flag(h hazard, pos token.Pos, format string, args ...any) {
	if at := s.Fset.Position(pos); !s.accepted[place{at.Filename, at.Line}] {
		h.pos = pos
		h.What = fmt.Sprintf(format, args...)
		s.unit.hazards = append(s.unit.hazards, h)
	}
}

func (s *scanner) visit(node ast.Node) bool {
	if s.exempt[node] {
		return false
	}
	switch n := node.(type) {
	case *ast.FuncLit:
		if r := roleOf(s.TypesInfo.TypeOf(n)); r > s.unit.role {
			s.scan(s.newUnit(nil, r), n)
			return false
		}
	case *ast.GoStmt:
		s.flag(goroutine, n.Pos(), "a goroutine runs at a time that differs between runs")
	case *ast.RangeStmt:
		if _, isMap := s.TypesInfo.TypeOf(n.X).Underlying().(*types.Map); isMap && n.Key != nil {
			s.flag(mapOrder, n.Pos(), "a map's order differs between runs")
		}
	case *ast.CallExpr:
		s.call(n)
	case *ast.Ident:
		s.use(n)
	}
	for _, target := range s.assigned(node) {
		s.write(target)
		s.keep(target)
	}
	return true
}

// keep flags a pointer that is put into a captured variable, since it may lead into the world.
func (s *scanner) keep(target ast.Expr) {
	name, _ := target.(*ast.Ident)
	v, _ := s.TypesInfo.Uses[name].(*types.Var)
	if v == nil || isGlobal(v) || !s.captured(v) {
		return
	}
	if _, isPointer := v.Type().Underlying().(*types.Pointer); isPointer {
		s.flag(hiddenState, name.Pos(), "the pointer %s outlasts the system, and what it points at may move", v.Name())
	}
}

// use follows a name, whether it is called or passed on.
func (s *scanner) use(name *ast.Ident) {
	object := s.TypesInfo.Uses[name]
	if object == nil || object.Pkg() == nil {
		return
	}
	if f, ok := object.(*types.Func); ok {
		object = f.Origin()
		if receiver := f.Signature().Recv(); receiver == nil {
			s.function(name, f)
		} else if types.IsInterface(receiver.Type()) {
			s.unit.uses = append(s.unit.uses, s.methods[f.Name()]...)
		}
	}
	var fact hazardous
	if object.Pkg() == s.Pkg {
		s.unit.uses = append(s.unit.uses, object)
	} else if s.ImportObjectFact(object, &fact) {
		for _, h := range fact.Hazards {
			s.flag(h, name.Pos(), "%s.%s leads to %s", object.Pkg().Name(), object.Name(), h.What)
		}
	}
}

func (s *scanner) function(use *ast.Ident, f *types.Func) {
	switch path, name := f.Pkg().Path(), f.Name(); {
	case path == "time" && slices.Contains(clockFunctions, name):
		s.flag(wallTime, use.Pos(), "time.%s depends on the wall clock", name)
	case path == "crypto/rand", strings.HasPrefix(path, "math/rand") && !strings.HasPrefix(name, "New"):
		s.flag(globalRandom, use.Pos(), "rand.%s gives other numbers in each run", name)
	case path == "maps" && (name == "Keys" || name == "Values" || name == "All"):
		s.flag(mapOrder, use.Pos(), "the order of maps.%s differs between runs", name)
	case path == "math" && slices.Contains(mathFunctions, name):
		h := unportable
		h.Fix = "use geom." + name
		s.flag(h, use.Pos(), "math.%s gives other bits on other processors", name)
	}
}

func (s *scanner) call(call *ast.CallExpr) {
	f, ok := typeutil.Callee(s.TypesInfo, call).(*types.Func)
	if !ok || f.Pkg() == nil {
		return
	}
	path := f.Pkg().Path()
	if path == "slices" && strings.HasPrefix(f.Name(), "Sorted") {
		if inner, ok := call.Args[0].(*ast.CallExpr); ok {
			if g := typeutil.StaticCallee(s.TypesInfo, inner); g != nil && g.Pkg().Path() == "maps" {
				s.exempt[inner.Fun] = true
			}
		}
	}
	if i, ok := outsideCallbacks[f.Name()]; ok && path == sdk && i < len(call.Args) {
		s.exempt[call.Args[i]] = true
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	switch {
	case !ok || f.Signature().Recv() == nil:
	case f.Name() == "Go" && (path == "sync" || strings.HasSuffix(path, "/errgroup")):
		s.flag(goroutine, call.Pos(), "a goroutine runs at a time that differs between runs")
	case strings.HasPrefix(path, "math/rand"):
		if v := s.variable(method.X); v != nil && (isGlobal(v) || s.captured(v)) {
			s.flag(globalRandom, call.Pos(),
				"the generator %s is outside the world, so a restore does not take it back", v.Name())
		}
	case s.mutators[f.Origin()], path == "sync/atomic" && f.Name() != "Load":
		s.write(method.X)
	}
}

// write flags a change to what outlives the tick. Of the variables that a system
// captures, only plain values count: slices and structs there are mostly scratch.
func (s *scanner) write(target ast.Expr) {
	v := s.variable(target)
	if v == nil {
		return
	}
	_, plain := v.Type().Underlying().(*types.Basic)
	if isGlobal(v) || plain && s.captured(v) {
		s.flag(hiddenState, target.Pos(),
			"the variable %s is outside the world, so snapshots and rollback miss this change", v.Name())
	}
}

func isGlobal(v *types.Var) bool { return v.Kind() == types.PackageVar }

func (s *scanner) captured(v *types.Var) bool {
	return v.Pos() < s.code.Pos() || v.Pos() >= s.code.End()
}

// assigned lists what a statement or a built-in function changes.
func (c *inspection) assigned(node ast.Node) []ast.Expr {
	switch n := node.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.CallExpr:
		f, ok := typeutil.Callee(c.TypesInfo, n).(*types.Builtin)
		if ok && slices.Contains([]string{"clear", "copy", "delete"}, f.Name()) {
			return n.Args[:1]
		}
	}
	return nil
}

// assignsThrough reports whether a method changes what its pointer receiver points to.
func (c *inspection) assignsThrough(method *ast.FuncDecl, receiver *types.Var) bool {
	if _, ok := receiver.Type().(*types.Pointer); !ok {
		return false
	}
	for node := range ast.Preorder(method) {
		if slices.ContainsFunc(c.assigned(node), func(target ast.Expr) bool { return c.variable(target) == receiver }) {
			return true
		}
	}
	return false
}

// variable is the variable of which an expression is a part, or nil.
func (c *inspection) variable(expr ast.Expr) *types.Var {
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident:
		v, _ := c.TypesInfo.Uses[e].(*types.Var)
		return v
	case *ast.SelectorExpr:
		if _, isField := c.TypesInfo.Selections[e]; !isField {
			return c.variable(e.Sel) // of another package
		}
		return c.variable(e.X)
	case *ast.IndexExpr:
		return c.variable(e.X)
	case *ast.SliceExpr:
		return c.variable(e.X)
	case *ast.StarExpr:
		return c.variable(e.X)
	}
	return nil
}
