package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	q "github.com/qlc/qlc/bench/queries"
)

// suite returns the queries that run on a dataset.
func suite(d dataset) []query {
	if d.shape == requests {
		return requestQueries(d)
	}
	if d.shape == wikipedia {
		return []query{
			manyWith(q.WikiEditors, q.WikiEditorsParams{Pattern: "%univers%"}),
			many(q.WikiTopPages),
			many(q.WikiHourly),
			manyWith(q.WikiCountries, q.WikiCountriesParams{Channel: "#en.wikipedia"}),
			many(q.WikiSizes),
		}
	}
	return slices.Concat(eightShapes(), filters(), expressions(), groupings(), searches(), rawRows(d))
}

const clauPattern = "%clau%"

// eightShapes returns the queries that also have a hand-written loop.
func eightShapes() []query {
	return []query{
		one(q.TwoRanges),
		many(q.AvgByHost),
		many(q.GuardedDivision),
		one(q.ArithmeticCast),
		many(q.ThreeByName),
		oneWith(q.PatternMembers, q.PatternMembersParams{Pattern: clauPattern}),
		many(q.MembersByHost),
		many(q.MinuteAndHost),
	}
}

// keeping binds a template four times, to keep 0%, 1%, 50% and 100%.
func keeping(bind func(percent int64) query) (list []query) {
	for _, percent := range []int64{0, 1, 50, 100} {
		list = append(list, bind(percent).with(fmt.Sprint(percent), fmt.Sprintf("keeping %d%%", percent)))
	}
	return list
}

func filters() []query {
	window := func(length time.Duration) query {
		since := firstTime.Add(7 * time.Hour)
		return manyWith(q.TimeWindow, q.TimeWindowParams{Since: since, Until: since.Add(length)})
	}
	return append(
		keeping(func(percent int64) query { return oneWith(q.FilterNarrow, q.FilterNarrowParams{Below: percent}) }),
		one(q.FilterNothing),
		oneWith(q.FilterWide, q.FilterWideParams{Below: math.MinInt64 / 50 * 49}).with("1", "keeping 1%"),
		oneWith(q.FilterWide, q.FilterWideParams{Below: 0}).with("50", "keeping 50%"),
		oneWith(q.FilterFloat, q.FilterFloatParams{Above: 990}).with("990", "above 990 of 1,000"),
		oneWith(q.FilterFloat, q.FilterFloatParams{Above: 500}).with("500", "above 500 of 1,000"),
		one(q.FilterNulls),
		one(q.FilterIsNull),
		one(q.FilterSeveral),
		one(q.FilterColumns), one(q.FilterTexts),
		window(15*time.Minute).with("1", "over 1% of the day"),
		window(12*time.Hour).with("50", "over 50% of the day"),
		oneWith(q.IndexedHost, q.IndexedHostParams{Host: hosts[3]}),
		oneWith(q.IndexedName, q.IndexedNameParams{Name: names[42]}),
		oneWith(q.PlainTag, q.PlainTagParams{Session: "session-4242"}),
		oneWith(q.InNames, q.InNamesParams{Names: names[100:200]}),
		one(q.InIntegers), one(q.InSparse),
	)
}

func expressions() []query {
	return []query{
		one(q.SumNarrow), one(q.SumFloat), one(q.Extremes),
		one(q.CheckedArithmetic), one(q.WideArithmetic), one(q.FloatArithmetic),
		one(q.CastFloat), one(q.CastText),
		one(q.CaseFirstArm), one(q.CaseMixed), one(q.Coalesce), many(q.FilteredAggregates),
		one(q.TextLength), many(q.TextPrefix), many(q.TextConcat), many(q.TextUpper),
	}
}

func groupings() []query {
	return slices.Concat(
		[]query{
			many(q.CountByHost), many(q.ByNullable), many(q.BySession), many(q.ByAccount),
			many(q.ByTwoKeys), many(q.ByThreeKeys), many(q.BySparse), many(q.ByHashed), many(q.ByRarePairs),
			many(q.ByComputed), many(q.ByFloatBand), many(q.ByCase), many(q.ByFiveMinutes),
			one(q.DistinctLow), one(q.DistinctHigh), one(q.DistinctWide), many(q.DistinctByName),
			one(q.Percentile), many(q.PercentileByHost), many(q.SelectDistinct),
		},
		keeping(func(percent int64) query { return manyWith(q.Having16, q.Having16Params{Below: percent}) }),
		keeping(func(percent int64) query { return manyWith(q.Having1024, q.Having1024Params{Below: percent}) }),
		keeping(func(percent int64) query { return manyWith(q.Having65536, q.Having65536Params{Below: percent}) }),
	)
}

func searches() []query {
	return []query{
		one(q.Contains0), one(q.Contains1), one(q.Contains16), one(q.Contains256), one(q.ContainsText),
		many(q.PatternPrefix), one(q.PatternBroad),
		manyWith(q.PatternPage, q.PatternPageParams{Pattern: clauPattern}),
	}
}

func rawRows(d dataset) []query {
	return []query{
		many(q.TopRows),
		many(q.LatestErrors),
		manyWith(q.DeepOffset, q.DeepOffsetParams{Skip: int64(d.rows / 100)}),
		many(q.FullOrder),
		streamed(q.RawScan),
	}
}
