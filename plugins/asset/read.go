package asset

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxFileSize is the most bytes that [Read] accepts.
const maxFileSize = 256 << 20

// Clean gives a path its one spelling: forward slashes, and no "." or ".." that can be resolved.
func Clean(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Ext is the lower-case extension of a path, with its dot.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// Resolve is the path of ref as written in the file from, that is, relative to
// that file's folder. It refuses a ref that leaves the assets folder.
func Resolve(from, ref string) (string, error) {
	name := path.Join(path.Dir(Clean(from)), Clean(ref))
	if absolute(Clean(ref)) || !fs.ValidPath(name) {
		return "", outside(ref).At(from, 0)
	}
	return name, nil
}

// absolute knows Windows paths on every system, since files travel.
func absolute(clean string) bool { return path.IsAbs(clean) || len(clean) > 1 && clean[1] == ':' }

func outside(ref string) *fault.Error {
	return fault.New("asset-outside", "%q is outside the assets folder", ref).
		Fix("move the file into the assets folder and refer to it by a relative path")
}

// Read returns the bytes of a file. Its errors are faults that name the file.
func Read(fsys fs.FS, name string) ([]byte, error) {
	name = Clean(name)
	file, err := open(fsys, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(name, err)
	}
	if info.Size() > maxFileSize {
		return nil, fault.New("asset-too-large", "the file has %d MiB; the limit is %d",
			info.Size()>>20, maxFileSize>>20).
			At(name, 0).Fix("split or compress it")
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, maxFileSize)); err != nil {
		return nil, unreadable(name, err)
	}
	return data.Bytes(), nil
}

// ReadText is [Read] without the byte-order mark that some editors put first.
func ReadText(fsys fs.FS, name string) ([]byte, error) {
	data, err := Read(fsys, name)
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		return nil, fault.New("asset-encoding", "the file is UTF-16").At(name, 0).Fix("save it as UTF-8")
	}
	return bytes.TrimPrefix(data, []byte("\ufeff")), err
}

// DecodeJSON unmarshals data, the text of the file name, giving a fault with the line when it cannot.
func DecodeJSON(name string, data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if err == nil {
		return nil
	}
	line := 0
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		line = lineAt(data, e.Offset)
	} else if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line = lineAt(data, e.Offset)
	}
	return fault.New("asset-bad-json", "%w", err).At(name, line).Fix("export the file again")
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
}

func open(fsys fs.FS, name string) (fs.File, error) {
	if absolute(name) || !fs.ValidPath(name) {
		return nil, outside(name)
	}
	file, err := fsys.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.New("asset-missing", "%w in the assets folder", fs.ErrNotExist).At(name, 0).
			Fix("%s", remedy(fsys, name))
	}
	if err != nil {
		return nil, unreadable(name, err)
	}
	return file, nil
}

// remedy looks beside a missing file for the one that was meant.
func remedy(fsys fs.FS, name string) string {
	if spelling := folder.Spelling(fsys, name); spelling != "" && spelling != name {
		return "write " + spelling + ": letter case counts on every system"
	}
	if _, inner, nested := strings.Cut(name, "/"); nested {
		if _, err := fs.Stat(fsys, inner); err == nil {
			return "write " + inner + ": paths start inside the assets folder"
		}
	}
	siblings, _ := fs.ReadDir(fsys, path.Dir(name)) // with no listing, the general advice stands
	var names []string
	for _, sibling := range siblings {
		if Ext(sibling.Name()) == Ext(name) {
			names = append(names, sibling.Name())
		}
	}
	if len(names) == 0 {
		return "add the file, or correct its path"
	}
	return fault.Suggest(path.Base(name), names)
}

func unreadable(name string, err error) error {
	return fault.New("asset-unreadable", "%w", err).At(name, 0).Fix("make it a readable file inside the assets folder")
}
