package ir

// Instr is one instruction. What A, B, C and K hold depends on the opcode: see [Op.Uses].
type Instr struct {
	Op      Op
	Cost    uint8  // steps of the budget, spent before it runs
	X       uint16 // a kind, an operator or a flag
	A, B, C int32
	K       uint64
	// Inverse is 2⁶⁴/K, for dividing by a small K with one multiplication. It also makes an
	// instruction 32 bytes, which the compiler indexes with a shift.
	Inverse uint64
}

// Op is an opcode. Below, n[i] is an unboxed slot of the frame, v[i] a tagged
// one, and s[i] a slot shared by the whole game.
type Op uint8

// Opcodes that the machine runs by itself.
const (
	Nop           Op = iota
	Jump             // goes on at C; X says why
	JumpIf           // if n[A] is true, goes on at C
	JumpUnless       // if n[A] is false, goes on at C
	JumpLess         // if n[A] < n[B] is X, goes on at C
	JumpLessK        // if n[A] < K is X, goes on at C
	JumpGreaterK     // if n[A] > K is X, goes on at C
	JumpEqualK       // if the number n[A] == K is X, goes on at C
	JumpIntEqualK    // if n[A] == K is X, goes on at C
	Goto             // goes on at the place in n[A], if it holds one; X says which places those can be
	Push             // remembers C as the place to go on at when a chain ends
	Pop              // goes on at the place last pushed
	Once             // runs the subroutine at C unless n[A] says it ran in activation n[B]; if it is running, goes on at K
	Done             // ends that subroutine

	Const   // n[A] = K
	Place   // n[A] = the place C
	Move    // n[A] = n[B]
	Add     // n[A] = n[B] + n[C], and so on
	Sub     //
	Mul     //
	Div     // 0 if n[C] is 0
	Mod     // 0 if n[C] is 0
	Min     //
	Max     //
	AddK    // n[A] = n[B] + K, and so on
	MulK    //
	MinK    //
	MaxK    //
	MulAdd  // n[A] = n[B]*n[C] + n[K], rounded twice
	MulKAdd // n[A] = n[B]*K + n[C], rounded twice
	Abs     //
	Less    // n[A] = n[B] < n[C], and so on
	LessEq  //
	Equal   //
	LessK   //
	GreaterK
	EqualK
	IntAdd // as above, for integers
	IntSub
	IntMul
	IntDiv
	IntMod
	IntAddK
	IntMulK
	IntMulKAdd // n[A] = n[B]*K + n[C]
	IntDivK    // K is from 2 to 2³¹
	IntModK    // likewise
	IntLess
	IntLessEq
	IntEqual
	IntEqualK
	IntLessK
	IntGreaterK
	And      // n[A] = n[B] && n[C], and so on
	Or       //
	Not      //
	Truth    // n[A] = whether the number n[B] is truthy
	IntToNum // n[A] = the integer n[B] as a number
	NumToInt // n[A] = the number n[B], rounded

	Load    // v[A] = constant B
	Copy    // v[A] = v[B]
	Keep    // v[A] = v[B], as a variable stores it
	Box     // v[A] = n[B], which has kind X
	Unbox   // n[A] = v[B], converted to kind X
	Cast    // v[A] = v[B], converted to kind X
	Say     // v[A] = phrase B in the game's language
	Len     // n[A] = the length of v[B]
	Item    // n[A] = element n[C] of v[B], or 0
	ItemV   // v[A] = element n[C] of v[B], or the zero of kind X
	AppendN // v[A] = the list v[B] with n[C] added, which has kind X
	Apply   // v[A] = function X of v[B], v[C] and v[K]
	Dyn     // v[A] = operator X of v[B] and v[C]; on a fault, yields, to go on at K

	Shared     // v[A] = s[B]
	SharedN    // n[A] = s[B]
	Own        // v[A] = s[B], about to be changed in place
	Store      // s[A] = v[B], converted; if it does not fit, yields. With X, v[B] came from Own
	StoreN     // s[A] = n[B], which has kind X
	Count      // adds one to visit count A
	Counted    // v[A] = visit count B
	Turn       // adds one to each count of turns that has begun
	TurnsSince // v[A] = the turns since the target named by v[B] was entered, or -1
	Mutate     // notes that the map v[A] is about to change
	LoopOpen   // makes the loop whose LoopNext is at C the innermost in n[A]
	LoopNext   // n[A]++; if that is an index of v[B], goes on at C; else closes the loop, whose outer one is in n[A+1], in n[K]
	Roll       // n[A] = a random integer from n[B] to n[C]
	RollFloat  // n[A] = a random number from n[B] up to n[C]
	RollIndex  // n[A] = a random index of the list of weights v[B]

	Key     // n[A] = whether key B has the state X
	Axis    // n[A] = key C down, less key B down
	GetCell // n[A] = column B of this entity; yields if the field is not in the column
	SetCell // column B of this entity = n[A]; yields likewise

	Frame  // yields if n[A] holds no frame of graph B yet, or too many calls are open
	Arg    // n[B] of the frame in n[A] = n[C]
	ArgV   // the same for a tagged slot
	Enter  // runs the graph B from C in the frame in n[A]
	Result // n[A] = n[C] of the frame in n[B]
	ResultV
	Leave // returns from Enter; yields if there is none
)

// Opcodes at which the machine yields to the engine.
const (
	OutOfSteps Op = iota + Leave + 1 // never in code: what the machine answers when the budget is spent
	Trace                            // node A is about to run, or if B is not 0 its arrow at that offset; only in a program lowered for debugging
	Changed                          // local A was written; only in [Program.Watched]
	Raise                            // reports problem A; an error stops the story
	Self                             // n[A] = this entity
	Named                            // n[A] = the living entity whose name is constant B, or 0
	FieldOf                          // n[A] = the field that column B stands for, of the entity n[C]; 0 is this one
	Verb                             // runs verb call A
	Spawn                            // n[A] = a new prefab K, with x, y and parent in n[B], n[B+1] and n[B+2]
	Delay                            // starts the timer of node B, flagged in n[A], for n[C] seconds
	Show                             // shows line A
	Type                             // waits until typing reaches batch tag A
	Await                            // waits for the player at line A; a pick goes on at its option
	Command                          // presents command A
	Sleep                            // waits v[A] seconds; X is the phase
	Call                             // makes script call A
	Transfer                         // replaces the running script with the target of script call A
	Return                           // returns from the running script or label
	Exit                             // returns through the exit named by constant A, if the caller has it
	End                              // ends the story; X is AtDeadEnd if no script said so
	Visits                           // v[A] = the visits of the target named by v[B]
	Field                            // v[A] = field access K of the record named by v[B]
	SetField                         // field access K of the record named by v[B] = v[A]
	Barrier                          // nothing before this can be rolled back
	Skip                             // goes on at C, once: only a story's own copy of the code has it, after a load
	JoinNext                         // the next line shown continues the last unless X is 0; see JoinSpaced
	CloseLine                        // the story is about to jump out of the line on show, which ends that line's life
	opCount
)

// What the X of a Jump says.
const (
	ToNamed     = 1 + iota // the writer named the target
	PastMistake            // it leaves an expression that cannot be worked out; once that is mended, the code goes on instead
)

// What the X of a Goto says.
const (
	ToLead     = iota // one of its [Program.Leads]
	ToOption          // the way on of the option that was picked at this node
	ToLoop            // back to a loop that is open, whose place a LoopOpen has put in the slot
	ToLastLine        // back to the line shown last, whose place a Place has put in the slot
)

// MayBeWord is the X of a Shared whose name is all that stands after an = or a comparison, where its writer may have meant text.
const MayBeWord = 1

// AtDeadEnd is the X of an End that a story only reaches for want of a way on.
const AtDeadEnd = 1

// EmptyIsFalse makes an empty list or map false. It goes in the X of an Unbox to a boolean.
const EmptyIsFalse = 1 << 8

// OfFunction is the X of a Call or Return that enters or leaves a [Function]. The machine runs those by itself.
const OfFunction = 1

// The states of a key, as bits.
const (
	KeyDown = 1 << iota
	KeyPressed
)
