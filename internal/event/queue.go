package event

import "slices"

// Queue holds the events that the host has not pulled. Its zero value is empty.
type Queue struct {
	events []Event
	head   int // the first that has not been pulled
}

// Push adds a blank event for the caller to fill in.
func (q *Queue) Push() *Event {
	n := len(q.events)
	if n < cap(q.events) {
		q.events = q.events[:n+1]
		e := &q.events[n]
		*e = Event{}
		return e
	}
	q.events = append(q.events, Event{})
	return &q.events[n]
}

// Pull takes the oldest event of a queue that is not empty.
func (q *Queue) Pull() *Event {
	q.head++
	return &q.events[q.head-1]
}

// Len returns how many events wait to be pulled.
func (q *Queue) Len() int { return len(q.events) - q.head }

// Pending returns those events. The slice is the queue's.
func (q *Queue) Pending() []Event { return q.events[q.head:] }

// Drop removes those of them that are unwanted.
func (q *Queue) Drop(unwanted func(*Event) bool) {
	kept := q.head
	for i := q.head; i < len(q.events); i++ {
		if !unwanted(&q.events[i]) {
			q.events[kept] = q.events[i]
			kept++
		}
	}
	q.events = slices.Delete(q.events, kept, len(q.events))
}

// Clear removes every event, and lets the storage of those that were pulled be used again.
func (q *Queue) Clear() { q.events, q.head = q.events[:0], 0 }

// Cap returns how many events the queue has room for.
func (q *Queue) Cap() int { return cap(q.events) }

// Truncate removes all but the first n that wait to be pulled.
func (q *Queue) Truncate(n int) { q.events = q.events[:q.head+n] }

// Clone returns a queue with copies of the events that wait to be pulled.
func (q *Queue) Clone() Queue {
	var c Queue
	for i := q.head; i < len(q.events); i++ {
		c.events = append(c.events, *q.events[i].Clone())
	}
	return c
}
