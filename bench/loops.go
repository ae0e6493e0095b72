package main

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"
	"time"

	q "github.com/qlc/qlc/bench/queries"
	"github.com/qlc/qlc/runtime/ql"
)

// plain holds events as someone would who writes each query by hand: one slice a
// column, with strings as codes. Its loops are scalar Go, and check no overflow.
type plain struct {
	time, pct, value, calls []int64
	host                    []uint8
	name, member            []uint16
}

func newPlain(set dataset) *plain {
	hostCodes, nameCodes, memberCodes := codesOf(hosts), codesOf(names), codesOf(members)
	p := &plain{}
	for i := range set.rows {
		e := event(i, set)
		p.time = append(p.time, e.Time.UnixNano())
		p.pct, p.value, p.calls = append(p.pct, e.Pct), append(p.value, e.Value), append(p.calls, e.Calls)
		p.host = append(p.host, uint8(hostCodes[e.Host]))
		p.name, p.member = append(p.name, nameCodes[e.Name]), append(p.member, memberCodes[e.Member])
	}
	return p
}

func codesOf(terms []string) map[string]uint16 {
	codes := make(map[string]uint16, len(terms))
	for code, term := range terms {
		codes[term] = uint16(code)
	}
	return codes
}

// handLoops holds the twin of each of the eight shapes.
var handLoops = map[string]func(*plain, *answer){
	"TwoRanges":       keeper((*plain).twoRanges),
	"AvgByHost":       keeper((*plain).avgByHost),
	"GuardedDivision": keeper((*plain).guardedDivision),
	"ArithmeticCast":  keeper((*plain).arithmeticCast),
	"ThreeByName":     keeper((*plain).threeByName),
	"PatternMembers":  keeper((*plain).patternMembers),
	"MembersByHost":   keeper((*plain).membersByHost),
	"MinuteAndHost":   keeper((*plain).minuteAndHost),
}

func keeper[R any](loop func(*plain) []R) func(*plain, *answer) {
	return func(p *plain, keep *answer) { keepRows(keep, loop(p)) }
}

// oneIf compiles to an instruction that does not branch.
func oneIf(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (p *plain) twoRanges() []q.TwoRangesRow {
	var n, total int64
	pct := p.pct[:len(p.value)]
	for i, v := range p.value {
		pass := oneIf(uint64(v-1000) < 7000) & oneIf(uint64(pct[i]-10) < 70)
		n += pass
		total += v & -pass
	}
	return []q.TwoRangesRow{{N: n, Total: ql.Null[int64]{V: total, Valid: n > 0}}}
}

func (p *plain) avgByHost() (rows []q.AvgByHostRow) {
	var groups [256]struct{ n, total int64 }
	host := p.host[:len(p.value)]
	for i, v := range p.value {
		g := &groups[host[i]]
		g.n++
		g.total += v
	}
	for code, g := range groups {
		if mean := float64(g.total) / float64(g.n); mean > 100 {
			rows = append(rows, q.AvgByHostRow{Host: hosts[code], Mean: mean})
		}
	}
	return rows
}

func (p *plain) guardedDivision() (rows []q.GuardedDivisionRow) {
	var totals [256]int64
	var seen [256]bool
	host, calls := p.host[:len(p.value)], p.calls[:len(p.value)]
	for i, v := range p.value {
		guard := oneIf(calls[i] > 0)
		totals[host[i]] += v & -guard / (calls[i] + 1 - guard)
		seen[host[i]] = true
	}
	for code, total := range totals {
		if seen[code] {
			rows = append(rows, q.GuardedDivisionRow{Host: hosts[code], Total: total})
		}
	}
	return rows
}

func (p *plain) arithmeticCast() []q.ArithmeticCastRow {
	var total float64
	calls := p.calls[:len(p.value)]
	for i, v := range p.value {
		total += float64(v*3+calls[i]) * 0.5
	}
	return []q.ArithmeticCastRow{{Total: ql.Some(total)}}
}

// topTen puts row among the first ten in order, if it belongs there.
func topTen[R any](top []R, row R, order func(a, b R) int) []R {
	if len(top) == 10 && order(row, top[9]) > 0 {
		return top
	}
	at, _ := slices.BinarySearchFunc(top, row, order)
	return slices.Insert(top[:min(len(top), 9)], at, row)
}

func (p *plain) threeByName() (top []q.ThreeByNameRow) {
	groups := make([]struct{ n, total, most int64 }, len(names))
	for i := range groups {
		groups[i].most = math.MinInt64
	}
	name := p.name[:len(p.value)]
	for i, v := range p.value {
		g := &groups[name[i]]
		g.n++
		g.total += v
		g.most = max(g.most, v)
	}
	for code, g := range groups {
		if g.n > 0 {
			top = topTen(top, q.ThreeByNameRow{Name: names[code], N: g.n, Total: g.total, Most: g.most}, func(a, b q.ThreeByNameRow) int {
				return cmp.Or(cmp.Compare(b.Total, a.Total), strings.Compare(a.Name, b.Name))
			})
		}
	}
	return top
}

// memberSet has a bit for each member.
type memberSet [16]uint64

func (s *memberSet) add(code uint16) { s[code/64%16] |= 1 << (code % 64) }

func (s *memberSet) count() (n int64) {
	for _, word := range s {
		n += int64(bits.OnesCount64(word))
	}
	return n
}

func (p *plain) patternMembers() []q.PatternMembersRow {
	literal := strings.Trim(clauPattern, "%")
	accepted := make([]bool, len(names))
	for code, name := range names {
		accepted[code] = strings.Contains(strings.ToLower(name), literal)
	}
	var seen memberSet
	for i, code := range p.name {
		if accepted[code] {
			seen.add(p.member[i])
		}
	}
	return []q.PatternMembersRow{{Members: seen.count()}}
}

func (p *plain) membersByHost() (rows []q.MembersByHostRow) {
	var seen [256]memberSet
	host := p.host[:len(p.member)]
	for i, code := range p.member {
		seen[host[i]].add(code)
	}
	for code, name := range hosts {
		if n := seen[code].count(); n > 0 {
			rows = append(rows, q.MembersByHostRow{Host: name, Members: n})
		}
	}
	return rows
}

func (p *plain) minuteAndHost() (top []q.MinuteAndHostRow) {
	const minute = int64(time.Minute)
	first, last, stride := p.time[0]/minute, p.time[len(p.time)-1]/minute, int64(len(hosts))
	groups := make([]struct{ n, total int64 }, (last-first+1)*stride)
	times, host := p.time[:len(p.value)], p.host[:len(p.value)]
	for i, v := range p.value {
		g := &groups[(times[i]/minute-first)*stride+int64(host[i])]
		g.n++
		g.total += v
	}
	for key, g := range groups {
		if g.n > 0 {
			row := q.MinuteAndHostRow{Minute: time.Unix(0, (first+int64(key)/stride)*minute), Host: hosts[int64(key)%stride], Total: g.total}
			top = topTen(top, row, func(a, b q.MinuteAndHostRow) int {
				return cmp.Or(cmp.Compare(b.Total, a.Total), a.Minute.Compare(b.Minute), strings.Compare(a.Host, b.Host))
			})
		}
	}
	return top
}
