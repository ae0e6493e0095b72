package scalar

import (
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
)

var edgeInts = []int64{0, 1, -1, 2, -2, 7, 1 << 31, -1 << 31, 1 << 32, 3037000499, 3037000500, -3037000500, 1<<53 + 1, math.MaxInt64, math.MaxInt64 - 1, math.MinInt64, math.MinInt64 + 1}

func TestIntArithmeticMatchesBigInts(t *testing.T) {
	operations := map[string]struct {
		checked func(a, b int64) (int64, bool)
		exact   func(z, a, b *big.Int) *big.Int
	}{"+": {Add, (*big.Int).Add}, "-": {Sub, (*big.Int).Sub}, "*": {Mul, (*big.Int).Mul}, "/": {Div, (*big.Int).Quo}, "%": {Rem, (*big.Int).Rem}}
	for name, op := range operations {
		for _, a := range edgeInts {
			for _, b := range edgeInts {
				got, ok := op.checked(a, b)
				if b == 0 && (name == "/" || name == "%") {
					require.False(t, ok)
					continue
				}
				want := op.exact(new(big.Int), big.NewInt(a), big.NewInt(b))
				require.Equal(t, want.IsInt64(), ok, "%d %s %d", a, name, b)
				require.True(t, !ok || got == want.Int64(), "%d %s %d", a, name, b)
			}
		}
	}
}

func TestIntsCompareWithFloatsByExactValue(t *testing.T) {
	for _, i := range edgeInts {
		assert.Equal(t, -1, CompareIntFloat(i, math.NaN()))
		for _, near := range edgeInts {
			for _, f := range []float64{float64(near), float64(near) + 0.5, math.Nextafter(float64(near), math.Inf(-1)), math.Inf(1), math.Inf(-1)} {
				require.Equal(t, new(big.Float).SetInt64(i).Cmp(big.NewFloat(f)), CompareIntFloat(i, f), "%d and %v", i, f)
			}
		}
	}
}

func TestOnlyFiniteOperandsOverflow(t *testing.T) {
	succeeds := func(_ float64, ok bool) bool { return ok }
	assert.False(t, succeeds(AddFloat(math.MaxFloat64, math.MaxFloat64)))
	assert.False(t, succeeds(MulFloat(1e200, -1e200)))
	assert.False(t, succeeds(DivFloat(1e200, 1e-200)))
	assert.False(t, succeeds(DivFloat(math.Inf(1), 0)))
	assert.True(t, succeeds(SubFloat(math.Inf(1), math.Inf(1))))
	assert.True(t, succeeds(MulFloat(math.NaN(), 2)))
}

func TestRoundMatchesDecimalArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		text := strconv.FormatInt(r.Int64N(2_000_000)-1_000_000, 10) + "5e" + strconv.Itoa(r.IntN(16)-10)
		digits := int64(r.IntN(14) - 4)
		exact, _ := new(big.Rat).SetString(text)
		scale, _ := new(big.Rat).SetString("1e" + strconv.FormatInt(digits, 10))
		// FloatString rounds half away from zero.
		whole, _ := new(big.Rat).SetString(new(big.Rat).Mul(exact, scale).FloatString(0))
		want, _ := whole.Quo(whole, scale).Float64()
		f, _ := exact.Float64()
		got, ok := RoundFloat(f, digits)
		require.True(t, ok && got == want, "ROUND(%s, %d) = %v, want %v", text, digits, got, want)
		if exact.IsInt() {
			rounded, ok := RoundInt(exact.Num().Int64(), digits)
			require.True(t, ok && float64(rounded) == want, "ROUND(%s, %d) = %v, want %v", text, digits, rounded, want)
		}
	}
	_, ok := RoundInt(math.MaxInt64, -1)
	assert.False(t, ok)
	_, ok = RoundFloat(math.MaxFloat64, -308)
	assert.False(t, ok)
}

func TestRoundNearATieIsThatOfTheDecimal(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	for range 2000 {
		digits := 1 + r.Int64N(22)
		f := (float64(r.Int64N(1<<r.IntN(42))) + 0.5) / math.Pow10(int(digits))
		for apart := range 41 {
			near := math.Copysign(math.Float64frombits(math.Float64bits(f)+uint64(apart)-20), float64(apart%2)-0.5)
			want, _ := roundDecimal(near, digits)
			got, _ := RoundFloat(near, digits)
			require.Equal(t, math.Float64bits(want), math.Float64bits(got), "ROUND(%v, %d)", near, digits)
		}
	}
}

func TestFloatsPrintAsJSONDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for range 5000 {
		f := r.NormFloat64() * math.Pow10(r.IntN(70)-35)
		want, err := json.Marshal(f)
		require.NoError(t, err)
		require.Equal(t, string(want), string(AppendFloat(nil, f)))
	}
}

func TestSubstringCountsScalars(t *testing.T) {
	runes := []rune("aé€𝄞z")
	for from := int64(-3); from < 8; from++ {
		for count := range int64(9) {
			clamp := func(position int64) int64 { return min(max(position-1, 0), int64(len(runes))) }
			got, ok := Substring(string(runes), from, count)
			require.True(t, ok)
			require.Equal(t, string(runes[clamp(from):clamp(from+count)]), got)
		}
	}
	got, _ := Substring("abc", 2, math.MaxInt64)
	assert.Equal(t, "bc", got)
}

func TestArenaChargesBeforeItGrows(t *testing.T) {
	budget := &ql.Budget{Limit: 3 * firstChunk}
	a := Arena{Budget: budget}
	upper, lower := a.Upper("ɐéz\xff"), a.Lower("ȺÉZ@[")
	long := a.Concat(strings.Repeat("x", firstChunk), "y")
	assert.Equal(t, "ⱯÉZ\xff", upper)
	assert.Equal(t, "ⱥéz@[", lower)
	require.NoError(t, a.Err)
	assert.Empty(t, a.Concat(long, long))
	require.ErrorIs(t, a.Err, ql.ResourceExhausted)
	a.Release()
	assert.Zero(t, budget.Used())
}

func TestLongTextsAgreeWithTheirScalars(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	letters := []rune("@AMZ[`amz{\x00\x7f0é\u212aß")
	for range 3000 {
		scalars := make([]rune, r.IntN(40))
		for i := range scalars {
			scalars[i] = letters[r.IntN(len(letters)-3*min(r.IntN(20), 1))]
		}
		s, from, arena := string(scalars), r.IntN(len(scalars)+2), Arena{Budget: &ql.Budget{Limit: ql.Unlimited}}
		require.Equal(t, int64(len(scalars)), Length(s))
		require.Equal(t, strings.ToUpper(s), arena.Upper(s))
		require.Equal(t, strings.ToLower(s), arena.Lower(s))
		require.Equal(t, string(scalars[min(from, len(scalars)):]), SubstringFrom(s, int64(from+1)))
	}
}
