// Package worker plays a search's jobs on a game that is linked into its process.
package worker

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"

	"github.com/ogkernel/ogkernel/kernel/linked"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// garbageLimit is about how many bytes a worker allocates between two collections.
const garbageLimit = 32 << 20

// worker is a game, and the job that it is on.
type worker struct {
	player   *player
	sensor   *sensor
	judge    *judge
	controls controls
	code     *Code
	booted   job.BlockSet // what ran as the game started
	trials   trialCache
	results  *gob.Encoder

	job    job.Job
	result job.Result
	seen   *sight // at the end of the last stride
}

// Serve does the jobs that come from standard input, until that ends.
func Serve(game linked.Plugin, options linked.Options, code *Code, results io.Writer) error {
	signal.Ignore(os.Interrupt) // the search still needs its workers, to shrink what it has found
	// The world's reserve counts as heap, so by default as much garbage would gather as the world could ever hold.
	debug.SetGCPercent(min(max(100*garbageLimit/options.Memory, 1), 100))
	w := &worker{code: code, results: gob.NewEncoder(results)}
	if err := w.start(game, options); err != nil {
		return err
	}
	if _, err := io.WriteString(results, job.Greeting); err != nil {
		return err
	}
	dog := watch(w.player, options.SystemLimit, w.giveUp)
	for jobs := gob.NewDecoder(os.Stdin); ; {
		w.job, w.result = job.Job{}, job.Result{}
		if err := jobs.Decode(&w.job); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		dog.arm(w.job.Checks.Hangs)
		w.conclude(w.work())
		dog.disarm()
		w.result.Ran = w.code.take() // not for a hang, in which the game is still setting its flags
		if err := w.results.Encode(&w.result); err != nil {
			return err
		}
	}
}

func (w *worker) start(game linked.Plugin, options linked.Options) (err error) {
	w.player, err = newPlayer(game, options)
	if err != nil {
		return err
	}
	w.booted = w.code.take()
	w.sensor = newSensor(w.player)
	w.judge = &judge{player: w.player}
	w.controls, err = findControls(w.player)
	return err
}

// giveUp answers for a job that will never end, from another goroutine, and ends the process.
func (w *worker) giveUp(hang *job.Fault) {
	w.conclude(hang)
	_ = w.results.Encode(&w.result) // the search sees the exit in any case
	os.Exit(1)
}

// conclude notes why a job ended.
func (w *worker) conclude(err error) {
	w.result.Ticks = w.player.takeTicks()
	w.result.Quit = errors.Is(err, errOver)
	if fault, ok := errors.AsType[*job.Fault](err); ok {
		w.result.Fault = fault
	} else if err != nil && !errors.Is(err, errRefused) && !errors.Is(err, errOver) && !errors.Is(err, errWon) {
		w.result.Error = err.Error()
	}
}

func (w *worker) work() error {
	if err := errors.Join(w.judge.use(w.job.Checks), w.arrive()); err != nil {
		return err
	}
	switch {
	case w.job.Survey:
		return w.survey()
	case w.job.Trial:
		return w.trial()
	case w.job.Roll != nil:
		return w.roll(w.job.Roll)
	case w.job.Script != "":
		return w.follow(w.job.Script)
	}
	for _, move := range w.job.Moves {
		if err := w.stride(move); err != nil {
			return err
		}
	}
	return nil
}

// arrive brings the game to the job's state.
func (w *worker) arrive() (err error) {
	if err := w.player.load(w.job.From); err != nil {
		return err
	}
	for _, move := range w.job.Lead {
		if err := w.player.play(move, nil); err != nil {
			return errRefused // it went well before, so the missing hash says that the game is not deterministic
		}
	}
	if w.job.Lead != nil {
		w.result.Checkpoint, err = w.player.save()
		if err != nil {
			return err
		}
	}
	w.result.Hash = w.player.world.Hash()
	w.seen, err = w.sensor.look()
	w.code.take()
	return err
}

// play plays a move with the job's checks.
func (w *worker) play(move route.Move) error {
	w.result.Unfinished = append(w.result.Unfinished, move)
	if w.job.Narrate {
		if err := w.results.Encode(&job.Result{Narrated: true, Unfinished: w.result.Route()}); err != nil {
			return err
		}
	}
	began := w.player.world.Tick()
	err := w.player.play(move, w.judge.eachTick())
	if fault, ok := errors.AsType[*job.Fault](err); ok { // the rest of the move is no part of it
		played := int(w.player.world.Tick() - began)
		if fault.Kind != job.Invariant {
			played++
		}
		w.result.Unfinished[len(w.result.Unfinished)-1].Ticks = min(max(played, 1), move.Ticks)
	}
	return err
}

// stride plays moves, and reports what they have led to.
func (w *worker) stride(moves ...route.Move) error {
	for _, move := range moves {
		if err := w.play(move); err != nil {
			return err
		}
	}
	return w.endStride(w.judge.afterMoves())
}

// endStride makes a stride of the moves since the last, unless they ended in anything but the goal.
func (w *worker) endStride(ended error) error {
	if ended != nil && !errors.Is(ended, errWon) {
		return ended
	}
	now, err := w.sensor.look()
	if err != nil {
		return err
	}
	if w.job.Checks.NaN && now.nanFact != "" {
		return factNaN(now.nanFact)
	}
	w.result.Strides = append(w.result.Strides, job.Stride{
		Moves: w.result.Unfinished, Hash: w.player.world.Hash(), Won: ended != nil, Ran: w.code.take(),
		Scene: now.Scene, Changes: now.since(w.seen),
	})
	w.result.Unfinished, w.seen = nil, now
	return ended
}

func (w *worker) survey() error {
	note := w.judge.goalNote()
	w.result.Survey = &job.Survey{
		Stride: job.Stride{
			Hash: w.result.Hash, Won: w.job.Checks.Goal != "" && note == "", Ran: w.booted,
			Scene: w.seen.Scene, Changes: w.seen.since(&sight{}),
		},
		Rate:      w.player.rate,
		Landmarks: w.sensor.identified(),
		Controls:  slices.Concat(w.controls.axes...),
		Events:    w.player.eventNames(),
		Blocks:    w.code.blocks,
		GoalNote:  note,

		Unanswerable: w.judge.unanswerable(),
	}
	return nil
}
