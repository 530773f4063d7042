package save_test

import "testing"

func TestEditedLoops(t *testing.T) {
	const loop = "[for item in [\"a\", \"b\", \"c\"]]\n    You hold {item}.\n[endfor]\n"
	s := script("Start.\n" + loop + "Done.\n")
	const rest = "You hold b. You hold c. Done."
	checkEdits(t, map[string]edit{
		"a loop is added above": {s, "..", s.replace("Start.\n", "[for item in [1]]\n    First {item}.\n[endfor]\nStart.\n"), "..", rest},
		"its list is changed":   {s, "..", s.replace(`"c"]`, `"c", "d"]`), "..", rest},
		"a line is added in it": {s, "..", s.replace("[endfor]", "    So.\n[endfor]"), "....", "You hold b. So. You hold c. So. Done."},
		"its only line is cut":  {s.replace("[endfor]", "    So.\n[endfor]"), "...", s.replace("You hold {item}", "So"), "..", "!save_moved So. So. Done."},
		"moved to a new script": {s, "..", script("Start.\n[call b]\nDone.\n").with("b.txt", loop), "..", "!save_moved " + rest},
	})
}

func TestEditedVariations(t *testing.T) {
	s := script("# top\nThe guard says {@vary}hello{@or}again{@or}enough{@/vary}.\nThe cook says {@vary}one{@or}two{@or}three{@/vary}.\n* More -> top\n")
	block := script("# top\n[vary]\nFirst time.\nSecond time.\nThird time.\n[endvary]\nHm.\n[vary]\nRain.\nSnow.\nHail.\n[endvary]\nWell?\n* More -> top\n")
	checkEdits(t, map[string]edit{
		"lines swapped": {
			s, ".1", script("# top\nThe cook says {@vary}one{@or}two{@or}three{@/vary}.\nThe guard says {@vary}hello{@or}again{@or}enough{@/vary}.\n* More -> top\n"),
			"1.", "!save_moved The guard says again. (More) The cook says two. The guard says enough. (More)",
		},
		"a wording is corrected":  {s, ".", s.replace("hello", "hullo"), "1", "The cook says one. (More) The guard says again."},
		"one is added above":      {s, ".", s.replace("# top\n", "# top\nThe maid says {@vary}a{@or}b{@/vary}.\n"), "1.", "The cook says one. (More) The maid says a. The guard says again."},
		"a block is added above":  {block, "...", block.replace("# top\n", "# top\n[vary]\nNew.\nNewer.\n[endvary]\n"), "1...", "Well? (More) New. Second time. Hm. Snow."},
		"the first block is cut":  {block, "...", block.replace("[vary]\nFirst time.\nSecond time.\nThird time.\n[endvary]\n", ""), "1.", "!save_moved Well? (More) Hm. Snow."},
		"the waiting one is cut":  {block, "", block.replace("First time.\n", ""), "", "!save_moved Hm."},
		"the block is made plain": {block, "", block.replace("[vary]\nFirst time.\nSecond time.\nThird time.\n[endvary]", "First time."), ".", "!save_moved First time. Hm."},
	})
}

func TestEditedBarksAndStorylets(t *testing.T) {
	barks := script("# top\n[pick]\n[once] Ann: Mind the step.\n[once] Ann: Mind the dog.\nAnn: Move along.\n[endpick]\nWell?\n* More -> top\n")
	const fox, owl = "# fox\n[storylet road] [once]\nA fox crosses.\nIt looks back.\n", "# owl\n[storylet road] [once]\nAn owl calls.\nIt flies off.\n"
	const road = "# top\n[pick road]\nWalk on?\n* Yes -> top\n"
	s := script(road + fox + owl)
	checkEdits(t, map[string]edit{
		"barks reordered":     {barks, ".", barks.replace("step", "dog", "dog", "step"), "1.1", "Well? (More) Mind the dog. Well? (More) Move along."},
		"a bark is added":     {barks, ".", barks.replace("[pick]\n", "[pick]\n[once] Ann: Mind the gap.\n"), "1.1", "Well? (More) Mind the gap. Well? (More) Mind the dog."},
		"storylet moved":      {s, "", script(road+owl).with("fox.txt", fox), "..1", "A fox crosses. It looks back. Walk on? (Yes) An owl calls."},
		"storylet renamed":    {s, "..", s.replace("# fox", "# vixen"), "1", "Walk on? (Yes) An owl calls."},
		"storylets reordered": {s, "", script(road + owl + fox), "..1", "A fox crosses. It looks back. Walk on? (Yes) An owl calls."},
		"its last line cut":   {s, ".", s.replace("It looks back.\n", ""), "", "!save_moved Walk on? (Yes)"},
		"its first line cut":  {s, "", s.replace("A fox crosses.\n", ""), ".1", "!save_moved It looks back. Walk on? (Yes) An owl calls."},
		"storylet removed":    {s, "", script(road + owl), "", "!save_moved !save_moved Walk on? (Yes)"},
		"the group renamed":   {s, "", s.replace("road", "way"), "..1", "A fox crosses. It looks back. Walk on? (Yes) An owl calls."},
	})
}

func TestEditedGatheredAndSpokenOptions(t *testing.T) {
	const gossip = "# gossip\nPsst.\n* [once] Ask about the miller -> script#inn\n* [once] Ask about the widow -> script#inn\n"
	s := script("# inn\nWhat now?\n* [options gossip]\n* Leave -> END\n" + gossip)
	said := script("# top\nWell?\n* [once] [say] Ann: I am tired.\n    Rest, then. -> top\n* [once] [say] Ann: I am cold.\n    Sit closer. -> top\n* [fallback] -> END\n")
	joined := script("The door [join]\nopens slowly.\n[join] Nobody is there.\nEnd.\n")
	checkEdits(t, map[string]edit{
		"gathered, moved and reworded": {
			s, "1", script("# inn\nWhat now?\n* [options b#gossip]\n* Leave -> END\n").with("b.txt", gossip).replace("Ask about", "Enquire after"), "", "What now? (Enquire after the widow/Leave)",
		},
		"spoken, corrected": {said, "1", said.replace("am tired", "am so tired"), "..", "I am so tired. Rest, then. Well? (I am cold.)"},
		"spoken, reordered": {
			said, "1", script("# top\nWell?\n* [once] [say] Ann: I am cold.\n    Sit closer. -> top\n* [once] [say] Ann: I am tired.\n    Rest, then. -> top\n"), "..", "I am tired. Rest, then. Well? (I am cold.)",
		},
		"no longer spoken": {said, "1", said.replace("[say] Ann: I am tired", "I am tired"), ".", "!save_moved Rest, then. Well? (I am cold.)"},
		"joined, made one": {joined, "", joined.replace(" [join]\nopens", " opens"), ".", "The door opens slowly.  Nobody is there."},
	})
}
