package bundle

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/internal/assetpack"
	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/web"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// WebPlatform is the platform whose bundle is a page.
const WebPlatform = "web"

const (
	// itch.io takes 1,000 files and 500 MB. The scripts and the licences need some of the first.
	maxBlobs  = 800
	itchBytes = 500e6

	gzipMagic = "\x1f\x8b"
)

func (j *Job) web() bool { return j.Manifest.Platform == WebPlatform }

// fillPage makes a bundle for the web. All but index.html is named after its contents, so that a browser's cache
// never mixes two versions.
func (j *Job) fillPage(ctx context.Context) error {
	m := &j.Manifest
	page, err := web.Load(ctx, m.Game.Name, m.Web, false)
	if err != nil {
		return err
	}
	config := web.Config{Window: m.Plugins["render"].Enabled, Online: m.Plugins["net"].Enabled}
	if err := j.addBlobs(&config); err != nil {
		return err
	}
	config.Program, err = j.addPageProgram()
	if err != nil {
		return err
	}
	config.Run.Path = "/game.toml"
	config.Run.Manifest, err = j.pageManifest()
	if err != nil {
		return err
	}
	scripts, err := j.addPageFiles(page.Files)
	if err != nil {
		return err
	}
	index, err := page.Index(scripts, config)
	if err != nil {
		return err
	}
	if err := errors.Join(j.write("index.html", index, 0o644), j.addLicences(ctx, nil)); err != nil {
		return err
	}
	return j.addChecksums()
}

func (j *Job) addPageProgram() (web.Download, error) {
	fmt.Fprintln(j.Progress, "building game")
	built, err := j.Build(gameSlot, Extras{})
	if err != nil {
		return web.Download{}, err
	}
	j.programs = append(j.programs, built)
	program, err := os.ReadFile(built)
	if err != nil {
		return web.Download{}, err
	}
	return j.addDownload("game-%.5x.wasm", program)
}

func (j *Job) addPageFiles(files map[string][]byte) (dir string, err error) {
	names := slices.Sorted(maps.Keys(files))
	sum := sha256.New()
	for _, name := range names {
		sum.Write(files[name])
	}
	dir = fmt.Sprintf("page-%.5x", sum.Sum(nil))
	for _, name := range names {
		err = errors.Join(err, j.write(path.Join(dir, name), files[name], 0o644))
	}
	return dir, err
}

// addBlobs writes the assets, and lists them in the page's config.
func (j *Job) addBlobs(config *web.Config) error {
	assets := folder.Open(j.Manifest.Game.Assets)
	index, err := assetpack.List(assets)
	if err != nil {
		return fault.New("bundle-file", "%w", err).At(j.Manifest.Game.Assets, 0).Fix("replace the link with the file")
	}
	config.Run.Assets = index
	var pending []byte
	var stored int64
	files := index.Files
	for _, size := range index.Cut(maxBlobs) {
		for ; int64(len(pending)) < size; files = files[1:] {
			data, err := fs.ReadFile(assets, files[0].Path)
			if err == nil && int64(len(data)) != files[0].Size {
				err = fmt.Errorf("%s changed while it was being bundled", files[0].Path)
			}
			if err != nil {
				return fault.New("bundle-file", "%w", err)
			}
			pending = append(pending, data...)
		}
		blob, err := j.addDownload("assets/%.8x.bin", pending[:size])
		if err != nil {
			return err
		}
		config.Blobs = append(config.Blobs, blob)
		pending = pending[size:]
		stored += blob.Stored
	}
	if stored > itchBytes {
		fmt.Fprintf(j.Progress, "the assets come to %d MB, which is more than itch.io takes\n", stored/1e6)
	}
	return nil
}

// addDownload writes a file under a name that has a verb for its digest. A plain server compresses nothing, so
// the file is gzipped here if that is worth it.
func (j *Job) addDownload(nameFormat string, data []byte) (web.Download, error) {
	file := web.Download{URL: fmt.Sprintf(nameFormat, sha256.Sum256(data)), Size: int64(len(data))}
	var zipped bytes.Buffer
	w, _ := gzip.NewWriterLevel(&zipped, gzip.DefaultCompression) // the level is valid
	_, _ = w.Write(data)                                          // and a buffer takes it all
	_ = w.Close()
	// The page knows by its first bytes whether a server has inflated it already.
	if zipped.Len() < len(data)*9/10 && !bytes.HasPrefix(data, []byte(gzipMagic)) {
		file.URL += ".gz"
		data = zipped.Bytes()
	}
	file.Stored = int64(len(data))
	return file, j.write(file.URL, data, 0o644)
}

// pageManifest returns the manifest of the linked program.
func (j *Job) pageManifest() (string, error) {
	m := j.Manifest
	m.Game.Assets = ""
	m.Game.Build = "publish"
	type linkedSlot struct {
		*Slot
		Link string `toml:"link,omitempty"`
	}
	slots := map[string]linkedSlot{}
	for _, name := range slices.Sorted(maps.Keys(m.Plugins)) {
		s := m.Plugins[name]
		linked := s.Enabled && (s.Link != "" || name == "game")
		if s.Enabled && !linked {
			fmt.Fprintf(j.Progress, "plugin %s is left out: it is optional, and has no link key\n", name)
		}
		kept := &Slot{}
		if linked {
			kept = &Slot{Enabled: true, Required: s.Required, Args: s.Args, Env: s.Env, Config: s.Config}
		}
		slots[name] = linkedSlot{kept, s.Link}
	}
	run := map[string]any{"locale": m.Run.Locale, "rewind_mb": m.Run.RewindMB, "out": "/out"}
	text, err := toml.Marshal(map[string]any{"version": 1, "game": m.Game, "run": run, "plugins": slots})
	return string(text), err
}
