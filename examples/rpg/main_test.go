package main

func Example() {
	main()
	// Output:
	// [gold 12 of 10, ore 0, armed false, talks 0, the smith is hammering]
	// [gold 12 of 10, ore 0, armed false, talks 1, the smith is hammering]
	// Saved.
	// Loaded "The street" at 1.1s: ...GH???S?T
	// [gold 12 of 10, ore 0, armed false, talks 1, the smith is listening]
	// Smith: Good day, Robin.
	// (a bubble at 60) Move along.
	// [gold 12 of 10, ore 2, armed false, talks 1, the smith is listening]
	// Smith: Hold these. That makes 2 lumps of ore.
	// [gold 12 of 10, ore 0, armed false, talks 1, the smith is listening]
	// Smith: Good day, Robin.
	// [gold 12 of 10, ore 2, armed false, talks 1, the smith is listening]
	// Smith: Hold these. That makes 2 lumps of ore.
	// (a bubble at 60) Move along.
	// Smith: A sword is 10 gold.
	// 1. Buy one   2. Forge one myself
	// [gold 0 of 10, ore 2, armed false, talks 1, the smith is listening]
	// 1. Buy one (disabled)   2. Forge one myself
	// (a bubble at 200) Thank you kindly!
	// You cannot do that.
	// Sparks fly.
	// [gold 0 of 10, ore 0, armed true, talks 1, the smith is listening]
	// | Good day, Robin.
	// | Hold these. That makes 2 lumps of ore.
	// | A sword is 10 gold.
	// | Forge one myself
	// | A crooked blade. Keep it.
}
