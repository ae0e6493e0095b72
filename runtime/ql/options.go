// Package ql holds what hosts of generated queries name: nullable values,
// errors, options, and the Source that a query reads.
package ql

import (
	"cmp"
	"math"
	"time"
)

// Unlimited lifts a limit.
const Unlimited = math.MaxInt64

// The limits of an execution that sets none.
const (
	DefaultMemory = 256 << 20
	DefaultWork   = 1_000_000
	DefaultTerms  = 100_000
)

// Limits bounds one execution. A zero field means its default. Reaching a limit
// is a ResourceExhausted error, never a shorter result.
type Limits struct {
	// Memory is the most bytes held at once, tables aside.
	Memory int64
	// Work is the most units of pattern search: one for each automaton state or
	// transition built, and one for each 256 dictionary bytes examined.
	Work int64
	// Terms is the most distinct terms that patterns may accept.
	Terms int64
}

// OrDefault returns l with the default in place of each zero field.
func (l Limits) OrDefault() Limits {
	return Limits{Memory: cmp.Or(l.Memory, DefaultMemory), Work: cmp.Or(l.Work, DefaultWork), Terms: cmp.Or(l.Terms, DefaultTerms)}
}

// Options holds the settings of one execution.
type Options struct {
	Limits  Limits
	Now     time.Time
	Threads int
	Stats   *Stats
}

// Option changes one setting of an execution.
type Option func(*Options)

// WithLimits sets the execution's limits.
func WithLimits(limits Limits) Option { return func(o *Options) { o.Limits = limits } }

// WithNow sets the instant against which 'now' and offsets such as '-30m' are read.
func WithNow(now time.Time) Option { return func(o *Options) { o.Now = now } }

// WithThreads caps the goroutines that scan. The default is GOMAXPROCS.
func WithThreads(n int) Option { return func(o *Options) { o.Threads = n } }

// WithStats fills stats when the execution ends, whether or not it succeeds.
func WithStats(stats *Stats) Option { return func(o *Options) { o.Stats = stats } }
