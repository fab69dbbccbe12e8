package ui

// kind is what made a node. Saves hold its number, so a new one goes at the end.
type kind uint8

const (
	kindPart kind = iota // a piece of a widget, which is no element
	kindRow
	kindColumn
	kindPanel
	kindMenu
	kindDialog
	kindList
	kindOptions
	kindLabel
	kindImage
	kindIcon
	kindProgress
	kindMeter
	kindStep
	kindButton
	kindToggle
	kindSlider
	kindStepper
	kindSelect
	kindOption
	kindBinding
	kindField
	kindTextArea
	kindGrid
	kindRows
	kindItem
	kindPopup
	kindTooltip
	kindTabs
	kindTab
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
	kindGrid:     {"grid", "grid", "grid"},
	kindRows:     {"rows", "list", "list rows"},
	kindItem:     {"item", "listitem", "rows-item"},
	kindPopup:    {"popup", "dialog", "popup popup-panel"},
	kindOptions:  {"popup", "listbox", "popup"},
	kindTooltip:  {"tooltip", "tooltip", "tooltip"},
	kindTabs:     {"tabs", "tablist", "tabs"},
	kindTab:      {"tab", "tab", "tab"},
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

func (k kind) presses() bool    { return k.takesFocus() || k == kindStep || k == kindTab }
func (k kind) takesFocus() bool { return k >= kindButton && k <= kindTextArea || k == kindTabs }
func (k kind) edits() bool      { return k == kindField || k == kindTextArea }
func (k kind) adjusts() bool {
	return k == kindSlider || k == kindStepper || k == kindSelect || k == kindTabs
}
func (k kind) scrolls() bool { return k.lists() || k.popsUp() || k == kindTextArea }
func (k kind) lists() bool   { return k == kindList || k == kindRows }
func (k kind) popsUp() bool  { return k == kindPopup || k == kindOptions }
func (k kind) hangs() bool   { return k.popsUp() || k == kindTooltip }
