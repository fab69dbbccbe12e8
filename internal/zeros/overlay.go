package zeros

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"slices"

	"github.com/ogkernel/ogkernel/internal/overlay"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Rewrite analyzes the game's own packages in a listing, and returns the files that need marks, with them in.
// A constant zero that it cannot follow is an error. So is code that does not type-check: a [*TypeError].
func Rewrite(listing []byte, goList GoList) (overlay.Files, error) {
	p, err := load(listing, goList)
	if err != nil {
		return nil, err
	}
	marks, doubts := Analyze(p.files, p.info)
	for _, d := range doubts {
		if at := p.positions.Position(d.Pos); d.Certain {
			err = errors.Join(err, fault.New("build-zero", "%s", d.Message()).At(at.Filename, at.Line).Fix("%s", Fix))
		}
	}
	return p.rewrite(marks), err
}

// An insertion adds text to a line.
type insertion struct {
	offset int
	text   string
}

// rewrite returns the source of each file that has marks, with them in it.
func (p *program) rewrite(marks []Mark) overlay.Files {
	const sdk = "_ogkernel"
	insertions, imports := map[string][]insertion{}, map[string]bool{}
	insert := func(pos token.Pos, text string) (file string) {
		at := p.positions.PositionFor(pos, false)
		insertions[at.Filename] = append(insertions[at.Filename], insertion{at.Offset, text})
		return at.Filename
	}
	for _, m := range marks {
		names := ""
		for _, field := range m.Fields {
			names += fmt.Sprintf(", %q", field)
		}
		if m.Method != nil {
			insert(m.Method.End(), "Exact")
			insert(m.Value.End(), names)
			continue
		}
		insert(m.Value.Pos(), sdk+".Exact(")
		imports[insert(m.Value.End(), names+")")] = true
	}
	for _, file := range p.files {
		if imports[p.positions.File(file.Package).Name()] {
			insert(file.Name.End(), fmt.Sprintf("; import %s %q", sdk, engine+"plugins/game"))
		}
	}
	rewritten := overlay.Files{}
	for name, all := range insertions {
		rewritten[name] = splice(p.sources[name], all)
	}
	return rewritten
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
