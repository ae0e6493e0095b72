// Package sample holds the generated queries that package remote is tested with.
package sample

//go:generate go run github.com/qlc/qlc/cmd/qlc compile
