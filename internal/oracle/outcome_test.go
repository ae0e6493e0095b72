package oracle_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/querycase"
	"github.com/qlc/qlc/runtime/ql"
)

const fixture = `-- schema.ql --
CREATE MEASURE m IN g (FIELD n INT, FIELD x FLOAT);
-- g.m.rows --
2026-01-01T00:00:01Z | 1 | 0.1
2026-01-01T00:00:01Z | 2 | 0.2
2026-01-01T00:00:02Z | 0 | 0.3
`

// The answers themselves are pinned in testdata/queries. This pins how much leeway they leave.
func TestCheckAcceptsOnlyWhatTheLanguageAllows(t *testing.T) {
	type result struct {
		rows []cell.Value
		code ql.Code
	}
	rows := func(values ...cell.Value) result { return result{rows: values} }
	const zero, one, two = int64(0), int64(1), int64(2)
	divided := result{code: ql.DivisionByZero}
	c, err := querycase.Parse("fixture", []byte(fixture))
	require.NoError(t, err)

	for query, results := range map[string]struct{ right, wrong []result }{
		"SELECT n FROM m": {
			[]result{rows(one, two, zero), rows(two, one, zero)},
			[]result{rows(zero, one, two), rows(one, two), rows(one, one, zero), rows(1.0, 2.0, 0.0), rows(one, two, nil), divided},
		},
		"SELECT n FROM m LIMIT 3":                        {[]result{rows(one, two, zero)}, []result{rows(two, one, zero)}},
		"SELECT n FROM m GROUP BY n":                     {[]result{rows(zero, two, one)}, []result{rows(zero, two, two)}},
		"SELECT SUM(x) FROM m":                           {[]result{rows(0.6), rows(0.6000000000000001)}, []result{rows(0.600000001), rows(nil)}},
		"SELECT 2 / n FROM m":                            {[]result{divided}, []result{rows(two, one, nil), {code: ql.Overflow}}},
		"SELECT 2 / n FROM m LIMIT 2":                    {[]result{divided, rows(one, two)}, []result{rows(one)}},
		"SELECT 2 / n FROM m WHERE n > 0 LIMIT 2":        {[]result{rows(one, two)}, []result{divided}},
		"SELECT n FROM m WHERE 2 / n > 0 LIMIT 2":        {[]result{divided, rows(one, two)}, nil},
		"SELECT n FROM m WHERE 2 / n > 0 LIMIT 3":        {[]result{divided}, []result{rows(one, two)}},
		"SELECT n FROM m WHERE 2 / n > 1 AND n != 0":     {[]result{rows(one)}, []result{divided}},
		"SELECT n FROM m WHERE 2 / n > 1 AND n + 0 != 0": {[]result{divided}, []result{rows(one)}},
	} {
		outcome, err := c.Expect(querycase.Query{Text: query}, nil)
		require.NoError(t, err, query)
		check := func(r result) error {
			var got []cell.Row
			for _, v := range r.rows {
				got = append(got, cell.Row{v})
			}
			return outcome.Check(got, r.code)
		}
		for _, r := range results.right {
			assert.NoError(t, check(r), query)
		}
		for _, r := range results.wrong {
			assert.Error(t, check(r), "%s accepted %v", query, r)
		}
	}
}
