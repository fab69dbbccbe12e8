package assetpack

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/folder"
)

func TestAPackHasTheFolderThatItWasMadeOf(t *testing.T) {
	assets := fstest.MapFS{
		"empty.toml":         {},
		"sons/été #1.ogg":    {Data: bytes.Repeat([]byte("la"), 9000)},
		"sons/deep/Down.txt": {Data: []byte("down")},
		"a.png":              {Data: []byte("picture")},
		".git/config":        {Data: []byte("hidden")},
		"linked":             {Data: []byte("sons/deep"), Mode: fs.ModeSymlink},
	}
	index, err := List(assets)
	if err != nil {
		t.Fatal(err)
	}
	var stream []byte
	for _, f := range index.Files {
		data, _ := fs.ReadFile(assets, f.Path)
		stream = append(stream, data...)
	}
	pack := Open(index, bytes.NewReader(stream))
	want := []string{"empty.toml", "sons/été #1.ogg", "sons/deep/Down.txt", "a.png", "linked/Down.txt"}
	if err := fstest.TestFS(pack, want...); err != nil || len(index.Files) != len(want) {
		t.Errorf("it has %v: %v", index.Files, err)
	}
	for _, name := range want {
		got, _ := fs.ReadFile(pack, name)
		if data, _ := fs.ReadFile(assets, name); !bytes.Equal(got, data) {
			t.Errorf("%s holds %.20q", name, got)
		}
	}
	if unread := Open(index, nil); folder.Digest(unread) != folder.Digest(assets) {
		t.Error("a browser and a desktop would not share a room")
	}
}

func TestEachFileIsListedOnceWhereALinkLeadsBack(t *testing.T) {
	dir := t.TempDir()
	deep := strings.Repeat("d/", 40) + "a.png"
	err := errors.Join(
		os.CopyFS(dir, fstest.MapFS{deep: {}}),
		os.Symlink("..", filepath.Join(dir, "d", "up")),
	)
	if err != nil {
		t.Fatal(err)
	}
	index, err := List(folder.Open(dir))
	if want := []File{{Path: deep}}; err != nil || !slices.Equal(index.Files, want) {
		t.Errorf("it has %v: %v", index.Files, err)
	}
}

func TestBlobsCoverTheStreamWithinTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var index Index
		var total int64
		for i, size := range rapid.SliceOfN(rapid.Int64Range(0, 40<<20), 0, 300).Draw(t, "sizes") {
			index.Files = append(index.Files, File{Path: fmt.Sprint(i), Size: size})
			total += size
		}
		limit := rapid.IntRange(1, 400).Draw(t, "limit")
		sizes := index.Cut(limit)
		for _, size := range sizes {
			total -= size
		}
		if total != 0 || len(sizes) > limit || slices.Contains(sizes, 0) {
			t.Fatalf("%d bytes are left over from %v", total, sizes)
		}
	})
}

func TestSmallFilesShareAndLargeOnesSplit(t *testing.T) {
	index := Index{Files: []File{{"a", 100}, {"b", 200}, {"picture", 50_000}, {"music", 2<<20 + 5}}}
	if got, want := index.Cut(100), []int64{300, 50_000, 1 << 20, 1 << 20, 5}; !slices.Equal(got, want) {
		t.Errorf("the blobs are %v, want %v", got, want)
	}
}
