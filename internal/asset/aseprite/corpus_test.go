package aseprite_test

import (
	"io/fs"
	"path"
	"slices"
	"strconv"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/aseprite"
	"github.com/ogkernel/ogkernel/internal/asset/corpustest"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

func TestCorpusEqualsAsepritesExports(t *testing.T) {
	corpustest.Each(t, "aseprite-files", func(t *testing.T, row corpustest.Row) {
		data, _ := fs.ReadFile(row.FS, row.Path) // Parse refuses nothing at all
		file := parse(t, data)
		row.Has(t, "%d frames; %dx%d", len(file.Frames), file.Size.X, file.Size.Y)
		row.Has(t, "%d layers", len(file.Layers))
		for _, tag := range file.Tags {
			row.Has(t, "'%s' %d-%d forward", tag.Name, tag.From, tag.To)
		}
		for _, slice := range file.Slices {
			row.Has(t, "slice '%s':", slice.Name)
			for _, key := range slice.Keys {
				box := key.Bounds
				row.Has(t, "frame %d at %d,%d %dx%d", key.Frame, box.Min.X, box.Min.Y, box.Dx(), box.Dy())
				if c := key.Center; !c.Empty() {
					row.Has(t, "centre %d,%d %dx%d", c.Min.X, c.Min.Y, c.Dx(), c.Dy())
				}
				if key.Pivot != nil {
					row.Has(t, "pivot %d,%d", key.Pivot.X, key.Pivot.Y)
				}
			}
		}
		notes := file.Frames[0].Notes()
		if row.Says("data_cel") && !slices.Equal(notes, []string{"test_user_data_cel"}) {
			t.Errorf("the notes are %q", notes)
		}

		exports := row.Find(`(\S+\.png) is frame (\d+)(?:, layer '(.*?)' alone)?`)
		if len(exports) == 0 {
			row.Has(t, "frame 0 CRC %s", corpustest.CRC(draw(t, file, 0, aseprite.AllLayers)))
		}
		for _, export := range exports {
			want, err := asset.LoadImage(row.FS, path.Join(path.Dir(row.Path), export[0]))
			if err != nil {
				t.Fatal(err)
			}
			frame, _ := strconv.Atoi(export[1])
			layer := slices.IndexFunc(file.Layers, func(l aseprite.Layer) bool { return l.Name == export[2] })
			if corpustest.CRC(draw(t, file, frame, layer)) != corpustest.CRC(want) {
				t.Errorf("frame %d is not %s", frame, export[0])
			}
		}
	})
}
