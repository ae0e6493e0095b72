// Package queries holds the service's table and queries, and the code generated from them.
package queries

//go:generate go tool qlc compile
