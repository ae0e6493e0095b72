package ql

import "encoding/json"

// Null is a value that may be NULL. The zero Null is NULL.
type Null[T any] struct {
	V     T
	Valid bool
}

// Some returns v as a value that is not NULL.
func Some[T any](v T) Null[T] { return Null[T]{V: v, Valid: true} }

// Or returns the value, or fallback if it is NULL.
func (n Null[T]) Or(fallback T) T {
	if n.Valid {
		return n.V
	}
	return fallback
}

// MarshalJSON writes the value, or null.
func (n Null[T]) MarshalJSON() ([]byte, error) {
	if !n.Valid {
		return []byte("null"), nil
	}
	return json.Marshal(n.V)
}

// UnmarshalJSON reads a value, or null.
func (n *Null[T]) UnmarshalJSON(data []byte) error {
	var v *T
	if err := json.Unmarshal(data, &v); err != nil {
		return err
	}
	*n = Null[T]{}
	if v != nil {
		*n = Some(*v)
	}
	return nil
}
