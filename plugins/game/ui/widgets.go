package ui

import (
	"cmp"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Row lines up what body declares side by side, in reading order.
func (f *Frame) Row(body func()) { f.group(kindRow, body) }

// Column lines up what body declares from top to bottom.
func (f *Frame) Column(body func()) { f.group(kindColumn, body) }

func (f *Frame) group(k kind, body func()) {
	styles := kinds[k].styles
	if f.pending.id == "" {
		k = kindPart
	}
	f.add(k, styles, "")
	f.inside(body)
}

// Panel is a column on a background.
func (f *Frame) Panel(id string, body func()) {
	f.add(kindPanel, "", id)
	f.inside(body)
}

// List is a column that scrolls, by wheel, by dragging, and to follow the focus.
func (f *Frame) List(id string, body func()) {
	f.keepScroll(f.add(kindList, "", id))
	f.inside(body)
}

func (f *Frame) keepScroll(n *node) {
	if e := f.last.find(n.key); e != nil {
		n.scroll = e.Scroll
	}
}

// Menu covers the surface, centres what body declares, and takes the player's
// input away from the game and from the UI under it. Of several in one
// [Frame.Layer], the last declared is on top.
func (f *Frame) Menu(id string, body func()) {
	n := f.cover(kindMenu, "", id)
	n.modal = f.latest
	f.inside(body)
}

func (f *Frame) cover(k kind, styles, id string) *node {
	n := f.addTo(0, k, styles, id)
	n.overlay = true
	n.length = [2]length{{1, fraction}, {1, fraction}}
	return n
}

// Dialog is a [Frame.Menu] that dims what is behind a panel with a title.
func (f *Frame) Dialog(id, title string, body func()) {
	said := f.pending
	f.pending = modifiers{fade: said.fade, layer: said.layer}
	f.cover(kindPart, "menu veil", "")
	f.inside(func() {
		f.pending = said
		f.pending.fade = 0
		f.pending.layer = 0
		n := f.add(kindDialog, "", id)
		n.modal = f.latest
		n.name = cmp.Or(n.name, title)
		f.inside(func() {
			f.With("title").ID("title").Label(title)
			body()
		})
	})
	f.latest = f.nodes[f.latest].child
}

// Back reports whether the player pressed Escape, or B or Start on a pad, in the
// menu or dialog whose body is running.
func (f *Frame) Back() bool {
	modal := f.at(f.nodes[f.parent].modal)
	return modal != nil && f.intents.did(modal, goBack)
}

// Used reports whether the player pressed, changed or left anything in this tick:
// the moment to play a click, or to save settings. Call it after the widgets.
func (f *Frame) Used() bool {
	return slices.ContainsFunc(f.intents, func(in intent) bool {
		return in.verb != point && in.verb != dragTo
	}) || f.slid
}

// Label shows text, wrapped to the room that it has.
func (f *Frame) Label(text string) { f.add(kindLabel, "", "").show(text) }

// Labelf is [Frame.Label] with the formatting of [fmt.Sprintf].
func (f *Frame) Labelf(format string, args ...any) { f.Label(f.sprintf(format, args...)) }

func (n *node) show(text string) {
	n.label = text
	n.shows = true
}

// Image shows a picture or a video from the assets folder, or the target of a camera or a video,
// at its own size unless one is set. Given one side, it keeps its shape.
func (f *Frame) Image(file string) {
	n := f.add(kindImage, "", "")
	n.name = cmp.Or(n.name, stem(file))
	picture, size := f.image(file)
	n.picture = picture
	n.natural = size.Scale(f.scale)
}

// Picture is [Frame.Image] for a picture that the game has a handle to, such as a sprite's or a save's thumbnail.
func (f *Frame) Picture(picture asset.Image) { f.Image(f.assets.Path(asset.ID(picture))) }

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// image returns a picture and its size.
func (f *Frame) image(file string) (asset.Image, geom.Vec2) {
	picture := f.picture(file)
	size, err := f.sizeOf(file, asset.ID(picture))
	if err != nil {
		f.warn(err)
		size.X, size.Y = 32, 32 // room for the renderer's placeholder
	}
	return picture, geom.V2(float32(max(size.X, 1)), float32(max(size.Y, 1)))
}

func (f *Frame) sizeOf(file string, id asset.ID) (image.Point, error) {
	if size, filmed := f.targets.Camera(asset.Image(id)); filmed {
		return size, nil
	}
	playing, played := f.targets.Video(asset.Image(id))
	if played {
		id = playing
	}
	if played || videofile.IsFile(file) {
		info, err := videofile.Infos.Get(f.assets, id)
		return image.Pt(info.Width, info.Height), err
	}
	return asset.ImageSizes.Get(f.assets, id)
}

// Icon shows one of the built-in symbols of [drawn.UIIcons], in the text's colour.
func (f *Frame) Icon(name string) {
	n := f.add(kindIcon, "", "")
	n.name = cmp.Or(n.name, name)
	n.icon = name
	f.checkIcon(name)
}

func (f *Frame) checkIcon(name string) {
	if !drawn.HasUIIcon(name) {
		f.warn(fault.New("ui-unknown-icon", "there is no icon %q", name).
			Fix("use one of %s, or show a picture with Image", strings.Join(drawn.UIIcons(), ", ")))
	}
}

// Progress shows how much of a task is done, from 0 to 1. A negative amount
// means that it is busy for a time unknown.
func (f *Frame) Progress(id string, done float32) {
	n := f.add(kindProgress, "", id)
	if done < 0 {
		const sweep = 90 // ticks
		n.flags |= busy
		f.inside(func() {
			bar := f.bar("bar", 0.3)
			bar.anchor.at[across] = geom.Abs(float32(f.world.Tick()%sweep)*2/sweep - 1)
		})
		return
	}
	n.value = f.number(float64(share(done, 0, 1)), 32)
	f.inside(func() { f.bar("bar", share(done, 0, 1)) })
}

// Meter shows a level, such as health, within its range. It changes colour in
// the lowest quarter.
func (f *Frame) Meter(id string, level, lowest, highest float32) {
	f.add(kindMeter, "", id).value = f.number(float64(level), 32)
	styles := "bar meter-high"
	amount := share(level, lowest, highest)
	if amount <= 0.25 {
		styles = "bar meter-low"
	}
	f.inside(func() { f.bar(styles, amount) })
}

func (f *Frame) bar(styles string, amount float32) *node {
	n := f.add(kindPart, styles, "")
	n.anchor.set = true
	n.length[across] = length{amount, fraction}
	return n
}

// share is how far v is from lo to hi, within 0 to 1 whatever the arguments.
func share(v, lo, hi float32) float32 {
	if t := (v - lo) / (hi - lo); t > 0 {
		return min(t, 1)
	}
	return 0
}
