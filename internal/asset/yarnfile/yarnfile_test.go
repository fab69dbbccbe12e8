package yarnfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func TestAProjectHasTheScriptsThatABundleWould(t *testing.T) {
	dir := t.TempDir()
	err := errors.Join(
		os.CopyFS(dir, fstest.MapFS{
			"talk/all.yarnproject": {Data: []byte("{}")},
			"talk/inn.yarn":        {},
			"talk/._inn.yarn":      {}, // as macOS leaves on a foreign disk
			"common/shop.yarn":     {},
		}),
		os.Symlink("../common", filepath.Join(dir, "talk", "more")),
	)
	if err != nil {
		t.Fatal(err)
	}
	paths, err := listProject(folder.Open(dir), "talk/all.yarnproject")
	if want := []string{"talk/inn.yarn", "talk/more/shop.yarn"}; err != nil || !slices.Equal(paths, want) {
		t.Errorf("it has %q, want %q: %v", paths, want, err)
	}
}

// locked is a file system with a folder that may not be listed.
type locked struct{ fstest.MapFS }

func (l locked) ReadDir(name string) ([]fs.DirEntry, error) {
	if name == "secret" {
		return nil, fs.ErrPermission
	}
	return l.MapFS.ReadDir(name)
}

func TestAFolderThatCannotBeListedIsNotTakenForEmpty(t *testing.T) {
	fsys := locked{fstest.MapFS{"all.yarnproject": {Data: []byte("{}")}, "a.yarn": {}, "secret/b.yarn": {}}}
	if paths, err := listProject(fsys, "all.yarnproject"); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("it has %q, with the error %v", paths, err)
	}
}

func FuzzProject(f *testing.F) {
	f.Add([]byte(`{"sourceFiles": ["**/*.yarn"], "excludeFiles": ["old/?.yarn"]}`))
	f.Add([]byte(`{"sourceFiles": ["../*.yarn", "(["]}`))
	f.Fuzz(func(t *testing.T, project []byte) {
		fsys := fstest.MapFS{
			"talk/all.yarnproject": {Data: project},
			"talk/a.yarn":          {},
			"talk/old/b.yarn":      {},
			"outside.yarn":         {},
		}
		paths, err := listProject(fsys, "talk/all.yarnproject")
		if (len(paths) == 0) != (fault.Code(err) != "") {
			t.Fatalf("it lists %q, with the error %v", paths, err)
		}
		for _, path := range paths {
			if !strings.HasPrefix(path, "talk/") {
				t.Errorf("%s is not under the project's folder", path)
			}
		}
	})
}

func FuzzTranslation(f *testing.F) {
	f.Add([]byte("\ufefflanguage,ID, text\r\nfr,line:hi,\"Salut, toi\"\r\n"))
	f.Add([]byte("id,text\nshort\n"))
	f.Add([]byte(""))
	f.Fuzz(func(t *testing.T, table []byte) {
		lines, err := LoadTranslation(fstest.MapFS{"a.fr.csv": {Data: table}}, "a.fr.csv")
		if (lines == nil) != (fault.Code(err) != "") {
			t.Fatalf("it gives %q, with the error %v", lines, err)
		}
		for id := range lines {
			if !strings.HasPrefix(id, "line:") {
				t.Errorf("%q is not the id of a line", id)
			}
		}
	})
}
