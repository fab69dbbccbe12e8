package client

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
)

// sourceOf returns where a predicate is written and, when that file is at hand,
// its text.
func sourceOf(predicate func(*State) bool) string {
	function := runtime.FuncForPC(reflect.ValueOf(predicate).Pointer())
	path, line := function.FileLine(function.Entry())
	place := fmt.Sprintf("%s:%d", filepath.Base(path), line)
	text, _ := os.ReadFile(path) // what is missing does not parse
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, string(text), parser.SkipObjectResolution)
	if err != nil {
		return place + " " + function.Name()
	}
	source := function.Name()
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.FuncLit, *ast.FuncDecl: // the innermost comes last
			from, to := files.Position(node.Pos()), files.Position(node.End())
			if from.Line <= line && line <= to.Line {
				source = string(text[from.Offset:to.Offset])
			}
		}
	}
	return place + " " + source
}
