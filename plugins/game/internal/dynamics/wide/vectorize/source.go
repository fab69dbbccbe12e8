package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"path/filepath"
	"strings"
)

// source is the declarations of some packages, by their bare names. A later package hides an earlier one.
type source struct {
	positions *token.FileSet
	packages  map[string]string // names, by folder
	types     map[string]ast.Expr
	constants map[string]ast.Expr
	functions map[string]*ast.FuncDecl // a method is "Type.Name"
}

func parse(folders ...string) (*source, error) {
	s := &source{
		positions: token.NewFileSet(),
		packages:  map[string]string{},
		types:     map[string]ast.Expr{},
		constants: map[string]ast.Expr{},
		functions: map[string]*ast.FuncDecl{},
	}
	for _, folder := range folders {
		paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(s.positions, path, nil, parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			s.packages[folder] = file.Name.Name
			ast.Inspect(file, s.declare)
		}
	}
	return s, nil
}

func (s *source) declare(node ast.Node) (descend bool) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		name := node.Name.Name
		if node.Recv != nil {
			name = typeName(node.Recv.List[0].Type) + "." + name
		}
		s.functions[name] = node
		return false
	case *ast.TypeSpec:
		s.types[node.Name.Name] = node.Type
	case *ast.ValueSpec:
		if len(node.Names) == 1 && len(node.Values) == 1 {
			s.constants[node.Names[0].Name] = node.Values[0]
		}
	}
	return true
}

// typeName is the bare name of a named type, or of a pointer to one.
func typeName(typ ast.Expr) string {
	switch typ := typ.(type) {
	case *ast.Ident:
		return typ.Name
	case *ast.SelectorExpr:
		return typ.Sel.Name
	case *ast.StarExpr:
		return typeName(typ.X)
	}
	return ""
}

// refuse stops at code that has no vector form.
func (s *source) refuse(node ast.Node) {
	log.Fatalf("%s: a kernel cannot use this %T", s.positions.Position(node.Pos()), node)
}
