package ql

// Stats reports the work of one execution.
type Stats struct {
	// Segments is how many the Source offered. SegmentsPruned of them were ruled
	// out by their time range, minimum and maximum, or dictionary.
	Segments       int64 `json:"segments"`
	SegmentsPruned int64 `json:"segments_pruned"`
	// DictionaryWork and TermsAccepted count what Limits.Work and Limits.Terms bound.
	DictionaryWork int64 `json:"dictionary_work"`
	TermsAccepted  int64 `json:"terms_accepted"`
	// RowsRead counts the rows left after pruning, the time range and postings.
	RowsRead int64 `json:"rows_read"`
	// WhereIn and WhereOut count the rows into and out of WHERE.
	WhereIn  int64 `json:"where_rows_in"`
	WhereOut int64 `json:"where_rows_out"`
	Groups   int64 `json:"groups"`
	// HavingIn and HavingOut count the groups into and out of HAVING.
	HavingIn  int64 `json:"having_rows_in"`
	HavingOut int64 `json:"having_rows_out"`
	// PeakMemory is the most bytes reserved at once.
	PeakMemory int64 `json:"peak_memory"`
}

// Add counts the work of other, a part of the same execution, into s.
func (s *Stats) Add(other *Stats) {
	s.Segments += other.Segments
	s.SegmentsPruned += other.SegmentsPruned
	s.DictionaryWork += other.DictionaryWork
	s.TermsAccepted += other.TermsAccepted
	s.RowsRead += other.RowsRead
	s.WhereIn += other.WhereIn
	s.WhereOut += other.WhereOut
	s.Groups += other.Groups
	s.HavingIn += other.HavingIn
	s.HavingOut += other.HavingOut
	s.PeakMemory = max(s.PeakMemory, other.PeakMemory)
}
