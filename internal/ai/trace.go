package ai

import "github.com/weft/weft/internal/verb"

// Trace is told what a machine or a tree does, for a debugger. It may block. A nil one is not called.
type Trace func(Visit)

// Visit is something that happens at a state, or at a node of a tree.
type Visit struct {
	Moment Moment
	Node   string      // the state's name, or the node's id or place
	From   string      // the node's parent, or the state that a transition leaves
	Status verb.Status // of a node that is left
}

// Moment says which part of a visit it is.
type Moment uint8

// The moments.
const (
	Entering Moment = iota // the node, or the state's onEnter, is about to run
	Left                   // the node has run
	Chosen                 // a transition to the state has been taken
)
