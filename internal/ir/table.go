package ir

import (
	"fmt"
	"strings"
)

// row is all that the rest of Weft may assume of an opcode. A new opcode needs a row and a case in the
// machine or the engine; analysis follows from the row, and its tests hold the row against the machine.
type row struct {
	name    string
	roles   string // of A, B, C and K, a [Use] each
	effects Effects
}

var table = [opCount]row{
	Nop:           {"nop", "....", 0},
	Jump:          {"jump", "..j.", Stops},
	JumpIf:        {"jumpif", "n.j.", 0},
	JumpUnless:    {"jumpunless", "n.j.", 0},
	JumpLess:      {"jumpless", "nnj.", 0},
	JumpLessK:     {"jumpless", "n.jf", 0},
	JumpGreaterK:  {"jumpgreater", "n.jf", 0},
	JumpEqualK:    {"jumpequal", "n.jf", 0},
	JumpIntEqualK: {"jumpequal", "n.j#", 0},
	Goto:          {"goto", "n...", Steers},
	Push:          {"push", "..j.", Unlisted},
	Pop:           {"pop", "....", Stops | Unlisted},
	Once:          {"once", "unjj", Unlisted},
	Done:          {"done", "Nn..", Stops | Unlisted},
	Const:         {"const", "N..x", 0},
	Place:         {"place", "N.p.", 0},
	Move:          {"move", "Nn..", 0},
	Add:           {"add", "Nnn.", 0},
	Sub:           {"sub", "Nnn.", 0},
	Mul:           {"mul", "Nnn.", 0},
	Div:           {"div", "Nnn.", 0},
	Mod:           {"mod", "Nnn.", 0},
	Min:           {"min", "Nnn.", 0},
	Max:           {"max", "Nnn.", 0},
	AddK:          {"add", "Nn.f", 0},
	MulK:          {"mul", "Nn.f", 0},
	MinK:          {"min", "Nn.f", 0},
	MaxK:          {"max", "Nn.f", 0},
	MulAdd:        {"muladd", "Nnnn", 0},
	MulKAdd:       {"muladd", "Nnnf", 0},
	Abs:           {"abs", "Nn..", 0},
	Less:          {"less", "Nnn.", 0},
	LessEq:        {"lesseq", "Nnn.", 0},
	Equal:         {"equal", "Nnn.", 0},
	LessK:         {"less", "Nn.f", 0},
	GreaterK:      {"greater", "Nn.f", 0},
	EqualK:        {"equal", "Nn.f", 0},
	IntAdd:        {"iadd", "Nnn.", 0},
	IntSub:        {"isub", "Nnn.", 0},
	IntMul:        {"imul", "Nnn.", 0},
	IntDiv:        {"idiv", "Nnn.", 0},
	IntMod:        {"imod", "Nnn.", 0},
	IntAddK:       {"iadd", "Nn.#", 0},
	IntMulK:       {"imul", "Nn.#", 0},
	IntMulKAdd:    {"imuladd", "Nnn#", 0},
	IntDivK:       {"idiv", "Nn.#", 0},
	IntModK:       {"imod", "Nn.#", 0},
	IntLess:       {"iless", "Nnn.", 0},
	IntLessEq:     {"ilesseq", "Nnn.", 0},
	IntEqual:      {"iequal", "Nnn.", 0},
	IntEqualK:     {"iequal", "Nn.#", 0},
	IntLessK:      {"iless", "Nn.#", 0},
	IntGreaterK:   {"igreater", "Nn.#", 0},
	And:           {"and", "Nnn.", 0},
	Or:            {"or", "Nnn.", 0},
	Not:           {"not", "Nn..", 0},
	Truth:         {"truth", "Nn..", 0},
	IntToNum:      {"tonumber", "Nn..", 0},
	NumToInt:      {"tointeger", "Nn..", 0},
	Load:          {"load", "Vk..", 0},
	Copy:          {"copy", "Vv..", 0},
	Keep:          {"keep", "Vv..", 0},
	Box:           {"box", "Vn..", 0},
	Unbox:         {"unbox", "Nv..", 0},
	Cast:          {"cast", "Vv..", 0},
	Say:           {"say", "Vt..", 0},
	Len:           {"len", "Nv..", 0},
	Item:          {"item", "Nvn.", 0},
	ItemV:         {"item", "Vvn.", 0},
	AppendN:       {"append", "Vvn.", 0},
	Apply:         {"apply", "Vvvv", 0},
	Dyn:           {"dyn", "Wvvj", 0},
	Shared:        {"shared", "Vs..", 0},
	SharedN:       {"shared", "Ns..", 0},
	Own:           {"own", "Vs..", 0},
	Store:         {"store", "Tv..", 0},
	StoreN:        {"store", "Sn..", 0},
	Count:         {"count", "C...", 0},
	Counted:       {"counted", "Vc..", 0},
	Turn:          {"turn", "....", UpdatesTurns},
	TurnsSince:    {"turnssince", "Vv..", Steers | ReadsTurns},
	Mutate:        {"mutate", "v...", Steers | Unlisted},
	LoopOpen:      {"loopopen", "u.p.", Steers | Unlisted},
	LoopNext:      {"loopnext", "lvjw", 0},
	Roll:          {"roll", "Nnn.", Draws},
	RollFloat:     {"rollfloat", "Nnn.", Draws},
	RollIndex:     {"rollindex", "Nv..", Draws},
	Key:           {"key", "N#..", ReadsWorld},
	Axis:          {"axis", "N##.", ReadsWorld},
	GetCell:       {"getcell", "N#..", ReadsWorld},
	SetCell:       {"setcell", "n#..", Steers | WritesWorld},
	Frame:         {"frame", "u#..", Unlisted},
	Arg:           {"arg", "n#n.", Unlisted},
	ArgV:          {"arg", "n#v.", Unlisted},
	Enter:         {"enter", "n#p.", Unlisted},
	Result:        {"result", "Nn#.", Unlisted},
	ResultV:       {"result", "Vn#.", Unlisted},
	Leave:         {"leave", "....", Stops | Unlisted},
	OutOfSteps:    {"outofsteps", "....", Stops},
	Trace:         {"trace", "#...", 0},
	Changed:       {"changed", "#...", 0},
	Raise:         {"raise", "#...", 0},
	Self:          {"self", "N...", ReadsWorld},
	Named:         {"named", "Nk..", ReadsWorld},
	FieldOf:       {"fieldof", "N#n.", ReadsWorld},
	Verb:          {"verb", "B...", 0},
	Spawn:         {"spawn", "N3.#", ReadsWorld | WritesWorld},
	Delay:         {"delay", "u#n.", 0},
	Show:          {"show", "L...", 0},
	Type:          {"type", "#...", Waits},
	Await:         {"await", "O...", Steers | Waits},
	Command:       {"command", "M...", 0},
	Sleep:         {"sleep", "v...", Steers | Waits},
	Call:          {"call", "R...", Steers},
	Transfer:      {"transfer", "R...", Stops | Steers},
	Return:        {"return", "....", Stops | Steers | Returns},
	Exit:          {"exit", "k...", Steers | Returns},
	End:           {"end", "....", Stops},
	Visits:        {"visits", "Vv..", Steers | ReadsAnyVisits},
	Field:         {"field", "Vv.#", ReadsAnyField},
	SetField:      {"setfield", "vv.#", Steers | WritesAnyField},
	Skip:          {"skip", "..j.", Stops},
	JoinNext:      {"joinnext", "....", 0},
	Barrier:       {"barrier", "....", 0},
	CloseLine:     {"closeline", "....", 0},
}

// Use says what an instruction does with one of its operands.
type Use byte

// The uses. A lower-case letter for a slot reads it, and its capital always overwrites it.
const (
	Unused Use = '.'

	// An unboxed slot of the frame.
	ReadsN      Use = 'n'
	WritesN     Use = 'N'
	MayWriteN   Use = 'w'
	UpdatesN    Use = 'u' // reads the slot, and may write it
	UpdatesLoop Use = 'l' // updates the slot, and reads the one after it
	ReadsThree  Use = '3' // reads three slots in a row

	// A tagged slot of the frame.
	ReadsV    Use = 'v'
	WritesV   Use = 'V'
	MayWriteV Use = 'W' // a fault leaves it as it was
	UpdatesV  Use = 'U'

	// A shared slot.
	ReadsS    Use = 's'
	WritesS   Use = 'S'
	MayWriteS Use = 'T' // a value that does not fit leaves it as it was
	UpdatesS  Use = 'z'

	// A visit count.
	ReadsCount   Use = 'c'
	UpdatesCount Use = 'C'

	JumpsTo    Use = 'j' // a place where the code may go on
	NamesPlace Use = 'p' // a place that is only noted

	// The operand itself.
	AnInteger Use = '#'
	ANumber   Use = 'f'
	SomeBits  Use = 'x'

	// An index into a table of the program. The entry says what more is read and written, and where the code may go on.
	AConstant Use = 'k'
	APhrase   Use = 't'
	ALine     Use = 'L'
	AMenu     Use = 'O'
	ACommand  Use = 'M'
	ACall     Use = 'R'
	AVerbCall Use = 'B'
)

// Effects is what an instruction does beyond the uses of its operands.
type Effects uint16

// The effects.
const (
	Stops          Effects = 1 << iota // the next instruction never follows it
	Steers                             // what it reads matters even if nothing reads what it writes, as for any that can jump
	Waits                              // time can pass
	Returns                            // it may hand results to a caller
	Draws                              // a random number
	ReadsWorld                         // entities or input
	WritesWorld                        //
	ReadsAnyVisits                     // a visit count that is chosen at run time
	ReadsTurns                         // one of Program.Turns, chosen at run time
	UpdatesTurns                       // each of them
	ReadsAnyField                      // a field of a record that is chosen at run time
	WritesAnyField                     //
	Unlisted                           // it reads or changes what no operand names: the machine's stacks, another frame, open loops, a map in place
)

// Has reports whether any of the effects in some is among e.
func (e Effects) Has(some Effects) bool { return e&some != 0 }

// Ops is the number of opcodes.
const Ops = int(opCount)

func (op Op) String() string { return table[op].name }

// Uses returns what an opcode does with A, B, C and K.
func (op Op) Uses() [4]Use {
	roles := table[op].roles
	return [4]Use{Use(roles[0]), Use(roles[1]), Use(roles[2]), Use(roles[3])}
}

// Effects returns those that every instruction with this opcode has.
func (op Op) Effects() Effects { return table[op].effects }

// Operands returns A, B, C and K in the order of [Op.Uses].
func (in *Instr) Operands() [4]int64 {
	return [4]int64{int64(in.A), int64(in.B), int64(in.C), int64(in.K)}
}

// banks gives the letter that disassembly puts before the operands that are slots.
var banks = [128]string{
	ReadsN: "n", WritesN: "n", MayWriteN: "n", UpdatesN: "n", UpdatesLoop: "n", ReadsThree: "n",
	ReadsV: "v", WritesV: "v", MayWriteV: "v", UpdatesV: "v",
	ReadsS: "s", WritesS: "s", MayWriteS: "s", UpdatesS: "s",
	JumpsTo: "@", NamesPlace: "@",
}

func (in Instr) String() string {
	words := []string{in.Op.String()}
	for i, operand := range in.Operands() {
		switch use := in.Op.Uses()[i]; use {
		case Unused:
		case ANumber:
			words = append(words, fmt.Sprint(in.Float()))
		case SomeBits:
			words = append(words, fmt.Sprintf("%#x", in.K))
		default:
			words = append(words, fmt.Sprint(banks[use], operand))
		}
	}
	return strings.Join(words, " ")
}

// Way says how control gets from one address to another.
type Way uint8

// The ways.
const (
	ByStep     Way = iota // within a frame
	ByPick                // of an option
	ByCall                // of a label, script or graph; the caller goes on by a step
	ByTransfer            // to another script
	ByTimeout             // from where a timer is started to where it leads
)

// Lead is a place that an instruction can lead to, though none of its operands names it.
type Lead struct {
	Way    Way
	PC     int32  // for a place in the instruction's own unit
	Target Target // if PC is 0
}
