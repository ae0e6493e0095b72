package keyindex

import "github.com/qlc/qlc/runtime/internal/crew"

// Join gives each slot of another hashed index, with which x is aligned, its slot in x. Threads look the keys up,
// and new ones need no entry, as they differ from one another. So only Decode and Free may follow.
func (x *Index) Join(other *Index, slots []int64, threads int, canceled func() error) error {
	t, rows, width := &x.table, other.table.Rows(), x.table.width
	other.Yield()
	if err := t.makeRoom(x.budget, 1); err != nil {
		return err
	}
	err := crew.Run(threads, (len(slots)+MaxRows-1)/MaxRows, func(block int) error {
		lo, hi := block*MaxRows, min((block+1)*MaxRows, len(slots))
		t.lookUp(slots[lo:hi], rows[lo*width:hi*width], false)
		return canceled()
	})
	if err != nil {
		return err
	}
	// The entries' memory makes room for the keys.
	x.Yield()
	added := 0
	for _, slot := range slots {
		added -= int(slot >> 63)
	}
	room, err := t.words.Extend(x.budget, added*width)
	for i := 0; len(room) > 0; i++ {
		if slots[i] < 0 {
			for k := range width {
				room[k] = rows[i*width+k]
			}
			slots[i], t.len, room = int64(t.len), t.len+1, room[width:]
		}
	}
	return err
}
