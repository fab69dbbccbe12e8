package ui

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// drawnTexts lists each stretch of text that is drawn, with its colour.
func (r *rig) drawnTexts() (all string) {
	for _, s := range r.shown.Read().Shapes.Items(r.world) {
		if s.Kind == drawn.UIText {
			c := s.Color.Bytes()
			all += fmt.Sprintf("<%x %s>", c[:3], s.Text.In(r.world)[s.From:s.To])
		}
	}
	return all
}

func TestRichTextHasColoursAndWeights(t *testing.T) {
	r := newRig(t, "screen.color = '#ffffff'\nrare = {color = '#0000ff', font = 'bold'}", func(f *Frame) {
		f.ID("rich").Rich(`a [color=#ff0000]b [rare]c[/rare] d[/color] [color=good][i]e[/] \[f\]`)
		f.ID("bold").Rich("[b]Width[/b]")
		f.ID("mixed").Rich("Width[b]Width[/b]")
	})
	want(t, "the text", r.get("rich").Text, "a b c d e [f]")
	got, _, _ := strings.Cut(r.drawnTexts(), "<ffffff Width")
	want(t, "what is drawn", got, "<ffffff a ><ff0000 b ><0000ff c><ff0000  d><ffffff  ><63d98a e><ffffff  [f]>")
	bold := fonts.Layout("Width", font.Options{Font: font.Bold, Size: 20}).Width
	regular := fonts.Layout("Width", font.Options{Size: 20}).Width
	want(t, "the bold width", r.get("bold").Width, geom.Ceil(bold))
	want(t, "the mixed width", r.get("mixed").Width, geom.Ceil(regular+bold))
	want(t, "the warnings", len(r.warnings), 0)
}

func TestAnIconStandsInItsLineAndWraps(t *testing.T) {
	icon := func(r *rig) (box geom.Rect) {
		for _, s := range r.shown.Read().Shapes.Items(r.world) {
			if s.Kind == drawn.UIIcon {
				box = s.Box
			}
		}
		return box
	}
	width := float32(400)
	r := newRig(t, "", func(f *Frame) { f.Size(width, 0).ID("text").Rich("Twelve [icon=star/]") })
	before := fonts.Layout("Twelve x", font.Options{Size: 20})
	x, _ := before.Caret(len("Twelve "))
	want(t, "the icon", icon(r), geom.RectXYWH(geom.Round(20+x+20*inlineMargin), 22, 23, 23))
	want(t, "the text", r.get("text").Text, "Twelve star")
	width = x + 10
	r.tick()
	want(t, "the icon on the next line", icon(r).Min, geom.V2(22, 48))
}

func TestATypewriterKeepsTheLayout(t *testing.T) {
	shown := 0
	r := newRig(t, "screen.color = '#ffffff'", func(f *Frame) { f.ID("text").Reveal(shown).Rich("é[b]té[/b] là") })
	whole := r.box("text")
	want(t, "the text at first", r.get("text").Text+r.drawnTexts(), "")
	shown = 2
	r.tick()
	want(t, "what is drawn", r.drawnTexts(), "<ffffff é><ffffff t>")
	want(t, "the text and the name", r.get("text").Text+"/"+r.get("text").Name, "ét/été là")
	want(t, "the box", r.box("text"), whole)
}

func TestPlayersTextIsNeverMarkup(t *testing.T) {
	var name string
	r := newRig(t, "", func(f *Frame) {
		f.ID("value").Richf("[b]%s[/b] and %v %s", name, []string{name}, Markup("[i]x[/i]"))
		f.ID("alone").Richf("[b]%s[/b]", name)
		f.ID("plain").Rich("[b]" + Plain(name) + "[/b]")
		f.ID("label").Label(name)
	})
	pieces := rapid.SampledFrom([]string{"[", "]", `\`, "b", "/", "[b]", "[/b]", "[icon=star/]", "%s", " "})
	rapid.Check(t, func(t *rapid.T) {
		name = strings.Join(rapid.SliceOf(pieces).Draw(t, "name"), "")
		r.tick()
		want(t, "the text with values", r.get("value").Text, name+" and ["+name+"] x")
		want(t, "the others", r.get("alone").Text+r.get("plain").Text+r.get("label").Text, name+name+name)
		want(t, "the warnings", len(r.warnings), 0)
	})
}

func TestBadMarkupWarnsAndLosesNoText(t *testing.T) {
	for markup, text := range map[Markup]string{
		"[wavy]a[/wavy]": "a", "a [b": "a [b", "a[/b]": "a", "[color=puce]a[/color]": "a",
		Markup(strings.Repeat("[b]", 20) + "a"): "a",
	} {
		r := newRig(t, "", func(f *Frame) { f.ID("text").Rich(markup) })
		want(t, "the text of "+string(markup), r.get("text").Text, text)
		want(t, "its warnings", fmt.Sprint(r.warnings), "[ui-markup]")
	}
}

func FuzzMarkup(f *testing.F) {
	f.Add(`a [b]b[/b] [icon=star/] שלום [color=#f00][image="x.png"/][/] \[ [action=jump/]`, 3)
	f.Fuzz(func(t *testing.T, markup string, shown int) {
		r := newRig(t, "", func(f *Frame) {
			f.Size(90, 0).Reveal(shown).Rich(Markup(strings.ReplaceAll(markup, "action", "icon")))
		})
		if _, path := r.world.FindNaN(); path != "" {
			t.Fatalf("%s is NaN", path)
		}
	})
}
