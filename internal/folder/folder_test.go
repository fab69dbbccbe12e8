package folder_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// anyCase finds files as Windows and macOS do.
type anyCase struct{ files fstest.MapFS }

func (a anyCase) Open(name string) (fs.File, error) {
	if found := folder.Spelling(a.files, name); found != "" {
		name = found
	}
	return a.files.Open(name)
}

func TestAnotherCaseIsTheSameErrorOnEverySystem(t *testing.T) {
	files := fstest.MapFS{"Art/Héro.PNG": {}}
	if _, err := asset.Read(anyCase{files}, "art/héro.png"); err != nil {
		t.Fatal("the stand-in for Windows minds case: ", err)
	}
	for _, system := range []fs.FS{files, anyCase{files}} {
		fsys := folder.ExactCase(system)
		if _, err := asset.Read(fsys, "Art/Héro.PNG"); err != nil {
			t.Error(err)
		}
		for _, name := range []string{"art/Héro.PNG", "Art/Héro.png", "Art/HÉro.PNG"} {
			_, err := asset.Read(fsys, name)
			if fault.Code(err) != "asset-missing" || !strings.Contains(err.Error(), "write Art/Héro.PNG: letter case") {
				t.Errorf("%s gave %v", name, err)
			}
		}
	}
}

func TestARenameThatChangesOnlyCaseIsNoticed(t *testing.T) {
	files := fstest.MapFS{"a/hero.png": {}, "a": {Mode: fs.ModeDir}}
	fsys := folder.ExactCase(anyCase{files})
	if _, err := fs.Stat(fsys, "a/hero.png"); err != nil {
		t.Fatal(err)
	}
	files["a/Hero.png"] = files["a/hero.png"]
	delete(files, "a/hero.png")
	files["a"].ModTime = time.Unix(1, 0)
	if _, err := fs.Stat(fsys, "a/hero.png"); err == nil {
		t.Error("the old spelling still opens")
	}
}

func TestTheDigestCoversWhatLiesBehindALink(t *testing.T) {
	dir := t.TempDir()
	err := errors.Join(
		os.CopyFS(dir, fstest.MapFS{".store/level.tmx": {Data: []byte("one")}}),
		os.Symlink(".store", filepath.Join(dir, "levels")),
	)
	before := folder.Digest(folder.Open(dir))
	err = errors.Join(err, os.WriteFile(filepath.Join(dir, "levels", "level.tmx"), []byte("two"), 0o666))
	if err != nil || folder.Digest(folder.Open(dir)) == before {
		t.Errorf("a change to levels/level.tmx left the digest as it was: %v", err)
	}
}
