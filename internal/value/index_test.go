package value

import (
	"strconv"
	"testing"
)

func TestALargeMapTellsTextsFromNumbers(t *testing.T) {
	for name, kinds := range map[string][2]func(int) Value{
		"texts first":   {textKey, numberKey},
		"numbers first": {numberKey, textKey},
	} {
		m := New(Map, 0)
		for which, keyAt := range kinds {
			for i := 1; i <= 2*indexFrom; i++ {
				m = Put(m, keyAt(i), OfInt(int64(100*which+i)))
			}
		}
		copied := Copy(m)
		m = Remove(Remove(m, kinds[0](7)), kinds[1](9))
		for which, keyAt := range kinds {
			for i := 1; i <= 2*indexFrom; i++ {
				want, removed := int64(100*which+i), which == 0 && i == 7 || which == 1 && i == 9
				if got, found := m.Get(keyAt(i)); found == removed || found && got.Int() != want {
					t.Errorf("%s: the key %v gives %v, %t", name, keyAt(i), got, found)
				}
				if got, _ := copied.Get(keyAt(i)); got.Int() != want {
					t.Errorf("%s: in the copy, the key %v gives %v", name, keyAt(i), got)
				}
			}
		}
	}
}

func textKey(i int) Value   { return OfString(strconv.Itoa(i)) }
func numberKey(i int) Value { return OfInt(int64(i)) }
