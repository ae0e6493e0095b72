package wildcard

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
)

// open compiles a LIKE in a new session, and checks at the end that all its memory comes back.
func open(t *testing.T, limits ql.Limits, pattern string) (*Matcher, *Session) {
	t.Helper()
	limits = limits.OrDefault()
	session, budget := new(Session), &ql.Budget{Limit: limits.Memory}
	session.Reset(t.Context(), limits, budget)
	t.Cleanup(func() {
		session.Close()
		assert.Zero(t, budget.Used())
	})
	m, err := session.Like(pattern, `\`, false)
	require.NoError(t, err)
	return m, session
}

func names(from, to int) *column.Dictionary {
	var terms []string
	for i := from; i < to; i++ {
		terms = append(terms, fmt.Sprintf("service-%05d-api", i))
	}
	return column.NewDictionary(terms)
}

func searchFor(m *Matcher, dict *column.Dictionary) (int, error) { return m.Search(dict, bitset(dict)) }

func mustFind(t *testing.T, want int, m *Matcher, dict *column.Dictionary) {
	t.Helper()
	got, err := searchFor(m, dict)
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func exhausted(t *testing.T, err error, mentions string) {
	t.Helper()
	require.ErrorIs(t, err, ql.ResourceExhausted)
	require.ErrorContains(t, err, mentions)
}

func TestMalformedPatterns(t *testing.T) {
	for s, message := range map[spec]string{
		{text: `a\`, escape: `\`}:             "ends in its escape",
		{text: "a%", escape: "%"}:             "ends in its escape",
		{text: "aé", escape: "é", glob: true}: "ends in its escape",
		{text: "a\xff"}:                       "not valid UTF-8",
		{text: "a", escape: "ab"}:             "one character",
		{text: "a", escape: "\xff"}:           "one character",
	} {
		_, err := s.compile()
		require.ErrorIs(t, err, ql.InvalidArgument)
		require.ErrorContains(t, err, message)
	}
}

func TestPatternLength(t *testing.T) {
	longest := strings.Repeat("_", MaxLikeBytes)
	m, session := open(t, ql.Limits{}, longest)
	mustFind(t, 1, m, dictionary(longest, longest[1:]))
	_, err := session.Like(longest+"a", "", false)
	exhausted(t, err, "1024")
	_, err = CompileLike(longest+"a", "", false)
	exhausted(t, err, "1024")

	glob, err := CompileGlob(strings.Repeat("?", 5000), GlobOptions{})
	require.NoError(t, err)
	ok, err := glob.Match(t.Context(), strings.Repeat("é", 5000), ql.Limits{})
	require.NoError(t, err)
	require.True(t, ok)
}

func TestWorkLimit(t *testing.T) {
	dict := names(0, 5000)
	for _, pattern := range []string{"%nothing%", "%nothing", "%_i_a%", "service-%x%", "s_r%i_a", "%api%"} {
		m, session := open(t, ql.Limits{}, pattern)
		found, err := searchFor(m, dict)
		require.NoError(t, err)
		require.Less(t, session.Work(), int64(len(dict.Text)/unitBytes+100), pattern)

		m, _ = open(t, ql.Limits{Work: session.Work()}, pattern)
		mustFind(t, found, m, dict)
		_, err = searchFor(m, dict)
		exhausted(t, err, "--max-work")
		m, _ = open(t, ql.Limits{Work: session.Work() - 1}, pattern)
		_, err = searchFor(m, dict)
		exhausted(t, err, "ql.Limits.Work")
	}
}

func TestAnchoredPatternsSkipMostTerms(t *testing.T) {
	dict := names(0, 20000)
	for pattern, want := range map[string]int{"service-00042-api": 1, "service-0004%": 10, "_ervice-0004%": 10, "_x%": 0} {
		m, session := open(t, ql.Limits{}, pattern)
		mustFind(t, want, m, dict)
		require.Less(t, session.Work(), int64(100), pattern)
	}
}

func TestAutomatonIsReusedAcrossDictionaries(t *testing.T) {
	m, session := open(t, ql.Limits{}, "%e_0%a%")
	mustFind(t, 2, m, names(0, 2))
	first := session.Work()
	mustFind(t, 2, m, names(2, 4))
	require.GreaterOrEqual(t, first, int64(10))
	require.LessOrEqual(t, session.Work(), first+1)
}

func TestTermsCountOnceAcrossSegmentsAndPatterns(t *testing.T) {
	m, session := open(t, ql.Limits{Terms: 150}, "%api")
	mustFind(t, 100, m, names(0, 100))
	require.EqualValues(t, 100, session.Terms())
	other, err := session.Like("SERVICE%", "", true)
	require.NoError(t, err)
	for range 5 {
		mustFind(t, 100, m, names(50, 150))
		mustFind(t, 100, other, names(0, 100))
	}
	ok, err := m.Match("service-00007-api")
	require.NoError(t, err)
	require.True(t, ok)
	require.EqualValues(t, 150, session.Terms())

	_, err = m.Match("another-api")
	exhausted(t, err, "--max-terms")
	m, _ = open(t, ql.Limits{Terms: 150}, "%api")
	mustFind(t, 100, m, names(0, 100))
	_, err = searchFor(m, names(51, 151))
	exhausted(t, err, "ql.Limits.Terms")
	m, _ = open(t, ql.Limits{Terms: 150}, "%api")
	_, err = searchFor(m, names(0, 151))
	exhausted(t, err, "ql.Limits.Terms")
}

func TestDetachedDictionaryIsNotReadAgain(t *testing.T) {
	m, session := open(t, ql.Limits{Terms: 150}, "%api")
	first := names(0, 100)
	mustFind(t, 100, m, first)
	require.NoError(t, session.Detach())
	*first = column.Dictionary{}
	mustFind(t, 100, m, names(50, 150))
	require.EqualValues(t, 150, session.Terms())
}

func TestOnlyPercentIsFree(t *testing.T) {
	m, session := open(t, ql.Limits{Work: 1, Terms: 1}, "%%")
	mustFind(t, 5000, m, names(0, 5000))
	mustFind(t, 2, m, dictionary("", "a", "a\xff"))
	ok, err := m.Match(strings.Repeat("a", 1000))
	require.NoError(t, err)
	require.True(t, ok)
	require.Zero(t, session.Work())
	require.Zero(t, session.Terms())
}

// expiring is a context that is canceled after so many looks.
type expiring struct {
	context.Context
	looks int
}

func (c *expiring) Err() error {
	if c.looks--; c.looks < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestCancellationInsideASearchWithoutMatches(t *testing.T) {
	dict := names(0, 40*chunkTerms)
	for _, pattern := range []string{"%nothing%", "%nothing", "%__x__%"} {
		m, whole := open(t, ql.Limits{}, pattern)
		mustFind(t, 0, m, dict)
		m, session := open(t, ql.Limits{}, pattern)
		session.ctx = &expiring{t.Context(), 10}
		_, err := searchFor(m, dict)
		require.ErrorIs(t, err, ql.Canceled)
		require.ErrorIs(t, err, context.DeadlineExceeded)
		require.Less(t, session.Work(), whole.Work()/2)
	}
}

func coinFlips(terms, length int) *column.Dictionary {
	r, all := rand.New(rand.NewPCG(7, 8)), make([]string, terms)
	for i := range all {
		term := make([]byte, length)
		for j := range term {
			term[j] = "kz"[r.IntN(2)]
		}
		all[i] = string(term)
	}
	return dictionary(all...)
}

func TestHostilePatternsStayBounded(t *testing.T) {
	dict := coinFlips(300, 200)
	m, session := open(t, ql.Limits{}, strings.Repeat("%z", 20)+"%q%")
	session.disabled = needleFilter | shapeFilter
	mustFind(t, 0, m, dict)
	require.Equal(t, 21, m.automaton.count)

	// Nearly every byte leads this pattern to a new state.
	explosive := spec{text: "%k" + strings.Repeat("_", 40)}
	want, oracle := 0, explosive.oracle()
	for code := range dict.Len() {
		want += count(oracle(dict.Term(code)))
	}
	m, session = open(t, ql.Limits{}, explosive.text)
	mustFind(t, want, m, dict)
	require.Less(t, session.budget.Peak(), int64(1<<20+4096))
	// Without knowing that the text is ASCII, the automaton reads four times as much of it.
	m, session = open(t, ql.Limits{}, explosive.text)
	session.disabled = asciiHints
	mustFind(t, want, m, dict)
	require.Positive(t, m.automaton.restarts)
	require.Less(t, session.budget.Peak(), int64(1<<20+4096))
	require.LessOrEqual(t, session.Work(), int64(2*len(dict.Text)))

	m, _ = open(t, ql.Limits{Work: 1000}, explosive.text)
	_, err := searchFor(m, dict)
	exhausted(t, err, "--max-work")
	m, _ = open(t, ql.Limits{Memory: 20_000}, explosive.text)
	_, err = searchFor(m, dict)
	exhausted(t, err, "--max-memory")
}

func TestSixteenFullAutomataFitASession(t *testing.T) {
	pattern := "%k" + strings.Repeat("_", MaxLikeBytes-2)
	_, session := open(t, unlimited, "")
	session.Reset(t.Context(), unlimited, session.budget)
	term := coinFlips(1, 5000).Term(0)
	for range 16 {
		m, err := session.Like(pattern, "", false)
		require.NoError(t, err)
		_, err = m.Match(term)
		require.NoError(t, err)
	}
	require.Greater(t, session.budget.Used(), int64(15<<20))
	_, err := session.Like(pattern, "", false)
	exhausted(t, err, "16 MiB")
}

func TestConcurrentSearches(t *testing.T) {
	m, session := open(t, ql.Limits{Terms: 1000}, "%7-a_i%")
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			found, err := searchFor(m, names(1000*i, 1000*i+2000))
			assert.NoError(t, err)
			assert.Equal(t, 200, found)
			ok, err := m.Match("service-00007-api")
			assert.NoError(t, err)
			assert.True(t, ok)
		})
	}
	group.Wait()
	require.EqualValues(t, 500, session.Terms())
}

func TestReusedSessionDoesNotAllocate(t *testing.T) {
	dict, ctx, budget := names(0, 2000), t.Context(), &ql.Budget{Limit: ql.DefaultMemory}
	accepted := bitset(dict)
	var session Session
	require.Zero(t, testing.AllocsPerRun(5, func() {
		clear(accepted)
		session.Reset(ctx, ql.Limits{}.OrDefault(), budget)
		m, err := session.Like("%SERVICE-0012%", `\`, true)
		require.NoError(t, err)
		if found, err := m.Search(dict, accepted); err != nil || found != 10 || session.Terms() != 10 {
			t.Fatal(found, err)
		}
		session.Close()
	}))
}

func TestShortBitset(t *testing.T) {
	m, _ := open(t, ql.Limits{}, "%")
	_, err := m.Search(names(0, 65), make([]uint64, 1))
	require.ErrorIs(t, err, ql.InvalidArgument)
}

// A walk reads a shared prefix once and skips a dead one. A faster strategy must not cost more work.
func TestWorkStaysNearThatOfAWalk(t *testing.T) {
	var terms []string
	for i := range 20_000 {
		terms = append(terms, fmt.Sprintf("https://example.com/api/v1/objects/%07d", i))
	}
	dict := column.NewDictionary(terms)
	for _, pattern := range []string{"%1____________2%", "%t%1_3_5", "%0_1_2%", "_ttps://example.com/api/v1/objects/0001_49%5"} {
		m, walked := open(t, ql.Limits{}, pattern)
		walked.disabled = needleFilter | shapeFilter
		want, err := searchFor(m, dict)
		require.NoError(t, err)
		require.Less(t, walked.Work(), int64(len(dict.Text)/unitBytes/3), pattern)
		m, _ = open(t, ql.Limits{Work: walked.Work() + 20}, pattern)
		mustFind(t, want, m, dict)
	}
}
