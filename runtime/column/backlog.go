package column

// backlogTermBytes is the size above which copying a term costs more than its cache misses.
const backlogTermBytes = 256

// backlog holds terms whose rows do not have their ids yet, so that a Builder with many can find them together.
type backlog struct {
	text   []byte
	terms  []waitingTerm
	hashes [WarmTerms]uint32
}

type waitingTerm struct {
	row int
	end uint32
}

// postpone takes the term of the row that was just appended.
func (b *Builder) postpone(term string) {
	log := &b.backlog
	log.text = append(log.text, term...)
	log.hashes[len(log.terms)] = Hash(term)
	log.terms = append(log.terms, waitingTerm{len(b.values) - 1, uint32(len(log.text))})
	if len(log.terms) == WarmTerms {
		b.settle()
	}
}

// settle gives every row its id.
func (b *Builder) settle() {
	log := &b.backlog
	if len(log.terms) == 0 {
		return
	}
	b.terms.Warm(log.hashes[:len(log.terms)])
	start := uint32(0)
	for i, t := range log.terms {
		b.values[t.row] = int64(b.terms.Intern(view(log.text[start:t.end]), log.hashes[i]))
		start = t.end
	}
	log.text, log.terms = log.text[:0], log.terms[:0]
}

// dropFrom forgets the terms of this row and later ones.
func (log *backlog) dropFrom(row int) {
	kept, end := 0, uint32(0)
	for kept < len(log.terms) && log.terms[kept].row < row {
		kept, end = kept+1, log.terms[kept].end
	}
	log.text, log.terms = log.text[:end], log.terms[:kept]
}
