// Package rewrite makes the changes with which a game's source is compiled. It always marks the zeros that the game
// wrote; [Options] has the others. It only inserts text within lines or after the last, and the go command reads the
// result through an overlay, so no file or line number changes.
package rewrite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/ogkernel/ogkernel/internal/overlay"
	"github.com/ogkernel/ogkernel/internal/zeros"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Options chooses further changes.
type Options struct {
	// Wasm holds conversions of floats to the results that other processors give.
	Wasm bool
	// Coverage is the import path of a package that is to learn which statements run, or empty.
	Coverage string
}

// Game returns those files of the game's own packages that need changes, with them made. The listing is from
// "go list -deps" with [golist.Fields]. A constant zero that cannot be followed is an error. So is code that does
// not type-check: a [*TypeError].
func Game(listing []byte, goList GoList, options Options) (overlay.Files, error) {
	p, err := load(listing, goList)
	if err != nil {
		return nil, err
	}
	e := newEditor(p)
	if options.Coverage != "" { // first, since a statement may begin where another insertion does
		e.markBlocks(options.Coverage)
	}
	marks, doubts := zeros.Analyze(p.files, p.info)
	for _, m := range marks {
		e.mark(m)
	}
	if options.Wasm {
		e.saturateConversions()
	}
	for _, d := range doubts {
		if at := p.positions.Position(d.Pos); d.Certain {
			err = errors.Join(err, fault.New("build-zero", "%s", d.Message()).At(at.Filename, at.Line).
				Fix("%s", zeros.Fix))
		}
	}
	return e.apply(), err
}

// An editor gathers insertions into a program's files.
type editor struct {
	*program
	insertions map[*ast.File][]insertion
}

type insertion struct {
	offset int
	text   string
}

func newEditor(p *program) editor { return editor{p, map[*ast.File][]insertion{}} }

func (e editor) fileAt(pos token.Pos) *ast.File {
	return e.files[slices.IndexFunc(e.files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd })]
}

func (e editor) insertion(pos token.Pos, text string) insertion {
	return insertion{e.positions.File(pos).Offset(pos), text}
}

func (e editor) insert(pos token.Pos, text string) {
	file := e.fileAt(pos)
	e.insertions[file] = append(e.insertions[file], e.insertion(pos, text))
}

// wrap makes an expression the first argument of a function in one of the SDK's packages.
func (e editor) wrap(value ast.Expr, pkg, call, end string) {
	file := e.fileAt(value.Pos())
	alias := "_og" + pkg
	declaration := fmt.Sprintf("; import %s %q", alias, sdk+pkg)
	if !slices.Contains(e.insertions[file], e.insertion(file.Name.End(), declaration)) {
		e.insert(file.Name.End(), declaration)
	}
	e.insert(value.Pos(), alias+"."+call)
	e.insert(value.End(), end)
}

func (e editor) mark(m zeros.Mark) {
	names := ""
	for _, field := range m.Fields {
		names += fmt.Sprintf(", %q", field)
	}
	if m.Method == nil {
		e.wrap(m.Value, "game", "Exact(", names+")")
		return
	}
	e.insert(m.Method.End(), "Exact")
	e.insert(m.Value.End(), names)
}

// saturateConversions covers the conversions of floats to 32 bits or fewer. With the deterministic flags those stop
// at the ends of the 32-bit range on every processor but WebAssembly's, which wraps.
func (e editor) saturateConversions() {
	for _, file := range e.files {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || !e.info.Types[call.Fun].IsType() || e.info.Types[call].Value != nil {
				continue
			}
			if from := e.basicKind(call.Args[0]); from != types.Float32 && from != types.Float64 {
				continue
			}
			switch e.basicKind(call) {
			case types.Int8, types.Int16, types.Int32, types.Uint8, types.Uint16:
				e.wrap(call.Args[0], "geom", "Int(", ")")
			case types.Uint32:
				e.wrap(call.Args[0], "geom", "Clamp(uint64(", "), 0, 1<<32-1)")
			}
		}
	}
}

func (e editor) basicKind(value ast.Expr) types.BasicKind {
	if basic, ok := e.info.TypeOf(value).Underlying().(*types.Basic); ok {
		return basic.Kind()
	}
	return types.Invalid
}

func (e editor) apply() overlay.Files {
	files := overlay.Files{}
	for file, insertions := range e.insertions {
		name := e.positions.File(file.Package).Name()
		files[name] = splice(e.sources[name], insertions)
	}
	return files
}

func splice(source []byte, insertions []insertion) []byte {
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.offset, b.offset) })
	var out bytes.Buffer
	done := 0
	for _, i := range insertions {
		out.Write(source[done:i.offset])
		out.WriteString(i.text)
		done = i.offset
	}
	out.Write(source[done:])
	return out.Bytes()
}
