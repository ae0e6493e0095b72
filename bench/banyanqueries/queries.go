// Package banyanqueries holds the queries that the benchmark runs on BanyanDB.
package banyanqueries

//go:generate go tool qlc compile
