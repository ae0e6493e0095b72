package main

import (
	"fmt"
	"strings"
	"time"
)

// Every value is a function of the row number. Go computes it for qlc, and SQL for
// DuckDB, which is much faster than passing rows through its driver. If the two
// ever differ, so do the answers.

// shape names a kind of data.
type shape string

const (
	uniform shape = "uniform"
	// skewed raises each draw to the fourth power: the commonest of 16 keys has
	// half the rows, and the commonest of 10,000 a tenth.
	skewed    shape = "skewed"
	wikipedia shape = "wikipedia"
	// requests is a day of HTTP requests, with a table and queries of its own.
	requests shape = "requests"
)

// skews reports whether pick favours low numbers.
func (s shape) skews() bool { return s == skewed || s == requests }

// firstTime starts the day over which a table's rows are spread.
var firstTime = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func rowTime(row, rows int) time.Time {
	return firstTime.Add(time.Duration(int64(row)*86_400_000/int64(rows)) * time.Millisecond)
}

func mix(x uint32) uint32 {
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return x ^ x>>16
}

// dice gives the random numbers of one row. Each stream multiplies the row's hash
// by a factor of its own, and the high bits of two such products are unrelated.
type dice struct {
	seed   uint32
	skewed bool
}

func diceOf(row int, s shape) dice { return dice{mix(uint32(row)), s.skews()} }

func (d dice) bits(stream uint32) uint64 { return uint64(d.seed * (mix(stream) | 1)) }

// even returns a number below n, each as likely as the next.
func (d dice) even(stream uint32, n int) int64 { return int64(d.bits(stream) * uint64(n) >> 32) }

// pick returns a number below n, by the table's shape.
func (d dice) pick(stream uint32, n int) int64 {
	x := d.bits(stream)
	if d.skewed {
		x = x * x >> 32
		x = x * x >> 32
	}
	return int64(x * uint64(n) >> 32)
}

// diceMacros is the above in DuckDB's SQL.
func diceMacros(s shape) string {
	skew := "x"
	if s.skews() {
		skew = "square(square(x))"
	}
	return fmt.Sprintf(`
		CREATE MACRO stir(x, shift, factor) AS (xor(x, x >> shift::UBIGINT) * factor::UBIGINT) & 4294967295::UBIGINT;
		CREATE MACRO fold(x) AS xor(x, x >> 16::UBIGINT);
		CREATE MACRO mix(x) AS fold(stir(stir(x, 16, 2146121005), 15, 2221713035));
		CREATE MACRO bits(seed, stream) AS (seed * (mix(stream::UBIGINT) | 1::UBIGINT)) & 4294967295::UBIGINT;
		CREATE MACRO below(x, n) AS ((x * n::UBIGINT) >> 32::UBIGINT)::INTEGER;
		CREATE MACRO square(x) AS (x * x) >> 32::UBIGINT;
		CREATE MACRO skew(x) AS %s;
		CREATE MACRO evenly(seed, stream, n) AS below(bits(seed, stream), n);
		CREATE MACRO pick(seed, stream, n) AS below(skew(bits(seed, stream)), n);
		CREATE MACRO dice(n) AS TABLE SELECT epoch_ms(%d + i * 86400000 // n) AS time, mix(i::UBIGINT) AS seed FROM range(n) t(i);`,
		skew, firstTime.UnixMilli())
}

// numbered returns prefix followed by 0, 1 and so on.
func numbered(prefix string, n int) []string {
	terms := make([]string, n)
	for i := range terms {
		terms[i] = fmt.Sprint(prefix, i)
	}
	return terms
}

// claudes is how many of serviceNames hold "clau".
const claudes = 8

// serviceNames returns n different names of about 24 bytes, in no order.
func serviceNames(n int) []string {
	teams := strings.Fields("auth billing cart catalog checkout email gateway inventory ledger media order payment profile search shipping user")
	roles := strings.Fields("api worker cache db proxy service queue cron")
	stages := strings.Fields("prod stage dev test")
	names := make([]string, n)
	for i := range names {
		d := diceOf(i, uniform)
		role := roles[d.even(1, len(roles))]
		if gap := max(n/claudes, 1); i%gap == gap/2 && i/gap < claudes {
			role = "claude"
		}
		names[i] = fmt.Sprintf("%s-%s-%s-%06d", teams[d.even(2, len(teams))], role, stages[d.even(3, len(stages))], int64(i)*618_033%1_000_000)
	}
	return names
}
