package inventory

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// loadCall matches the names of the SDK's functions that take an asset's path.
var loadCall = regexp.MustCompile(`^(Load|Asset|Image|Sound|Model|Font|Map|Flipbook|Scene|Prefab|Instantiate|Switch)`)

var formatVerb = regexp.MustCompile(`%[-+ #0-9.]*[a-zA-Z]`)

// InSource finds the strings in a game's Go files that look like paths of assets.
// Only one that is handed straight to a loading function must exist.
func InSource(dir string) (names []Name) {
	places := token.NewFileSet()
	for _, file := range Files(folder.Open(dir)) {
		if path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			continue
		}
		// The build has reported any syntax error, and what did parse is still worth reading.
		tree, _ := parser.ParseFile(places, filepath.Join(dir, file), nil, parser.SkipObjectResolution)
		if tree == nil || tree.Name.Name == "main" && path.Dir(file) != "." { // another program: a tool or a plugin
			continue
		}
		names = append(names, inFile(places, tree)...)
	}
	return names
}

func inFile(places *token.FileSet, tree *ast.File) (names []Name) {
	ast.PreorderStack(tree, nil, func(node ast.Node, parents []ast.Node) bool {
		literal, ok := node.(*ast.BasicLit)
		if !ok || literal.Kind != token.STRING {
			return true
		}
		text, _ := strconv.Unquote(literal.Value) // a malformed one is empty
		if _, known := kinds[asset.Ext(fileOf(text))]; known && fs.ValidPath(asset.Clean(text)) {
			at := places.Position(literal.Pos())
			names = append(names, Name{
				formatVerb.ReplaceAllString(text, "*"), at.Filename, at.Line, !loads(parents[len(parents)-1], literal),
			})
		}
		return true
	})
	return names
}

func loads(parent ast.Node, argument ast.Expr) bool {
	call, ok := parent.(*ast.CallExpr)
	if !ok || !slices.Contains(call.Args, argument) {
		return false
	}
	function := call.Fun
	if generic, ok := function.(*ast.IndexExpr); ok {
		function = generic.X
	}
	selector, ok := function.(*ast.SelectorExpr)
	return ok && loadCall.MatchString(selector.Sel.Name)
}
