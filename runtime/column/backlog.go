package column

// Finding a term among many takes three cache misses, each waiting for the one
// before. So a Builder with many terms sets a few dozen aside and finds them
// together, which lets their misses overlap.
const (
	// cachedTerms is how many terms stay in the processor's cache without help.
	cachedTerms  = 2048
	backlogTerms = 64
	// backlogTermBytes is the size above which copying a term costs more than its misses.
	backlogTermBytes = 256
)

// backlog holds terms whose rows do not have their ids yet.
type backlog struct {
	text  []byte
	terms []waitingTerm
	// fetched is written so that the compiler keeps the loads that fill the cache.
	fetched byte
}

type waitingTerm struct {
	row       int
	hash, end uint32
}

// postpone takes the term of the row that was just appended.
func (b *Builder) postpone(term string) {
	log := &b.backlog
	log.text = append(log.text, term...)
	log.terms = append(log.terms, waitingTerm{len(b.values) - 1, hashOf(term), uint32(len(log.text))})
	if len(log.terms) == backlogTerms {
		b.settle()
	}
}

// settle gives every row its id.
func (b *Builder) settle() {
	log := &b.backlog
	if len(log.terms) == 0 {
		return
	}
	log.prefetch(&b.terms)
	start := uint32(0)
	for _, t := range log.terms {
		b.values[t.row] = int64(b.terms.intern(view(log.text[start:t.end]), t.hash))
		start = t.end
	}
	log.text, log.terms = log.text[:0], log.terms[:0]
}

// prefetch reads each term's first slot, then the offset, then the text of the term in that slot.
func (log *backlog) prefetch(in *Interner) {
	var room [backlogTerms]int
	found, mask := room[:len(log.terms)], uint32(len(in.slots)-1)
	for i, t := range log.terms {
		found[i] = int(uint32(in.slots[t.hash&mask]))
	}
	for i, idAfter := range found {
		found[i] = in.terms.offsets[idAfter]
	}
	for _, end := range found {
		log.fetched ^= in.terms.text[max(end-1, 0)]
	}
}

// dropFrom forgets the terms of this row and later ones.
func (log *backlog) dropFrom(row int) {
	kept, end := 0, uint32(0)
	for kept < len(log.terms) && log.terms[kept].row < row {
		kept, end = kept+1, log.terms[kept].end
	}
	log.text, log.terms = log.text[:end], log.terms[:kept]
}
