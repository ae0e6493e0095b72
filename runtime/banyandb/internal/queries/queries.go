// Package queries holds the generated queries of package banyandb's tests.
package queries

//go:generate go run github.com/qlc/qlc/cmd/qlc compile
