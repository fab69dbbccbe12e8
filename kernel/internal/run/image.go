package run

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/pump"
)

// imageQuestion asks the loop for an image. A link uses one again and again, so that a frame allocates nothing.
type imageQuestion struct {
	*pump.Question[contract.Image]
	request contract.ImageRequest
}

func (l *link) newImageQuestion() *imageQuestion {
	q := new(imageQuestion)
	q.Question = pump.NewQuestion(l.run.pump, func() (contract.Image, error) {
		moment := l.run.loop.Moment()
		if q.request.Wait && q.request.Have == moment.Version {
			return contract.Image{}, pump.ErrNotYet
		}
		return l.views.Fill(l.run.world, moment, q.request.JSON)
	})
	return q
}

func (l *link) Image(ctx context.Context, request contract.ImageRequest) (contract.Image, error) {
	screen := &l.run.reloader.screen
	screen.asked()
	q := l.spareQuestion.Swap(nil)
	if q == nil { // this is the first call, or another is under way
		q = l.newImageQuestion()
	}
	q.request = request
	image, err := q.Ask(ctx)
	if err != nil {
		return image, err
	}
	l.spareQuestion.Store(q)
	if l.plugin.Plays(contract.Input) {
		screen.took(image.Jumps)
	}
	return image, nil
}
