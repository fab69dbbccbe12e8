package client

import (
	"fmt"
	"math"
)

// Budget is an amount of simulated time, made by Seconds or Ticks. There is no
// budget of wall time, and the zero Budget is not valid.
type Budget struct {
	amount float64
	unit   string
}

// Seconds is a budget of simulated seconds, rounded up to whole ticks.
func Seconds(seconds float64) Budget { return Budget{seconds, "simulated seconds"} }

// Ticks is a budget of ticks.
func Ticks(ticks int) Budget { return Budget{float64(ticks), "ticks"} }

func (b Budget) inWords() string { return fmt.Sprintf("%g %s", b.amount, b.unit) }

func (b Budget) ticks(rate int) (uint64, error) {
	if b.unit == "" || !(b.amount >= 0 && b.amount <= math.MaxInt32) {
		message := "a budget is client.Seconds or client.Ticks of a finite amount from 0, not " + b.inWords()
		return 0, &Error{Code: WaitForInvalidBudget, Message: message}
	}
	if b.unit == "ticks" {
		return uint64(b.amount), nil
	}
	const rounding = 1e-9 // 0.1 s is 6 ticks, though 0.1 * 60 may come out above 6
	return uint64(math.Ceil(max(0, b.amount*float64(rate)-rounding))), nil
}
