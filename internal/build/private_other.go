//go:build !unix

package build

// checkPrivate relies on the access list that a user's cache folder inherits.
func checkPrivate(string) error { return nil }
