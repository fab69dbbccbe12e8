// Command broken is a plugin that breaks the one rule of the contract that its argument names.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"os"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

func main() { plugins.Serve(&broken{rule: os.Args[1]}) }

type broken struct {
	rule   string
	kernel *plugins.Kernel
}

func (b *broken) fails(rule string) error {
	if b.rule == rule {
		return errors.New("broken on purpose")
	}
	return nil
}

func (b *broken) Info() plugins.Info {
	if b.rule == "negotiation" {
		return plugins.Info{}
	}
	return plugins.Info{Name: "broken", Version: "1", Roles: []plugins.Role{plugins.Control}}
}

func (b *broken) Start(ctx context.Context, k *plugins.Kernel) error {
	b.kernel = k
	if b.rule == "ticks" {
		_, err := k.Edit(ctx, plugins.EditInput, []byte(`{"kind":"key","key":"KeyA","action":"down"}`))
		return err
	}
	if k.Restarts > 0 {
		return b.fails("restart")
	}
	return b.fails("start")
}

func (b *broken) Present(_ context.Context, batch plugins.Batch) error {
	if batch.Jumped {
		return b.fails("restore")
	}
	return nil
}

func (b *broken) Stop(context.Context) (plugins.Report, error) {
	return plugins.Report{}, b.fails("shutdown")
}

func (b *broken) Methods() []plugins.Method {
	switch b.rule {
	case "deadlines":
		return []plugins.Method{
			{Name: "fragile", Handle: func(context.Context, json.RawMessage) (json.RawMessage, error) {
				panic("nonsense")
			}},
		}
	case "audio-listen":
		return []plugins.Method{plugins.NewMethod("listen", "Silence.",
			func(context.Context, struct{}) (map[string][]byte, error) {
				return map[string][]byte{"wav": sound.EncodeWAV(48000, 2, make([]float32, 48000))}, nil
			})}
	case "render-frame":
		return []plugins.Method{plugins.NewMethod("capture", "Black.",
			func(ctx context.Context, _ struct{}) (map[string]any, error) {
				var file bytes.Buffer
				status, err := b.kernel.Status(ctx)
				err = errors.Join(err, png.Encode(&file, image.NewGray(image.Rect(0, 0, 320, 180))))
				return map[string]any{"tick": status.Tick, "png": file.Bytes()}, err
			})}
	}
	return nil
}
