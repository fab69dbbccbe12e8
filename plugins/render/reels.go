package render

import (
	"cmp"
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/ffmpeg"
	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// maxVideos is how many videos are decoded at once. Any more show a placeholder.
const maxVideos = 8

// reels are the videos that the last frame showed, by the picture that each makes.
type reels map[asset.Image]*reel

type reel struct {
	file    videofile.File
	version uint64 // of the store, when it was opened
	info    videofile.Info
	decoder *ffmpeg.Decoder // nil if it cannot be played
	picture *Picture
	failure string // what was last reported
	shown   bool
}

var errTooManyVideos = fault.New("scene-limit", "there are over %d videos, and the rest show a placeholder", maxVideos).Fix("use fewer at once")

// blank stands in until a video's first frame comes.
var blank = image.NewNRGBA(image.Rect(0, 0, 1, 1))

// play brings each video to its frame. A frame between two ticks belongs to a
// window that is playing, and takes what is ready; any other waits for the exact one.
func (rs reels) play(b *Builder) {
	playing := 0
	for _, v := range world.Reader[scene.Video](b.view).All() {
		id := cmp.Or(v.Target, asset.Image(v.File))
		r := rs[id]
		if v.File == 0 || r != nil && r.shown {
			continue
		}
		if r == nil {
			r = &reel{picture: newPicture(pictureKey{id: id}, blank)}
			rs[id] = r
		}
		r.shown = true
		if playing++; playing > maxVideos {
			r.file = 0 // so that it opens when there is room
			r.report(b, errTooManyVideos)
			continue
		}
		r.open(b, v.File)
		r.show(b, v)
	}
	for id, r := range rs {
		if !r.shown {
			r.close()
			delete(rs, id)
		}
		r.shown = false
	}
}

// open starts on a file, unless it has and the file is as it was.
func (r *reel) open(b *Builder, file videofile.File) {
	store := b.options.Assets
	if r.file == file && r.version == store.Version() {
		return
	}
	b.locate(asset.ID(file))
	info, err := ffmpeg.Measure.Get(store, asset.ID(file))
	if r.version = store.Version(); r.file == file && r.info == info && r.decoder != nil {
		return
	}
	r.close()
	if r.file, r.info = file, info; err == nil {
		r.decoder, err = ffmpeg.NewDecoder(store.FS(), store.Path(asset.ID(file)), info)
	}
	r.report(b, err)
}

func (r *reel) show(b *Builder, v *scene.Video) {
	if r.decoder == nil {
		return
	}
	pixels, err := r.decoder.Frame(r.info.FrameAt(v.Time, v.Loop), b.previous == nil)
	if pixels != nil && pixels != r.picture.Pixels {
		r.picture = newPicture(pictureKey{id: r.picture.ID}, pixels)
	}
	r.report(b, err)
}

// report warns once of a fault, and has the placeholder shown.
func (r *reel) report(b *Builder, err error) {
	if err == nil {
		return
	}
	r.close()
	r.picture = newPicture(pictureKey{id: r.picture.ID}, nil)
	if r.failure != err.Error() {
		r.failure = err.Error()
		b.options.Warn(err)
	}
}

func (r *reel) close() {
	if r.decoder != nil {
		r.decoder.Close()
		r.decoder = nil
	}
}
