package kernel

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/ogkernel/ogkernel/configs"
)

const apiFile = "../docs/api.txt"

var promise = flag.Bool("promise", false, "add the exported names that are new to docs/api.txt")

// TestThePublicAPIOnlyGrows leaves out package wire, which follows plugin.proto and has its own test.
func TestThePublicAPIOnlyGrows(t *testing.T) {
	t.Parallel()
	loaded, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedTypes, Dir: "..", BuildFlags: []string{"-buildvcs=false", "-gcflags=all=" + configs.Deterministic},
	}, "./configs", "./plugins/...", "./probe-plugin/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	var now []string
	for _, p := range loaded {
		if p.Name != "main" && p.Name != "wire" && !isInternal(p.Types) {
			now = append(now, apiOf(p.Types)...)
		}
	}
	slices.Sort(now)
	text, _ := os.ReadFile(apiFile)
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	if broken := without(promised, now); broken != "" {
		t.Fatalf("users' programs depend on these, which have changed or gone:\n%s", broken)
	}
	if *promise {
		if err := os.WriteFile(apiFile, []byte(strings.Join(now, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if added := without(now, promised); added != "" {
		t.Errorf("these are new; unexport them, or promise them with make promise:\n%s", added)
	}
}

// without returns the lines that a sorted list lacks.
func without(lines, sorted []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(sorted, line)
		return found
	}), "\n")
}

func isInternal(p *types.Package) bool { return strings.Contains(p.Path(), "/internal/") }

// api lists what a program can depend on in one package, a fact to a line.
type api struct {
	of    *types.Package
	facts []string
}

func apiOf(p *types.Package) []string {
	a := api{of: p}
	for _, name := range p.Scope().Names() {
		switch o := p.Scope().Lookup(name).(type) {
		case *types.Const:
			a.add(o, "%s const %s", name, a.spell(o.Type()))
		case *types.Var:
			a.add(o, "%s var %s", name, a.spell(o.Type()))
		case *types.Func:
			a.add(o, "%s%s", name, a.signature(o.Signature()))
		case *types.TypeName:
			if o.Exported() {
				a.addType(o)
			}
		}
	}
	return a.facts
}

func (a *api) add(o types.Object, format string, args ...any) {
	if o.Exported() {
		a.facts = append(a.facts, strings.TrimPrefix(a.of.Path(), module)+" "+fmt.Sprintf(format, args...))
	}
}

func (a *api) addType(o *types.TypeName) {
	t := types.Unalias(o.Type())
	if alias, ok := o.Type().(*types.Alias); ok {
		if other, ok := alias.Rhs().(*types.Alias); ok { // whose own package lists the members
			a.add(o, "%s = %s", o.Name(), a.spell(other))
			return
		}
	}
	if named, ok := t.(*types.Named); o.IsAlias() && (!ok || !isInternal(named.Obj().Pkg())) {
		a.add(o, "%s = %s", o.Name(), a.spell(t))
		return
	}
	if _, ok := t.Underlying().(*types.Struct); ok {
		a.add(o, "%s struct", o.Name())
		a.addFields(o.Name(), t)
	} else {
		a.add(o, "%s %s", o.Name(), a.spell(t.Underlying())) // so an interface cannot grow, which would break those who implement it
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if path := method.Index(); len(path) == 1 || !t.Underlying().(*types.Struct).Field(path[0]).Exported() {
			a.add(method.Obj(), "%s.%s%s", o.Name(), method.Obj().Name(), a.signature(method.Type().(*types.Signature)))
		}
	}
}

func (a *api) addFields(owner string, t types.Type) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return
	}
	for f := range fields.Fields() {
		if a.add(f, "%s.%s %s", owner, f.Name(), a.spell(f.Type())); f.Embedded() && !f.Exported() {
			a.addFields(owner, f.Type())
		}
	}
}

// signature leaves out the names of parameters, which may change.
func (a *api) signature(s *types.Signature) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	text := strings.TrimPrefix(a.spell(types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())), "func")
	var generic []string
	for p := range s.TypeParams().TypeParams() {
		generic = append(generic, p.String()+" "+a.spell(p.Constraint()))
	}
	if generic != nil {
		return "[" + strings.Join(generic, ", ") + "]" + text
	}
	return text
}

func (a *api) spell(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == a.of {
			return ""
		}
		return p.Name()
	})
}
