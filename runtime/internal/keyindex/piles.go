package keyindex

import (
	"unsafe"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/simd"
)

const (
	shardBits = 7
	// Shards is how many ways keys are split, so that those of one shard fit the processor's cache.
	Shards = 1 << shardBits
	// ChunkRows is how many records a pile grows by. A power of two would crowd the piles' ends into a few cache sets.
	ChunkRows = 640
)

// Piles holds records until their shard's turn comes. A record is a key of KeyWidth words, and a payload.
type Piles struct {
	KeyWidth int
	// Fields says which words of a state make up the payload.
	Fields []int64
	// A shard's pile is some full chunks and an open one.
	full [Shards][]chunk
	open [Shards]chunk
}

// chunk holds the keys of up to ChunkRows records, and then their payloads.
type chunk struct {
	words scratch.Buffer[int64]
	// The memory of the records up to ready has been asked for, so that storing them does not wait.
	rows, ready int32
}

// Len returns the number of records in a shard's pile.
func (p *Piles) Len(shard int) int { return len(p.full[shard])*ChunkRows + int(p.open[shard].rows) }

// Add adds up to MaxRows keys, each with its state of stride words.
func (p *Piles) Add(budget *ql.Budget, keys, states []int64, stride int) error {
	var memory [MaxRows]int64
	digests := digestsOf(&memory, keys, p.KeyWidth)
	for done := 0; ; {
		if done += p.deal(digests[done:], keys[done*p.KeyWidth:], states[done*stride:len(digests)*stride], stride); done == len(digests) {
			return nil
		}
		if err := p.makeReady(budget, shardOf(digests[done])); err != nil {
			return err
		}
	}
}

// makeReady lets the pile of a shard take some more records.
func (p *Piles) makeReady(budget *ql.Budget, shard uint8) error {
	const stretch = ChunkRows / 10
	c, width, fields := &p.open[shard], p.KeyWidth, len(p.Fields)
	if c.rows == ChunkRows {
		p.full[shard], *c = append(p.full[shard], *c), chunk{}
	}
	if err := c.words.Resize(budget, ChunkRows*(width+fields)); err != nil {
		return err
	}
	from := int(c.ready)
	c.ready += stretch
	simd.Prefetch(scratch.View[byte](c.words.Data[from*width:][:stretch*width]))
	simd.Prefetch(scratch.View[byte](c.words.Data[ChunkRows*width+from*fields:][:stretch*fields]))
	return nil
}

// shardOf needs no secret. Keys that are chosen to share a shard only lose the cache.
func shardOf(digest int64) uint8 {
	return uint8(uint64(digest) * 0x9E3779B97F4A7C15 >> (64 - shardBits))
}

// deal adds records until one meets a chunk that is not ready, and returns how many it did.
func (p *Piles) deal(digests, keys, states []int64, stride int) int {
	width, fields, chunks := p.KeyWidth, p.Fields, &p.open
	for i, digest := range digests {
		c := &chunks[shardOf(digest)]
		row, words := int(c.rows), c.words.Data
		if c.rows == c.ready {
			return i
		}
		c.rows++
		switch {
		case width == 1 && len(fields) == 0:
			*wordAt(words, row) = digest
		case width == 1 && len(fields) == 1:
			*wordAt(words, row), *wordAt(words, ChunkRows+row) = digest, *wordAt(states, i*stride+int(fields[0]))
		default:
			for k := range width {
				*wordAt(words, row*width+k) = *wordAt(keys, i*width+k)
			}
			for k, field := range fields {
				*wordAt(words, ChunkRows*width+row*len(fields)+k) = *wordAt(states, i*stride+int(field))
			}
		}
	}
	return len(digests)
}

func wordAt(words []int64, i int) *int64 {
	return (*int64)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(words)), 8*i))
}

// Drain yields the records of a shard in the order of their arrival, and frees them. Different shards may be drained at once.
func (p *Piles) Drain(budget *ql.Budget, shard int, yield func(keys, payloads []int64) error) (err error) {
	defer p.Free(budget, shard)
	for i := 0; i <= len(p.full[shard]) && err == nil; i++ {
		c := &p.open[shard]
		if i < len(p.full[shard]) {
			c = &p.full[shard][i]
		}
		if c.rows > 0 {
			err = yield(c.words.Data[:int(c.rows)*p.KeyWidth], c.words.Data[ChunkRows*p.KeyWidth:])
		}
	}
	return err
}

// Free empties the pile of a shard.
func (p *Piles) Free(budget *ql.Budget, shard int) {
	for i := range p.full[shard] {
		p.full[shard][i].words.Free(budget)
	}
	p.open[shard].words.Free(budget)
	p.full[shard], p.open[shard] = p.full[shard][:0], chunk{}
}
