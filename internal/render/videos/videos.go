// Package videos makes a picture of the frame that each video is at.
package videos

import (
	"cmp"
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/ffmpeg"
	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxVideos is how many videos are decoded at once. Any more show a placeholder.
const maxVideos = 8

// Players are the videos that the last frame showed, by the picture that each makes.
type Players map[asset.Image]*player

type player struct {
	file    videofile.File
	version uint64 // of the store, when it was opened
	info    videofile.Info
	decoder *ffmpeg.Decoder // nil if it cannot be played
	picture *frame.Picture
	failure string // what was last reported
	shown   bool
}

var errTooManyVideos = fault.New("scene-limit", "there are over %d videos, and the rest show a placeholder",
	maxVideos).Fix("use fewer at once")

// blank stands in until a video's first frame comes.
var blank = image.NewNRGBA(image.Rect(0, 0, 1, 1))

// Play brings each video to its frame. A frame between two ticks belongs to a
// window that is playing, and takes what is ready; any other waits for the exact one.
func (players Players) Play(src *source.Source) {
	playing := 0
	for _, v := range world.Reader[scene.Video](src.View).All() {
		id := cmp.Or(v.Target, asset.Image(v.File))
		p := players[id]
		if v.File == 0 || p != nil && p.shown {
			continue
		}
		if p == nil {
			p = &player{picture: source.NewPicture(id, blank)}
			players[id] = p
		}
		p.shown = true
		playing++
		if playing > maxVideos {
			p.file = 0 // so that it opens when there is room
			p.report(src, errTooManyVideos)
			continue
		}
		p.open(src, v.File)
		p.show(src, v)
	}
	for id, p := range players {
		if !p.shown {
			p.close()
			delete(players, id)
			src.Pictures.SetLive(id, nil)
			continue
		}
		src.Pictures.SetLive(id, p.picture)
		p.shown = false
	}
}

// open starts on a file, unless it has and the file is as it was.
func (p *player) open(src *source.Source, file videofile.File) {
	store := src.Assets.Store
	if p.file == file && p.version == store.Version() {
		return
	}
	src.Assets.Locate(asset.ID(file))
	info, err := ffmpeg.Measure.Get(store, asset.ID(file))
	p.version = store.Version()
	if p.file == file && p.info == info && p.decoder != nil {
		return
	}
	p.close()
	p.file = file
	p.info = info
	if err == nil {
		p.decoder, err = ffmpeg.NewDecoder(store.FS(), store.Path(asset.ID(file)), info)
	}
	p.report(src, err)
}

func (p *player) show(src *source.Source, v *scene.Video) {
	if p.decoder == nil {
		return
	}
	pixels, err := p.decoder.Frame(p.info.FrameAt(v.Time, v.Loop), src.Previous == nil)
	if pixels != nil && pixels != p.picture.Pixels {
		p.picture = source.NewPicture(p.picture.ID, pixels)
	}
	p.report(src, err)
}

// report warns once of a fault, and has the placeholder shown.
func (p *player) report(src *source.Source, err error) {
	if err == nil {
		return
	}
	p.close()
	p.picture = source.NewPicture(p.picture.ID, nil)
	if p.failure != err.Error() {
		p.failure = err.Error()
		src.Assets.Warn(err)
	}
}

func (p *player) close() {
	if p.decoder != nil {
		p.decoder.Close()
		p.decoder = nil
	}
}
