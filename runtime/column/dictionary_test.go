package column

import (
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/schema"
)

func TestADictionaryKnowsWhetherEveryTermIsUTF8(t *testing.T) {
	// "a\xc3" and "\xa9" are valid only side by side.
	all := []string{"", "a", "a\xc3", "\xa9", "é", "世", "\xed\xa0\x80"}
	require.True(t, slices.IsSorted(all))
	for subset := range 1 << len(all) {
		var terms []string
		valid := true
		for i, term := range all {
			if subset>>i&1 == 1 {
				terms, valid = append(terms, term), valid && utf8.ValidString(term)
			}
		}
		assert.Equal(t, valid, NewDictionary(terms).KnownUTF8(), "%+q", terms)
	}
}

func TestCheckingAColumnLooksAtItsTermsAgain(t *testing.T) {
	stale := *NewDictionary([]string{"é"})
	stale.Text = "\xff\xff"
	unknown := Dictionary{Text: "é", Offsets: []uint32{0, 2}, Shared: []uint8{0}}
	for dict, valid := range map[*Dictionary]bool{&stale: false, &unknown: true} {
		checked, err := (&Column{Dict: dict}).Checked(schema.Column{Name: "s", Role: schema.Tag, Type: schema.String}, 1)
		require.NoError(t, err)
		assert.Equal(t, valid, checked.Dict.KnownUTF8())
		assert.Equal(t, !valid, dict.KnownUTF8(), "the caller's dictionary is left as it was")
	}
}
