package kernel

import (
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
)

// valueBuffer is any number of values of one type.
type valueBuffer struct {
	ints  scratch.Buffer[int64]
	texts scratch.Buffer[string]
	// nulls is empty until a NULL arrives.
	nulls scratch.Buffer[bool]
	// copied says that some texts live in the owner's arena.
	copied bool
}

func (c *valueBuffer) len() int { return max(len(c.ints.Data), len(c.texts.Data)) }

func (c *valueBuffer) free(budget *ql.Budget) {
	c.ints.Free(budget)
	c.texts.Free(budget)
	c.nulls.Free(budget)
	c.copied = false
}

func (c *valueBuffer) all() values {
	return values{ints: c.ints.Data, texts: c.texts.Data, nulls: c.nulls.Data}
}

// append adds v, copying into text the strings that would not last.
func (c *valueBuffer) append(budget *ql.Budget, v *values, text *scalar.Arena) error {
	if v.nulls != nil || c.nulls.Data != nil {
		nulls, err := c.nulls.Extend(budget, c.len()+v.len()-len(c.nulls.Data))
		if err != nil {
			return err
		}
		clear(nulls)
		copy(nulls[len(nulls)-v.len():], v.nulls)
	}
	if v.texts == nil {
		ints, err := c.ints.Extend(budget, len(v.ints))
		copy(ints, v.ints)
		return err
	}
	texts, err := c.texts.Extend(budget, len(v.texts))
	if err != nil {
		return err
	}
	copy(texts, v.texts)
	if !v.stable {
		c.copied = true
		return copyTexts(texts, text)
	}
	return nil
}

// expect makes room for so many values at once, if the budget allows.
func (c *valueBuffer) expect(budget *ql.Budget, n int) {
	c.ints.Expect(budget, n)
	c.texts.Expect(budget, n)
}

func copyTexts(texts []string, to *scalar.Arena) error {
	for i, s := range texts {
		texts[i] = to.Concat(s)
	}
	return to.Err
}

// gather fills v with the values at the given positions.
func (c *valueBuffer) gather(positions []int64, v *vector) {
	if c.texts.Data != nil {
		gatherTexts(v.makeTexts(len(positions)), c.texts.Data, positions)
	} else {
		gather(v.makeInts(len(positions)), c.ints.Data, positions)
	}
	if c.nulls.Data != nil {
		gatherNulls(v.makeNulls(len(positions)), c.nulls.Data, positions)
		v.dropFalseNulls()
	}
}

// keep drops the values whose bit is not set.
func (c *valueBuffer) keep(mask []uint64) {
	c.ints.Data, c.texts.Data, c.nulls.Data = compact(c.ints.Data, mask), compact(c.texts.Data, mask), compact(c.nulls.Data, mask)
}

func compact[T int64 | string | bool](s []T, mask []uint64) []T {
	if s == nil {
		return nil
	}
	n := 0
	for at := range ones(mask) {
		s[n] = s[at]
		n++
	}
	return s[:n]
}
