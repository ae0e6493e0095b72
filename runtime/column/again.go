package column

// AppendAgain appends the value of an earlier row of the batch, counted from 0,
// which is not NULL. It spares a source that has its own dictionary a look-up a row.
func (b *Builder) AppendAgain(row int) {
	if waiting := b.backlog.terms; len(waiting) > 0 && waiting[0].row <= b.kept+row {
		b.settle()
	}
	b.values = append(b.values, b.values[b.kept+row])
}
