package main

import (
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

// bagMenu shows the slots. An item can be dragged to another, and a potion is drunk by pressing it.
func (h *hollow) bagMenu(t *game.Tick, f *ui.Frame, menus *Menus) {
	bag := h.bag.Get()
	f.Dialog("bag", "Bag", func() {
		f.Grid("slots", 5, func() {
			for i, stack := range bag.Slots {
				pressed := f.With("inventory-slot").Named(items[stack.Item].title).ButtonWith(strconv.Itoa(i), func() {
					showStack(f, stack)
				})
				if stack.Item != nothing {
					f.Drag("item", i)
				}
				if from, dropped := f.Drop("item"); dropped {
					bag.Slots[i], bag.Slots[from] = bag.Slots[from], bag.Slots[i]
				}
				if stack.Item != nothing {
					f.Tooltip(func() { describe(f, stack.Item) })
				}
				if pressed && stack.Item == potion {
					h.drink(t)
				}
			}
		})
		if f.Button("close", "Close") || f.Back() {
			menus.Screen = playing
		}
	})
}

func showStack(f *ui.Frame, stack Stack) {
	if stack.Item != nothing {
		f.With("item").Image(stack.Item.picture())
	}
	if stack.Count > 1 {
		f.With("slot-count").Labelf("%d", stack.Count)
	}
}

func describe(f *ui.Frame, item Item) {
	f.With("name").Label(items[item].title)
	f.With("about").Label(items[item].about)
}

func (h *hollow) drink(t *game.Tick) {
	player, _, hero := h.heroes.First()
	if body := game.Get[Mortal](t, player); body.Health < hero.Hearts {
		body.Health = hero.Hearts
		h.bag.Get().remove(potion)
		h.play(t, "item")
	}
}

func (h *hollow) shopMenu(t *game.Tick, f *ui.Frame, menus *Menus) {
	bag := h.bag.Get()
	f.With("wide").Dialog("shop", "Tobb's stall", func() {
		for _, item := range []Item{potion, lantern, sword} {
			price, soldOut := items[item].price, item != potion && bag.has(item)
			bought := f.With("entry").Disabled(soldOut || bag.Coins < price).ButtonWith(items[item].name, func() {
				f.With("item").Image(item.picture())
				f.With("grow lines").Column(func() { describe(f, item) })
				if soldOut {
					f.Label("Sold")
				} else {
					f.Richf("%d [image=items/coin.png/]", price)
				}
			})
			if bought {
				bag.Coins -= price
				bag.add(item)
				h.play(t, "item")
			}
		}
		if f.Button("close", "Goodbye") || f.Back() {
			menus.Screen = playing
		}
	})
}
