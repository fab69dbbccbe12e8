package main

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Item is a kind of thing that can be carried.
type Item uint8

const (
	nothing Item = iota
	potion
	sword
	lantern
	key
	ironKey
	ember
)

// items describes each. Its name is what the story calls it, and its picture.
var items = [...]struct {
	name, title, about string
	price              int32
}{
	nothing: {name: "nothing"},
	potion:  {"potion", "Red potion", "Drink it to fill your hearts.", 5},
	sword:   {"sword", "Keen sword", "It strikes twice as hard.", 20},
	lantern: {"lantern", "Miner's lantern", "It throws its light much further.", 12},
	key:     {"key", "Brass key", "It opens the barrow.", 0},
	ironKey: {"iron-key", "Iron key", "Cold, and very old.", 0},
	ember:   {"ember", "The Ember", "Still warm. The beacon is waiting.", 0},
}

// EnumNames spells the items in dumps and scripts.
func (Item) EnumNames() (names []string) {
	for _, item := range items {
		names = append(names, item.name)
	}
	return names
}

func (i Item) picture() string { return "items/" + items[i].name + ".png" }

func itemNamed(name string) Item {
	names := nothing.EnumNames()
	if i := slices.Index(names, name); i > 0 {
		return Item(i)
	}
	panic(fault.New("hollow-item", "there is no item %q", name).At(script, 0).Fix("%s", fault.Suggest(name, names)))
}

// Stack is some of one item.
type Stack struct {
	Item  Item
	Count int32
}

// Bag is what the hero carries. It has more slots than there are kinds of item, so it is never full.
type Bag struct {
	Coins int32 `og:"min=0"`
	Slots [10]Stack
}

func (b *Bag) find(item Item) int {
	return slices.IndexFunc(b.Slots[:], func(s Stack) bool { return s.Item == item })
}

func (b *Bag) has(item Item) bool { return b.find(item) >= 0 }

func (b *Bag) add(item Item) {
	if !b.has(item) {
		b.Slots[b.find(nothing)].Item = item
	}
	b.Slots[b.find(item)].Count++
}

func (b *Bag) remove(item Item) {
	if i := b.find(item); i >= 0 {
		b.Slots[i].Count--
		if b.Slots[i].Count == 0 {
			b.Slots[i] = Stack{}
		}
	}
}

// counts says how many there are of each item, by name.
func (b *Bag) counts() map[string]int32 {
	counts := map[string]int32{}
	for _, item := range items[potion:] {
		counts[item.name] = 0
	}
	for _, stack := range b.Slots {
		if stack.Item != nothing {
			counts[items[stack.Item].name] = stack.Count
		}
	}
	return counts
}
