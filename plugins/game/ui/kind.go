package ui

// kind is what made a node.
type kind uint8

const (
	kindPart kind = iota // a piece of a widget, which is no element
	kindRow
	kindColumn
	kindPanel
	kindMenu
	kindDialog
	kindList
	kindPopup
	kindLabel
	kindImage
	kindIcon
	kindProgress
	kindMeter
	kindStep // the first that can be pressed
	kindButton
	kindToggle
	kindSlider
	kindStepper
	kindSelect
	kindOption
	kindBinding
	kindField
	kindTextArea
)

// kinds gives each kind its name, its accessibility role and its styles.
var kinds = [...]struct{ name, role, styles string }{
	kindPart:     {"part", "", ""},
	kindRow:      {"row", "group", "row"},
	kindColumn:   {"column", "group", "column"},
	kindPanel:    {"panel", "group", "panel"},
	kindMenu:     {"menu", "menu", "menu"},
	kindDialog:   {"dialog", "dialog", "panel dialog"},
	kindList:     {"list", "list", "list"},
	kindPopup:    {"popup", "listbox", "popup"},
	kindLabel:    {"label", "text", "label"},
	kindImage:    {"image", "img", "image"},
	kindIcon:     {"icon", "img", "icon"},
	kindProgress: {"progress", "progressbar", "progress"},
	kindMeter:    {"meter", "meter", "meter"},
	kindStep:     {"button", "button", "step"},
	kindButton:   {"button", "button", "control button"},
	kindToggle:   {"toggle", "switch", "control toggle"},
	kindSlider:   {"slider", "slider", "control slider"},
	kindStepper:  {"stepper", "spinbutton", "control stepper"},
	kindSelect:   {"select", "combobox", "control select"},
	kindOption:   {"option", "option", "control option"},
	kindBinding:  {"binding", "button", "control binding"},
	kindField:    {"field", "textbox", "control field"},
	kindTextArea: {"textarea", "textbox", "control field textarea"},
}

func (k kind) presses() bool    { return k >= kindStep && k <= kindTextArea }
func (k kind) takesFocus() bool { return k >= kindButton && k <= kindTextArea }
func (k kind) edits() bool      { return k == kindField || k == kindTextArea }
func (k kind) adjusts() bool    { return k == kindSlider || k == kindStepper || k == kindSelect }
func (k kind) scrolls() bool    { return k == kindList || k == kindPopup || k == kindTextArea }
