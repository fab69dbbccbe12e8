package game_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

var rankScore = plugins.NewCall[int, int]("rank", "The rank of a score.")

// Ranking is the last answer, and when it came.
type Ranking struct {
	Tick, Score, Rank int64
}

func TestAnswersComeInOrderAtTheTickAfterTheirRequests(t *testing.T) {
	var heard []Ranking
	var refusals []string
	rank := rankScore.Method(func(_ context.Context, score int) (int, error) {
		if score < 0 {
			return 0, fault.New("bad-score", "it is negative")
		}
		return 100 - score, nil
	})
	for _, online := range []bool{false, true} {
		heard, refusals = nil, nil
		run := gametest.New(t, func(g *game.Game) {
			latest := game.LocalResource[Ranking](g)
			calls := game.Caller(g, rankScore, func(t *game.Tick, score, rank int, err error) {
				if err != nil {
					refusals = append(refusals, fault.Code(err))
					return
				}
				*latest.Get() = Ranking{int64(t.Tick()), int64(score), int64(rank)}
				heard = append(heard, *latest.Read())
			})
			g.System("submit", func(t *game.Tick) {
				if t.Tick() == 3 {
					calls.Send(t, 10)
					calls.Send(t, -1)
					calls.Send(t, 30)
				}
			})
			if online {
				g.Online()
			}
		}, gametest.Options{Methods: []plugins.Method{rank}})
		run.Step(10)
		if want := []Ranking{{4, 10, 90}, {4, 30, 70}}; !slices.Equal(heard, want) ||
			!slices.Equal(refusals, []string{"bad-score"}) {
			t.Errorf("online %v: heard %v and %v, want %v and one refusal", online, heard, refusals, want)
		}
	}
}

func TestACallThatNobodyServesIsAnsweredSo(t *testing.T) {
	var got error
	gametest.New(t, func(g *game.Game) {
		calls := game.Caller(g, rankScore, func(_ *game.Tick, _, _ int, err error) { got = errors.Join(got, err) })
		g.Start(func(t *game.Tick) { calls.Send(t, 1) })
	}, gametest.Options{})
	if fault.Code(got) != plugins.CodeNotServed {
		t.Errorf("the answer is %v", got)
	}
}
