// Package qlc carries the source that "qlc run" builds queries against, so that
// the command works from any folder. Hosts import the packages under runtime.
package qlc

import "embed"

// Source is the part of this module that a query's binary is built from.
//
//go:embed go.mod go.sum runtime internal/runner internal/wire
var Source embed.FS
