package slots

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"sync"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/savefile"
	"github.com/ogkernel/ogkernel/plugins/game/internal/saves"
)

const (
	thumbnailSide   = 256                // px, of the longer edge
	effectThumbnail = "og.SlotThumbnail" // its data is an entry
)

type frameRequest struct {
	Width  int  `json:"width"`
	Height int  `json:"height"`
	NoUI   bool `json:"noUI"`
}

type frame struct {
	PNG []byte `json:"png"`
}

// thumbnails has the renderer draw each save that is written, and adds the picture to its file. The world is the
// same whether or not there is a renderer to answer.
type thumbnails struct {
	*Module
	capture game.Calls[frameRequest]
}

func newThumbnails(g *game.Game, m *Module, catalog saves.Catalog) *thumbnails {
	th := &thumbnails{Module: m}
	th.capture = game.Caller(g, plugins.NewCall[frameRequest, frame]("capture", ""), th.captured)
	g.OnConfirmed(effectThumbnail, func(effect plugins.Effect) error {
		var entry saves.Entry
		if err := json.Unmarshal(effect.Data, &entry); err != nil {
			return err
		}
		return catalog.SetThumbnail(entry)
	})
	return th
}

func (th *thumbnails) request(t *game.Tick, name game.Text) {
	th.state.Get().Unpictured.Append(t, name)
	width, height := int(t.Surface().Width), int(t.Surface().Height)
	longer := max(width, height, 1)
	th.capture.Send(t, frameRequest{
		Width:  max(width*thumbnailSide/longer, 1),
		Height: max(height*thumbnailSide/longer, 1),
		NoUI:   true,
	})
}

func (th *thumbnails) captured(t *game.Tick, _ frameRequest, picture frame, err error) {
	for _, name := range th.state.Read().Unpictured.Items(t) {
		slot, exists := th.Find(t, name.In(t))
		if err != nil || !exists {
			continue
		}
		label := savefile.Label{Title: slot.Title.In(t), UnixMs: slot.UnixMilli, Seconds: slot.Seconds}
		data, _ := json.Marshal(saves.Entry{Name: name.In(t), Label: label, Thumbnail: picture.PNG})
		t.Emit(effectThumbnail, data)
		publishThumbnail(t, name.In(t), picture.PNG)
	}
	th.state.Get().Unpictured.Clear()
}

// publishThumbnail makes a PNG, or else plain grey, a save's picture.
func publishThumbnail(t *game.Tick, name string, picture []byte) asset.Image {
	if len(picture) == 0 {
		picture = grey()
	}
	return t.Image(t.Publish("og/slots/"+name+".png", picture))
}

var grey = sync.OnceValue(func() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, &image.Gray{Pix: []byte{0x40}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)})
	return file.Bytes()
})
