package activity

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/table"
)

var update = flag.Bool("update", false, "rewrite activity.csv")

func TestFileHoldsTheSample(t *testing.T) {
	want := []byte("time,name,member,value\n")
	for _, row := range Sample() {
		want = fmt.Appendf(want, "%s,%s,%s,%d\n", row.Time.Format(time.RFC3339), row.Name, row.Member.V, row.Value)
	}
	if *update {
		require.NoError(t, os.WriteFile("activity.csv", want, 0o644))
	}
	got, err := os.ReadFile("activity.csv")
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got), "run this test with -update")
}

// byHand is BusiestNames for the pattern api%.
func byHand(from, to time.Time) (rows []BusiestNamesRow) {
	members, busy := map[string][]string{}, map[string]bool{}
	for _, row := range Sample() {
		if row.Time.Before(from) || !row.Time.Before(to) || !strings.HasPrefix(strings.ToLower(row.Name), "api") || row.Value <= 0 {
			continue
		}
		if row.Member.Valid && !slices.Contains(members[row.Name], row.Member.V) {
			members[row.Name] = append(members[row.Name], row.Member.V)
		}
		if row.Value > 100 {
			busy[row.Name] = true
		}
	}
	for name := range busy {
		rows = append(rows, BusiestNamesRow{Name: name, Members: int64(len(members[name]))})
	}
	slices.SortFunc(rows, func(a, b BusiestNamesRow) int {
		return cmp.Or(cmp.Compare(b.Members, a.Members), cmp.Compare(a.Name, b.Name))
	})
	return rows
}

func TestBusiestNames(t *testing.T) {
	db := table.New()
	activity, err := OpenActivity(db)
	require.NoError(t, err)
	require.NoError(t, activity.Append(Sample()...))
	for _, span := range []time.Duration{10 * time.Minute, time.Hour} {
		from, to := SampleStart, SampleStart.Add(span)
		rows, err := BusiestNames(t.Context(), db, BusiestNamesParams{From: from, To: to, Pattern: "api%", Limit: 10})
		require.NoError(t, err)
		assert.Equal(t, byHand(from, to), rows)
	}
}
