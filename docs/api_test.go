package docs_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var promise = flag.Bool("promise", false, "write api.txt afresh")

func TestThePublicAPIIsAsPromised(t *testing.T) {
	t.Parallel()
	now := apiOf(importable(t))
	text, err := os.ReadFile("api.txt")
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\r' || r == '\n' })
	gone := without(promised, now)
	added := without(now, promised)

	if *promise {
		if err := os.WriteFile("api.txt", []byte(strings.Join(now, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		t.Logf("%d names: %d are new, and %d have changed or gone", len(now), len(added), len(gone))
		return
	}
	if len(gone) > 0 {
		t.Errorf("users' programs depend on these, which have changed or gone; put them back, "+
			"or give the upgrade step in CHANGELOG.md and run make promise:\n%s", strings.Join(gone, "\n"))
	}
	if len(added) > 0 {
		t.Errorf("these are new; unexport them, or run make promise:\n%s", strings.Join(added, "\n"))
	}
}

func TestTheListFollowsTypesOutOfHiddenPackages(t *testing.T) {
	t.Parallel()
	hidden := check(t, "internal/store", `package store
		type Handle struct{ Slot int; gen int }
		func (Handle) Info() *Info { return nil }
		type Info struct{ Size int }
		type Unreached struct{ Name string }`)
	public := check(t, "plugins/shop", `package shop
		import "`+module+`internal/store"
		type Handle = store.Handle
		type Item = store.Handle
		type Shop struct{ base }
		type base struct{ Open bool }
		func (base) Close() {}
		type receipt struct{ Total int }
		func Buy(n int) []receipt { return nil }`, hidden)
	want := []string{
		"internal/store Info.Size int",
		"plugins/shop Buy(int) []receipt",
		"plugins/shop Handle struct",
		"plugins/shop Handle.Info() *store.Info",
		"plugins/shop Handle.Slot int",
		"plugins/shop Item = store.Handle",
		"plugins/shop Shop struct",
		"plugins/shop Shop.Close()",
		"plugins/shop Shop.Open bool",
		"plugins/shop receipt.Total int",
	}
	if diff := cmp.Diff(want, apiOf([]*types.Package{public})); diff != "" {
		t.Error(diff)
	}
}

// check compiles one file as a package of the engine.
func check(t *testing.T, path, source string, imports ...*types.Package) *types.Package {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	config := types.Config{Importer: importer(imports)}
	p, err := config.Check(module+path, positions, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// without returns the lines that others lacks.
func without(lines, others []string) []string {
	sorted := slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(sorted, line)
		return found
	})
}

// api lists what a program can depend on, a name to a line.
type api struct {
	lines   []string
	listed  map[*types.TypeName]bool // the types whose fields and methods have their lines
	reached []*types.TypeName        // the types that the lines mention
}

// apiOf lists the exported names of the engine's packages, and then the members of every type that those lead to.
// A program can use such a member even though it cannot name the type.
func apiOf(all []*types.Package) []string {
	a := api{listed: map[*types.TypeName]bool{}}
	// A hidden type is listed under its first alias. The game SDK re-exports other packages, so it comes last.
	for _, sdk := range []bool{false, true} {
		for _, p := range all {
			if isOurs(p) && inGameSDK(p) == sdk {
				a.addPackage(p)
			}
		}
	}
	for i := 0; i < len(a.reached); i++ {
		if name := a.reached[i]; !a.listed[name] {
			a.listed[name] = true
			a.addMembers(name.Pkg(), name.Name(), name.Type())
			if _, isStruct := name.Type().Underlying().(*types.Struct); !isStruct {
				a.add(name.Pkg(), name.Name()+" ", name.Type().Underlying())
			}
		}
	}
	slices.Sort(a.lines)
	return a.lines
}

func (a *api) addPackage(p *types.Package) {
	for _, name := range p.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch o := p.Scope().Lookup(name).(type) {
		case *types.Const:
			a.add(p, name+" const ", o.Type())
		case *types.Var:
			a.add(p, name+" var ", o.Type())
		case *types.Func:
			a.addFunc(p, name, o.Signature())
		case *types.TypeName:
			a.addType(o)
		}
	}
}

func (a *api) addType(o *types.TypeName) {
	t := types.Unalias(o.Type())
	named, isNamed := t.(*types.Named)
	if o.IsAlias() && (!isNamed || !isHidden(named.Obj()) || a.listed[named.Obj()]) {
		a.add(o.Pkg(), o.Name()+" = ", t)
		return
	}
	a.listed[named.Obj()] = true
	if _, isStruct := t.Underlying().(*types.Struct); isStruct {
		a.write(o.Pkg(), o.Name()+" struct")
	} else {
		// An interface is spelt whole: a new method would break those who implement it.
		a.add(o.Pkg(), o.Name()+" ", t.Underlying())
	}
	a.addMembers(o.Pkg(), o.Name(), t)
}

// isHidden reports whether a program cannot write the name of one of the engine's types.
func isHidden(name *types.TypeName) bool {
	return isOurs(name.Pkg()) && (!name.Exported() || isInternal(name.Pkg().Path()))
}

// addMembers lists a type's fields and methods, with those that it has from an unexported embedded field.
// Those of an exported one are listed under that field's type.
func (a *api) addMembers(p *types.Package, owner string, t types.Type) {
	a.addFields(p, owner, t)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		path := method.Index()
		listedElsewhere := len(path) > 1 && t.Underlying().(*types.Struct).Field(path[0]).Exported()
		if method.Obj().Exported() && !listedElsewhere {
			a.addFunc(p, owner+"."+method.Obj().Name(), method.Type().(*types.Signature))
		}
	}
}

func (a *api) addFields(p *types.Package, owner string, t types.Type) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return
	}
	for field := range fields.Fields() {
		switch {
		case field.Exported():
			a.add(p, owner+"."+field.Name()+" ", field.Type())
		case field.Embedded():
			a.addFields(p, owner, field.Type())
		}
	}
}

// addFunc leaves out the names of parameters, which may change.
func (a *api) addFunc(p *types.Package, name string, s *types.Signature) {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	var generic []string
	for param := range s.TypeParams().TypeParams() {
		generic = append(generic, param.String()+" "+a.spell(p, param.Constraint()))
	}
	if generic != nil {
		name += "[" + strings.Join(generic, ", ") + "]"
	}
	plain := types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())
	a.write(p, name+strings.TrimPrefix(a.spell(p, plain), "func"))
}

func (a *api) add(p *types.Package, prefix string, t types.Type) { a.write(p, prefix+a.spell(p, t)) }

func (a *api) write(p *types.Package, text string) {
	a.lines = append(a.lines, fmt.Sprint(strings.TrimPrefix(p.Path(), module), " ", text))
}

// spell writes a type as a program in package p would, and notes the hidden types in it.
func (a *api) spell(p *types.Package, t types.Type) string {
	a.reach(t)
	return types.TypeString(t, func(other *types.Package) string {
		if other == p {
			return ""
		}
		return other.Name()
	})
}

func (a *api) reach(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if isHidden(t.Obj()) {
			a.reached = append(a.reached, t.Obj())
		}
		for argument := range t.TypeArgs().Types() {
			a.reach(argument)
		}
	case *types.Map:
		a.reach(t.Key())
		a.reach(t.Elem())
	case interface{ Elem() types.Type }: // a pointer, slice, array or channel
		a.reach(t.Elem())
	case *types.Signature:
		a.reach(t.Params())
		a.reach(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			a.reach(v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				a.reach(field.Type())
			}
		}
	case *types.Interface:
		for method := range t.Methods() {
			if method.Exported() {
				a.reach(method.Type())
			}
		}
	}
}
