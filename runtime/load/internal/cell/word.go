package cell

import "math"

// is reports whether text is word, which is lower-case ASCII, in any letter case.
func is(text []byte, word string) bool {
	if len(text) != len(word) {
		return false
	}
	for i, c := range text {
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		if c != word[i] {
			return false
		}
	}
	return true
}

// Missing reports whether text stands for no value among numbers, times or truth values.
func Missing(text []byte) bool {
	switch len(text) {
	case 0:
		return true
	case 1:
		return text[0] == '-'
	case 2:
		return is(text, "na") || string(text) == `\N`
	case 3:
		return is(text, "n/a") || string(text) == "NaT"
	case 4:
		return is(text, "null") || is(text, "none") || is(text, "#n/a") || is(text, "<na>")
	}
	return false
}

// Bool reads true or false in any letter case.
func Bool(text []byte) (value, ok bool) {
	value = is(text, "true")
	return value, value || is(text, "false")
}

// DeclaredBool also reads the words that are truth values only if a schema says so.
func DeclaredBool(text []byte) (value, ok bool) {
	value = is(text, "true") || is(text, "1") || is(text, "t") || is(text, "yes") || is(text, "y")
	return value, value || is(text, "false") || is(text, "0") || is(text, "f") || is(text, "no") || is(text, "n")
}

// NonFinite reads NaN and the infinities.
func NonFinite(text []byte) (float64, bool) {
	sign := 1
	if len(text) > 0 && text[0] == '-' {
		sign, text = -1, text[1:]
	} else if len(text) > 0 && text[0] == '+' {
		text = text[1:]
	}
	if is(text, "nan") {
		return math.NaN(), true
	}
	return math.Inf(sign), is(text, "inf") || is(text, "infinity")
}
