package rewrite

import (
	"fmt"
	"go/ast"
	"strings"
)

// markBlocks has each straight run of statements set a flag as it begins. Each file hands its flags, with the lines
// that they stand for, to the function Declare of a package.
func (e editor) markBlocks(pkg string) {
	for i, file := range e.files {
		flags := fmt.Sprint("_ogBlocks", i)
		var lines []string
		for _, block := range blocksOf(file) {
			first, last := e.positions.Position(block[0].Pos()), e.positions.Position(block[len(block)-1].End())
			e.insert(block[0].Pos(), fmt.Sprintf("%s[%d] = true; ", flags, len(lines)))
			lines = append(lines, fmt.Sprintf("{%d, %d}", first.Line, last.Line))
		}
		if lines == nil {
			continue
		}
		e.insert(file.Name.End(), fmt.Sprintf("; import _ogcoverage %q", pkg))
		e.insert(file.FileEnd, fmt.Sprintf(declaration,
			flags, len(lines), e.positions.File(file.Package).Name(), strings.Join(lines, ", ")))
	}
}

const declaration = `
var %[1]s [%[2]d]bool

func init() { _ogcoverage.Declare(%[3]q, %[1]s[:], [][2]int{%[4]s}) }
`

// blocksOf returns each list of statements in a file, and the rest of it after any statement that may leave it.
func blocksOf(file *ast.File) (blocks [][]ast.Stmt) {
	for node := range ast.Preorder(file) {
		statements := statementsOf(node)
		for i := range statements {
			if i == 0 || mayLeave(statements[i-1]) {
				blocks = append(blocks, statements[i:])
			}
		}
	}
	return blocks
}

func statementsOf(node ast.Node) []ast.Stmt {
	switch node := node.(type) {
	case *ast.CaseClause:
		return node.Body
	case *ast.CommClause:
		return node.Body
	case *ast.BlockStmt:
		if len(node.List) > 0 && !isClause(node.List[0]) {
			return node.List
		}
	}
	return nil
}

func isClause(statement ast.Stmt) bool {
	_, isCase := statement.(*ast.CaseClause)
	_, isComm := statement.(*ast.CommClause)
	return isCase || isComm
}

func mayLeave(statement ast.Stmt) (leaves bool) {
	ast.Inspect(statement, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			leaves = true
		case *ast.FuncLit:
			return false
		}
		return !leaves
	})
	return leaves
}
