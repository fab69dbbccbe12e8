package rewrite

import (
	"cmp"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/golist"
	"github.com/ogkernel/ogkernel/internal/zeros"
)

const sdk = "github.com/ogkernel/ogkernel/plugins/"

// GoList runs "go list" with the build's flags and some more arguments.
type GoList func(args ...string) ([]byte, error)

// TypeError is a failure to parse or type-check the game. The compiler will most often have a better one.
type TypeError struct{ error }

// IsOwn reports whether a package is the game's: one that can be edited, and so overlaid.
func IsOwn(p golist.Package) bool {
	return p.Editable() && !zeros.IsEngine(p.ImportPath) && !strings.HasSuffix(p.ImportPath, ".test")
}

// A program is the game's own packages, type-checked. What they import is read as the compiler left it, so that
// they themselves are compiled only once.
type program struct {
	positions *token.FileSet
	files     []*ast.File
	sources   map[string][]byte
	info      *types.Info

	checked  map[string]*types.Package
	compiled types.Importer
}

func load(listing []byte, goList GoList) (*program, error) {
	all, err := golist.Decode(listing)
	if err != nil {
		return nil, err
	}
	own, imported := ownPackages(all)
	p := &program{
		positions: token.NewFileSet(), sources: map[string][]byte{}, checked: map[string]*types.Package{},
		info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		},
	}
	if !imported[sdk+"game"] {
		return p, nil
	}
	if err := p.findExports(slices.Sorted(maps.Keys(imported)), goList); err != nil {
		return nil, &TypeError{err}
	}
	for _, pkg := range own {
		if err := p.check(pkg); err != nil {
			return nil, &TypeError{err}
		}
	}
	return p, nil
}

// ownPackages returns the game's packages, each after those that it imports, and the others that they import.
// Of a package that is listed again with its tests, only that version is kept.
func ownPackages(all []golist.Package) (own []golist.Package, imported map[string]bool) {
	byPath := map[string]golist.Package{}
	for _, p := range all {
		path, tested, _ := strings.Cut(p.ImportPath, " ")
		if _, known := byPath[path]; IsOwn(p) && (!known || tested == "["+path+".test]") {
			p.ImportPath = path
			byPath[path] = p
		}
	}
	imported = map[string]bool{}
	visited := map[string]bool{"C": true, "unsafe": true}
	var visit func(path string)
	visit = func(path string) {
		path, _, _ = strings.Cut(path, " ")
		p, isOwn := byPath[path]
		if visited[path] {
			return
		}
		visited[path] = true
		if !isOwn {
			imported[path] = true
			return
		}
		for _, dependency := range p.Imports {
			visit(dependency)
		}
		own = append(own, p)
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		visit(path)
	}
	return own, imported
}

func (p *program) findExports(paths []string, goList GoList) error {
	listing, err := goList(append([]string{"-export", "-json=ImportPath,Export"}, paths...)...)
	if err != nil {
		return err
	}
	all, err := golist.Decode(listing)
	exports := map[string]string{}
	for _, pkg := range all {
		exports[pkg.ImportPath] = pkg.Export
	}
	p.compiled = importer.ForCompiler(p.positions, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})
	return err
}

func (p *program) check(pkg golist.Package) (err error) {
	var files []*ast.File
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
		name = filepath.Join(pkg.Dir, name)
		source, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(p.positions, name, source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		p.sources[name] = source
		files = append(files, file)
	}
	p.files = append(p.files, files...)
	config := types.Config{Importer: packageImporter{p, pkg}, FakeImportC: true}
	p.checked[pkg.ImportPath], err = config.Check(pkg.ImportPath, p.positions, files, p.info)
	return err
}

// packageImporter resolves the imports of one package.
type packageImporter struct {
	*program
	from golist.Package
}

func (i packageImporter) Import(path string) (*types.Package, error) {
	path, _, _ = strings.Cut(cmp.Or(i.from.ImportMap[path], path), " ")
	if own := i.checked[path]; own != nil {
		return own, nil
	}
	return i.compiled.Import(path)
}
