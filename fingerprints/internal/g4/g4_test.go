package g4_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/fingerprints/internal/g4"
)

func TestCanonicalKeepsLiterals(t *testing.T) {
	assert.Equal(t, `A : '//' '\' /*' [ \]/*] ;`, g4.Canonical("A/* x */:'//'  '\\' /*'\n[ \\]/*]; // y"))
}

func TestCoverSeesEveryTurnOfALoop(t *testing.T) {
	rules, err := g4.Rules("grammar G; options { a = b; }\nr : (A | ';' | c)+ D?\n| '|' ; A : 'a' ;")
	require.NoError(t, err)
	require.Len(t, rules, 1)
	assert.False(t, rules[0].Cover([]string{"D"}))
	assert.True(t, rules[0].Cover([]string{"A", "';'"}))
	var missing []g4.Alternative
	for _, alternative := range rules[0].Alternatives {
		if !alternative.Covered {
			missing = append(missing, *alternative)
		}
	}
	assert.Equal(t, []g4.Alternative{{Rule: "r", Text: "c", Line: 2}, {Rule: "r", Text: "D", Line: 2}, {Rule: "r", Text: "'|'", Line: 3}}, missing)
}

func TestUnmeasurableRulesAreRefused(t *testing.T) {
	for _, grammar := range []string{"r : ~A ;", "r : x=A ;", "r : (A ;", "r : A"} {
		_, err := g4.Rules(grammar)
		assert.Error(t, err, grammar)
	}
}
