package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"
)

// The shares of the limits that the exhaustive part of a search may use. The rest of the time
// is for steering, and the rest of the memory for the garbage collector and the search for traps.
const (
	timeShare   = 0.75
	memoryShare = 0.6
)

const mostSingly = 2_000_000

// budget watches the limits.
type budget struct {
	Options
	began    time.Time
	baseline int64
	checked  time.Time
	spent    float64
}

func newBudget(o Options) *budget {
	return &budget{Options: o, began: time.Now(), baseline: heapBytes("/memory/classes/heap/objects:bytes")}
}

func heapBytes(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// exhaustive returns a context that ends when the time for trying everything is over.
func (b *budget) exhaustive(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithDeadline(ctx, b.began.Add(time.Duration(timeShare*float64(b.MaxTime))))
}

// due reports whether it is time to look at the memory and tell of progress again.
func (b *budget) due() bool {
	const interval = 20 * time.Millisecond
	if time.Since(b.checked) < interval {
		return false
	}
	b.checked = time.Now()
	return true
}

// full reports whether the search holds as much memory as it may.
func (b *budget) full() bool {
	share := func(metric string) float64 { return float64(heapBytes(metric)-b.baseline) / float64(b.MaxMemory) }
	if share("/memory/classes/heap/objects:bytes") > 1 {
		runtime.GC()
	}
	b.spent = share("/gc/heap/live:bytes") / memoryShare
	return b.spent > 1
}

func (b *budget) tell(p Progress) {
	if b.Progress != nil {
		p.Spent = min(1, max(b.spent, float64(time.Since(b.began))/float64(b.MaxTime)))
		if b.MaxStates > 0 {
			p.Spent = max(p.Spent, min(1, p.States/float64(b.MaxStates)))
		}
		b.Progress(p)
	}
}

// mostSingly returns how many states may be taken one at a time.
func (b *budget) mostSingly() int { return cmp.Or(b.MaxStates, mostSingly) }

func (b *budget) tooManyStates() string {
	if b.MaxStates == 0 {
		return fmt.Sprintf("the search stopped at %d states, the most that it takes one at a time (--max-states)", mostSingly)
	}
	return fmt.Sprintf("the search stopped at its limit of %d states (--max-states)", b.MaxStates)
}

func (b *budget) tooMuchMemory() string {
	return fmt.Sprintf("the search stopped at its limit of %d MB (--max-memory)", b.MaxMemory>>20)
}

func (b *budget) ended(ctx context.Context) string {
	if errors.Is(ctx.Err(), context.Canceled) {
		return "the search was interrupted"
	}
	return fmt.Sprintf("the search stopped at its limit of %v (--max-time)", b.MaxTime)
}
