package load

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/qlc/qlc/runtime/load/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// How strongly a column's name says that it is the time.
const (
	unrelated = iota
	suggestive
	customary
	definite
	literal
)

var (
	definiteName   = regexp.MustCompile(`(?i)^[@_]*(time|time[ _]?stamp|date[ _/]?time)$`)
	customaryName  = regexp.MustCompile(`(?i)^[@_]*(ts|t|date|when|epoch|unix|(event|unix|epoch)[ _]?(time|timestamp))([ _]?\(?(s|ms|us|ns|utc)\)?)?$`)
	suggestiveName = regexp.MustCompile(`(?i:time|epoch|unix|created|updated|(^|[^a-z])(ts|date|datum|day|at)($|[^a-z]))|[a-z](At|Ts|Date)$`)
)

func nameRank(name string) int {
	switch {
	case name == "time":
		return literal
	case definiteName.MatchString(name):
		return definite
	case customaryName.MatchString(name):
		return customary
	case suggestiveName.MatchString(name):
		return suggestive
	}
	return unrelated
}

// timeScore says how good a time the column is for so many rows. Zero is none.
// A well-named column counts even with a bad cell, for Load to report: choosing
// another in its place would change the meaning of every query.
func (f *Files) timeScore(p *profile, rows int64, leftmost bool) int {
	rank, complete := nameRank(p.name), p.typed-p.nulls == rows && p.can != 0
	written := p.times > 0 && 2*p.times >= p.typed+p.untyped
	counted := p.times == 0 && p.mostlyTyped() && rank > unrelated && f.couldBeEpochs(p, rank)
	switch {
	case rank >= definite && (written || counted || rows == 0):
		return 10 + rank
	case complete && written:
		return 4 + 2*rank
	case complete && counted:
		return 3 * rank
	case rank == customary && (written || counted), rank == suggestive && written && leftmost:
		return 1
	}
	return 0
}

func (f *Files) couldBeEpochs(p *profile, rank int) bool {
	if p.least > p.most || f.settings.epochUnit != 0 && rank >= customary {
		return p.least <= p.most
	}
	var date cell.Time
	unit := cell.EpochUnit(p.least)
	// A response_time may be as large as a time, but not in every row.
	recent := func(n float64) bool {
		nanos := n * float64(cell.EpochUnit(n))
		return nanos >= 946e15 && nanos < 4103e15 // 2000 to 2100
	}
	if date.Compact(int64(p.least)) && date.Compact(int64(p.most)) || rank >= definite && recent(p.most) {
		return true
	}
	return unit != 0 && unit == cell.EpochUnit(p.most) && (rank >= customary || recent(p.least) && recent(p.most))
}

// chooseTimes names the time column of each surveyed file, among the eligible.
func (f *Files) chooseTimes(eligible func(in *file, name string) bool) (map[*file]string, error) {
	times := map[*file]string{}
	if f.settings.Time == None {
		return times, nil
	}
	// A column is judged over all the files that have it, so that they choose alike.
	whole, rows := map[string]*profile{}, map[string]int64{}
	for _, in := range f.files {
		for _, p := range in.columns {
			if whole[p.name] == nil {
				whole[p.name] = newProfile(p.name)
			}
			whole[p.name].add(p)
			rows[p.name] += in.rows
		}
	}
	var timed, timeless *file
	for _, in := range f.files {
		var names, candidates []string
		score := func(name string) int { return f.timeScore(whole[name], rows[name], name == in.columns[0].name) }
		for _, p := range in.columns {
			if names = append(names, p.name); eligible(in, p.name) && score(p.name) > 0 {
				candidates = append(candidates, p.name)
			}
		}
		slices.SortStableFunc(candidates, func(a, b string) int { return score(b) - score(a) })
		if f.settings.Time != "" {
			if candidates = f.namedTime(names); candidates == nil && in.rows > 0 {
				return nil, ql.Errorf(ql.InvalidArgument, "%s: --time names %q, and the columns are %s", in.name, f.settings.Time, listNames(names))
			}
		}
		if len(candidates) > 0 {
			times[in], timed = candidates[0], cmp.Or(timed, in)
		} else if in.rows > 0 {
			timeless = cmp.Or(timeless, in)
		}
		if len(candidates) > 0 && f.settings.Time == "" && nameRank(candidates[0]) < definite && (len(candidates) > 1 || whole[candidates[0]].times == 0) {
			f.notice("the time is column %q; --time chooses another, or none", candidates[0])
		}
	}
	switch {
	case timeless != nil && timed != nil:
		return nil, ql.Errorf(ql.InvalidArgument, "%s has no time column, and %s has %q; load them as two tables, or pass --time none", timeless.name, timed.name, times[timed])
	case timeless != nil:
		f.notice("%s has no column with a time in every row, so time only numbers the rows; --time names a column, and --epoch-unit the unit of its numbers", timeless.name)
	}
	return times, nil
}

// namedTime returns the name that Options.Time means, if it is among names.
func (f *Files) namedTime(names []string) []string {
	at := slices.Index(names, f.settings.Time)
	if at < 0 {
		at = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, f.settings.Time) })
	}
	if at < 0 {
		return nil
	}
	return names[at : at+1]
}

// timesFor names the time column of each file, which unless it is chosen is one
// that the table lacks. Mostly the names suffice, and nothing need be surveyed.
func (f *Files) timesFor(ctx context.Context, table *schema.Table) (map[*file]string, error) {
	columns := newMatcher(table.Columns)
	spare := func(in *file, name string) bool {
		// Of Time and time in one file, only one spells the table's time_column.
		found := columns.find(name)
		rival := func(other string) bool { return tableName(other) == table.Columns[found[0]].Name }
		return !f.settings.skips(name) && (found == nil || !columns.spells(name) && slices.ContainsFunc(in.names, rival))
	}
	times := map[*file]string{}
	for _, in := range f.files {
		candidates := slices.DeleteFunc(slices.Clone(in.names), func(name string) bool { return !spare(in, name) || nameRank(name) < customary })
		if slices.Contains(candidates, "time") {
			candidates = []string{"time"}
		}
		if f.settings.Time != "" {
			candidates = f.namedTime(in.names)
		}
		if len(candidates) == 1 && f.settings.Time != None {
			times[in] = candidates[0]
		} else if in.size > 0 && f.settings.Time != None {
			if err := f.survey(ctx); err != nil {
				return nil, err
			}
			return f.chooseTimes(spare)
		}
	}
	return times, nil
}
