// Package vet finds what would make two runs of a game differ.
//
// Simulation code is every function that takes a *game.Tick, and all that it
// refers to, through the game's own packages. Set-up code, which takes a
// *game.Game, may also start goroutines and write package variables. A comment
// "//og:ok REASON" accepts what is on its line and the next.
package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/ogkernel/ogkernel/internal/zeros"
)

const (
	sdk       = "github.com/ogkernel/ogkernel/plugins/game"
	acceptTag = "//og:ok "
)

// Analyzer reports hazards in simulation code. A diagnostic's category is its
// code, and its one suggested fix says in words what to do.
var Analyzer = &analysis.Analyzer{
	Name: "determinism",
	Doc: "flag wall time, global randomness, map order, goroutines, " +
		"state outside the world and unportable maths in simulation code",
	FactTypes: []analysis.Fact{new(hazardous)},
	Run:       run,
}

// hazard is one thing that can differ between runs.
type hazard struct {
	Code, What, Fix string
	InSetup         bool // it matters in set-up code too
	pos             token.Pos
}

// hazardous is the fact that a function or variable leads to hazards.
type hazardous struct{ Hazards []hazard }

func (*hazardous) AFact() {}

// unit is a function, a system written as a literal, or a package variable's initial value.
type unit struct {
	object  types.Object // nil for a literal
	role    role
	hazards []hazard
	uses    []types.Object
}

type role int

const (
	helper role = iota
	setup
	simulation
)

// inspection holds the units of one package.
type inspection struct {
	*analysis.Pass
	units    []*unit
	byObject map[types.Object]*unit
	methods  map[string][]types.Object // by name
	mutators map[types.Object]bool     // methods that assign through their receiver
	accepted map[place]bool
}

type place struct {
	file string
	line int
}

func run(pass *analysis.Pass) (any, error) {
	if pass.Pkg.Path() == sdk {
		return nil, nil // it is what measures time and runs lanes on a game's behalf
	}
	c := &inspection{
		Pass: pass, byObject: map[types.Object]*unit{}, methods: map[string][]types.Object{},
		mutators: map[types.Object]bool{}, accepted: map[place]bool{},
	}
	for _, file := range pass.Files {
		c.survey(file)
	}
	for _, file := range pass.Files {
		c.collect(file)
	}
	reported := map[hazard]bool{}
	for _, u := range c.units {
		found := c.reach(u)
		if u.role == helper && u.object.Exported() && len(found) > 0 {
			pass.ExportObjectFact(u.object, &hazardous{c.located(found)})
		}
		for _, h := range found {
			if !reported[h] && (u.role == simulation || u.role == setup && h.InSetup) {
				reported[h] = true
				c.report(h, h.pos, h.What)
			}
		}
	}
	c.checkPointers()
	_, doubts := zeros.Analyze(pass.Files, pass.TypesInfo)
	for _, d := range doubts {
		c.report(hazard{Code: "vet-zero", Fix: zeros.Fix}, d.Pos, d.Message())
	}
	return nil, nil
}

func (c *inspection) report(h hazard, pos token.Pos, what string) {
	if at := c.Fset.Position(pos); !c.accepted[place{at.Filename, at.Line}] {
		fixes := []analysis.SuggestedFix{{Message: h.Fix}}
		c.Report(analysis.Diagnostic{Pos: pos, Category: h.Code, Message: what, SuggestedFixes: fixes})
	}
}

// survey notes what the rules must know of a whole package before they look at any of it.
func (c *inspection) survey(file *ast.File) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, acceptTag) {
				at := c.Fset.Position(comment.Pos())
				c.accepted[place{at.Filename, at.Line}], c.accepted[place{at.Filename, at.Line + 1}] = true, true
			}
		}
	}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv != nil {
			method := c.TypesInfo.Defs[f.Name].(*types.Func)
			c.methods[method.Name()] = append(c.methods[method.Name()], method)
			c.mutators[method] = c.assignsThrough(f, method.Signature().Recv())
		}
	}
}

func (c *inspection) collect(file *ast.File) {
	for _, decl := range file.Decls {
		switch d := decl.(type) {
		case *ast.FuncDecl:
			object := c.TypesInfo.Defs[d.Name]
			c.scan(c.newUnit(object, roleOf(object.Type())), d)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if values, ok := spec.(*ast.ValueSpec); ok && d.Tok == token.VAR {
					c.collectVariables(values)
				}
			}
		}
	}
}

func (c *inspection) collectVariables(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		if len(spec.Values) > 0 {
			c.scan(c.newUnit(c.TypesInfo.Defs[name], helper), spec.Values[min(i, len(spec.Values)-1)])
		}
	}
}

func (c *inspection) newUnit(object types.Object, r role) *unit {
	u := &unit{object: object, role: r}
	c.units = append(c.units, u)
	c.byObject[object] = u
	return u
}

func roleOf(function types.Type) (r role) {
	for param := range function.(*types.Signature).Params().Variables() {
		switch types.TypeString(types.Unalias(param.Type()), nil) {
		case "*" + sdk + ".Tick":
			return simulation
		case "*" + sdk + ".Game":
			r = setup
		}
	}
	return r
}

// reach lists the hazards of a unit and of all that it uses.
func (c *inspection) reach(from *unit) (found []hazard) {
	seen := map[*unit]bool{from: true}
	for queue := []*unit{from}; len(queue) > 0; queue = queue[1:] {
		found = append(found, queue[0].hazards...)
		for _, object := range queue[0].uses {
			if next := c.byObject[object]; next != nil && !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return found
}

// located keeps one hazard of each code, with its place in words, for other packages.
func (c *inspection) located(found []hazard) (kept []hazard) {
	for _, h := range found {
		if !slices.ContainsFunc(kept, func(k hazard) bool { return k.Code == h.Code }) {
			at := c.Fset.Position(h.pos)
			h.What = fmt.Sprintf("%s:%d, where %s", filepath.Base(at.Filename), at.Line, h.What)
			kept = append(kept, h)
		}
	}
	return kept
}
