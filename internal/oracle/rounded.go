package oracle

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
)

// Rounded is a FLOAT whose last bits depend on the order in which it is
// computed. Any value within Slack of Value is right.
type Rounded struct{ Value, Slack float64 }

// String marks the value as approximate.
func (r Rounded) String() string { return fmt.Sprintf("~%.12g", r.Value) }

const (
	epsilon = 0x1p-52
	// exactBits holds any sum of float64 values without rounding.
	exactBits = 2200
)

func isRounded(v cell.Value) bool {
	_, is := v.(Rounded)
	return is
}

// magnitude returns a number as a float, and how far that may be from it.
func magnitude(v cell.Value) (value, slack float64) {
	switch v := v.(type) {
	case Rounded:
		return v.Value, v.Slack
	case int64:
		return float64(v), math.Abs(float64(v)) * epsilon
	}
	return v.(float64), 0
}

func (x *execution) sum(values []cell.Value) cell.Value {
	if _, ints := values[0].(int64); ints {
		return x.fit(intTotal(values))
	}
	x.noteZeros(values)
	total, spread := new(big.Float).SetPrec(exactBits), new(big.Float).SetPrec(exactBits)
	special, finestBit := 0.0, math.MaxInt32
	for _, v := range values {
		f := v.(float64)
		if !isFinite(f) {
			special += f
		} else if term := big.NewFloat(f); f != 0 {
			total.Add(total, term)
			spread.Add(spread, term.Abs(term))
			finestBit = min(finestBit, term.MantExp(nil)-int(term.MinPrec()))
		}
	}
	result, _ := total.Float64()
	reach, _ := spread.Float64()
	switch {
	case special == 0 && !isFinite(result):
		return x.fail(ql.Overflow)
	case !isFinite(reach):
		return x.unspecified("a float sum that overflows in some orders")
	case special != 0:
		return special
	case len(values) <= 2 || spread.MantExp(nil)-finestBit <= 53:
		return result // every order gives it
	}
	return Rounded{result, reach * epsilon * float64(len(values))}
}

func (x *execution) mean(values []cell.Value) cell.Value {
	count := float64(len(values))
	if _, ints := values[0].(int64); ints {
		total := intTotal(values)
		mean, _ := new(big.Rat).SetFrac(total, big.NewInt(int64(count))).Float64()
		if total.BitLen() <= 53 {
			return mean
		}
		return Rounded{mean, 2 * epsilon * math.Abs(mean)}
	}
	switch total := x.sum(values).(type) {
	case float64:
		return total / count
	case Rounded:
		return Rounded{total.Value / count, 2 * total.Slack / count}
	default:
		return total
	}
}

func (x *execution) percentile(values []cell.Value, fraction float64) cell.Value {
	x.noteZeros(values)
	slices.SortFunc(values, cell.Compare)
	position := fraction * float64(len(values)-1)
	low, _ := magnitude(values[int(math.Floor(position))])
	high, _ := magnitude(values[int(math.Ceil(position))])
	share := position - math.Floor(position)
	switch {
	case share == 0:
		return low
	case !isFinite(high - low):
		return x.unspecified("a percentile between values with no finite distance")
	case low == high:
		return low
	}
	result := low + (high-low)*share
	if isShort(low) && isShort(high) && isShort(share) {
		return result
	}
	return Rounded{result, 4 * epsilon * max(math.Abs(low), math.Abs(high), 0x1p-1022)}
}

// isShort reports whether f has so few bits that sums and products of such are exact.
func isShort(f float64) bool { return math.Abs(f) < 1<<30 && f*256 == math.Trunc(f*256) }
