package kernel

// add aggregates a block of rows.
func (g *groupTable) add(b *Block) {
	w, plan := g.w, g.w.x.plan
	g.encodeKeys(b)
	g.shardIfLarge()
	slots := g.assign(g.keys, b.n)
	if g.shards != nil {
		g.pileUpBlock(b, slots)
		return
	}
	if w.err == nil && plan.Accumulate != nil && (!g.onlyMarks() || !g.allMarked()) && !g.tallyBlock(b, slots) {
		g.accumulate(b, slots)
	}
	for i := 0; i < len(plan.Lanes) && w.err == nil; i++ {
		switch lane := &plan.Lanes[i]; {
		case lane.Op > Max:
			var in input
			g.laneCoders[i].fromBlock(b, lane.Vector, &in.key)
			g.collect(i, slots, in)
		case lane.Words() == 0:
			g.collections[i].(*extremeTerms).addBlock(b, lane.Vector, slots, &g.laneCoders[i].codes)
		case plan.Accumulate == nil && !g.reduced[i]:
			g.reduceBlock(b, i, lane.Vector, g.states.Data[g.offsets[i]:])
		}
	}
}

func (g *groupTable) encodeKeys(b *Block) {
	for k, id := range g.keyVectors {
		g.keyCoders[k].fromBlock(b, id, &g.keys[k])
	}
}

// accumulate runs the generated loop.
func (g *groupTable) accumulate(b *Block, slots []int64) {
	g.settleTotals()
	b.useStates(g.states.Data, int(g.stride), slots)
	g.vouched = false
	if b.run(g.w.x.plan.Accumulate, nil); !g.vouched {
		g.sumRoom = 0
	}
}

const leastStagedRows = 8 * blockRows

// mayStage reports whether a table of so many words in front of the states repays its
// clearing and settling over the rows to come, while the groups are far from the memory limit.
//
//go:noinline
func (g *groupTable) mayStage(words int) bool {
	const rowsPerWord = 4
	x := g.w.x
	allowedWords := x.budget.Limit / 8 / int64(len(x.workers))
	return g.w.rowsExpected >= max(rowsPerWord*words, leastStagedRows) &&
		int64(words) <= allowedWords/16 && int64(len(g.states.Data)) <= allowedWords/4
}

// slotsToCome is the room that such a table needs. A hashed index adds slots as it goes.
func (g *groupTable) slotsToCome() int {
	if g.index.Dense() {
		return g.slotCount()
	}
	return 2 * g.slotCount()
}

// onlyMarks reports whether a state only says that its group exists.
func (g *groupTable) onlyMarks() bool { return g.stride == 1 && !g.w.x.plan.CountsRows }

// allMarked reports whether every slot has a group.
func (g *groupTable) allMarked() bool {
	for g.marked < len(g.states.Data) && g.states.Data[g.marked] != 0 {
		g.marked += int(g.stride)
	}
	return g.marked == len(g.states.Data)
}
