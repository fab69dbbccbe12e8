package logline

import (
	"iter"
	"slices"
	"testing"

	"github.com/hashicorp/go-hclog"
)

func FuzzWriter(f *testing.F) {
	f.Add("plain\r\n[WARN] low\n"+`{"@level":"error","@message":"no","file":"a"}`+"\nno end", uint8(3))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		logged := func(pieces iter.Seq[[]byte]) (lines []string) {
			w := Writer{Log: func(level hclog.Level, line string) { lines = append(lines, level.String()+line) }}
			for piece := range pieces {
				_, _ = w.Write(piece)
			}
			w.Flush()
			return lines
		}
		data := []byte(text[:min(len(text), maxLine-1)])
		whole, pieces := logged(slices.Chunk(data, maxLine)), logged(slices.Chunk(data, 1+int(size)))
		if !slices.Equal(whole, pieces) {
			t.Errorf("written whole it gives %q, and in pieces %q", whole, pieces)
		}
	})
}
