package tape_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/gzip"
	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

func corpus(t *testing.T, pattern string) []string {
	t.Helper()
	root := plugintest.Corpus(t)
	files, _ := filepath.Glob(filepath.Join(root, "tapes", pattern))
	if len(files) == 0 {
		t.Fatalf("no %s in the corpus", pattern)
	}
	return files
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse[T any](t *testing.T, data []byte) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func expectJSON(t *testing.T, what string, got any, want json.RawMessage) {
	t.Helper()
	if diff := cmp.Diff(parse[any](t, want), parse[any](t, must(json.Marshal(got)))); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestOtherImplementationsTapes(t *testing.T) {
	for _, path := range corpus(t, "*.rhitape") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := parse[struct {
				OK, ReencodesIdentically  bool
				Digest                    string
				Error                     tape.Error
				Header, Index, FrameModel json.RawMessage
				Blobs                     []struct{ Hash, RawDigest string }
			}](t, must(os.ReadFile(strings.TrimSuffix(path, "rhitape")+"json")))
			file := must(os.ReadFile(path))
			got, err := tape.Decode(file)
			if !want.OK {
				e, ok := errors.AsType[*tape.Error](err)
				if !ok || e.Code != want.Error.Code || e.Detail.Stage != want.Error.Detail.Stage ||
					!cmp.Equal(e.Detail.FoundVersion, want.Error.Detail.FoundVersion) {
					t.Fatalf("got %+v, want %+v", err, want.Error)
				}
				return
			}
			if err != nil || tape.Digest(file) != want.Digest {
				t.Fatal(err, tape.Digest(file))
			}
			expectJSON(t, "header", got.Header, want.Header)
			expectJSON(t, "index", got.Index(), want.Index)
			expectJSON(t, "model", got.Model(), want.FrameModel)
			for i, blob := range want.Blobs {
				if got.Blobs[i].Hash != blob.Hash || tape.Digest(got.Blobs[i].Bytes) != blob.RawDigest {
					t.Errorf("blob %s differs", blob.Hash)
				}
			}
			if !strings.Contains(path, "gzip") && !bytes.Equal(must(tape.Encode(got, tape.None)), file) {
				t.Error("it does not re-encode byte for byte")
			}
		})
	}
}

func TestTexelVectors(t *testing.T) {
	vectors := parse[[]struct {
		Format, Hex                  string
		BytesPerTexel, Width, Height int
		Info, Raw                    json.RawMessage
		RGBA8                        [16]byte
	}](t, must(os.ReadFile(corpus(t, "texels.json")[0])))
	if len(vectors) != len(tape.TexelFormats) {
		t.Errorf("%d formats, want %d", len(tape.TexelFormats), len(vectors))
	}
	for _, v := range vectors {
		format := tape.TexelFormats[v.Format]
		data := must(hex.DecodeString(v.Hex))
		var raw []tape.Texel
		for texel := range slices.Chunk(data, format.Bytes) {
			raw = append(raw, format.Texel(texel))
		}
		expectJSON(t, v.Format, format, v.Info)
		expectJSON(t, v.Format, raw, v.Raw)
		if got := format.Image(data, v.Width, v.Height).Pix; !bytes.Equal(got, v.RGBA8[:]) {
			t.Errorf("%s gives %v, want %v", v.Format, got, v.RGBA8)
		}
	}
}

// file wraps JSON and a payload as a tape's file.
func file(text string, payload []byte) []byte {
	b := []byte("RHITAPE")
	for _, n := range []int{7, len(text), len(payload)} {
		b = binary.LittleEndian.AppendUint32(b, uint32(n))
	}
	return slices.Concat(b, []byte(text), payload)
}

func TestGzipBombIsRefused(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	must(w.Write(make([]byte, 1<<20)))
	must(0, w.Close())
	for stated, want := range map[uint32]string{
		tape.MaxBytes + 1: "limit of 1024 MiB",
		16:                "past its own stated size",
	} {
		bomb := binary.LittleEndian.AppendUint32(slices.Clone(zipped.Bytes()[:zipped.Len()-4]), stated)
		index := fmt.Sprintf(`{"header":{"formatVersion":7},"events":[],
			"blobs":[{"hash":"a","offset":0,"length":%d,"compression":"gzip","digest":%q}]}`,
			len(bomb), tape.Digest(bomb))
		_, err := tape.Decode(file(index, bomb))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		label := rapid.String().Draw(t, "label")
		data := rapid.SliceOf(rapid.Byte()).Draw(t, "data")
		before := &tape.Tape{
			Header: tape.Header{FormatVersion: tape.Version, EventCount: 1, BlobCount: 1},
			Events: []tape.Event{must(tape.NewEvent("pushDebugGroup", map[string]string{"groupLabel": label}))},
			Blobs:  []tape.Blob{{Hash: "a", Bytes: data}},
		}
		after := must(tape.Decode(must(tape.Encode(before,
			rapid.SampledFrom([]tape.Compression{tape.None, tape.Gzip}).Draw(t, "compression")))))
		if after.Events[0].GroupLabel != label || !bytes.Equal(after.Blobs[0].Bytes, data) {
			t.Fatalf("got %+v", after)
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"header":{"formatVersion":7,"eventCount":5},"blobs":[],"events":[{"kind":"createTexture","handleId":"t",
		"desc":{"size":[4,4],"format":"astc-4x4-unorm"}},
		{"kind":"beginRenderPass","passHandleId":"p"},{"kind":"setBindGroup","passHandleId":"p",
			"bindGroupHandleId":"t"},{"kind":"draw","passHandleId":"p"},{"kind":"destroyTexture",
			"handleId":"t"}]}`, []byte{})
	f.Fuzz(func(t *testing.T, text string, payload []byte) {
		decoded, err := tape.Decode(file(text, payload))
		if _, coded := errors.AsType[*tape.Error](err); err != nil && !coded {
			t.Fatalf("%v has no code", err)
		}
		if err == nil {
			must(json.Marshal(decoded.Model()))
		}
	})
}
