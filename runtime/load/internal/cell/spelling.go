package cell

import "bytes"

// Parse reads a date, with or without a time of day and a zone, into t.
func (t *Time) Parse(text []byte) bool {
	if len(text) < len("1/2/03") || len(text) > 64 {
		return false
	}
	*t = Time{}
	r := reader{text: text}
	if t.isoPrefix(text) {
		r.at = len("2006-01-02T15:04:05")
		if r.done() || len(text) == r.at+1 && text[r.at] == 'Z' {
			t.zoned = !r.done()
			return true
		}
		return r.afterSeconds(t) && r.zone(t) && r.done()
	}
	needsYear, ok := r.date(t)
	if !ok || r.done() {
		return ok && !needsYear
	}
	if !r.skip('T') && !r.skip(':') && !r.gap() || !r.clock(t) || !r.zone(t) {
		return false
	}
	if needsYear {
		r.gap()
		var digits int
		if t.parts[0], digits = r.number(); digits != 4 {
			return false
		}
	}
	return r.done()
}

// isoPrefix reads the 2006-01-02T15:04:05 with which most times begin.
func (t *Time) isoPrefix(s []byte) bool {
	if len(s) < 19 || s[4] != '-' || s[7] != '-' || s[10] != 'T' && s[10] != ' ' || s[13] != ':' || s[16] != ':' {
		return false
	}
	century, year, month, d := pair(s[0], s[1]), pair(s[2], s[3]), pair(s[5], s[6]), pair(s[8], s[9])
	h, m, sec := pair(s[11], s[12]), pair(s[14], s[15]), pair(s[17], s[18])
	if century|year|month|d|h|m|sec < 0 || h > 23 || m > 59 || sec > 59 {
		return false
	}
	t.parts, t.second = [3]int{century*100 + year, month, d}, h*3600+m*60+sec
	return true
}

func pair(tens, ones byte) int {
	if tens-'0' > 9 || ones-'0' > 9 {
		return -1
	}
	return int(tens-'0')*10 + int(ones-'0')
}

type reader struct {
	text []byte
	at   int
}

func (r *reader) done() bool { return r.at == len(r.text) }

func (r *reader) peek() byte {
	if r.at < len(r.text) {
		return r.text[r.at]
	}
	return 0
}

func (r *reader) skip(c byte) bool {
	if r.peek() != c {
		return false
	}
	r.at++
	return true
}

// gap skips commas and spaces.
func (r *reader) gap() bool {
	start := r.at
	for r.skip(' ') || r.skip(',') {
		continue
	}
	// Newer locale data puts this before AM and PM.
	if narrow := []byte("\u202f"); bytes.HasPrefix(r.text[r.at:], narrow) {
		r.at += len(narrow)
	}
	return r.at > start
}

func (r *reader) number() (n, digits int) {
	for ; isDigit(r.peek()) && digits < 9; digits++ {
		n = n*10 + int(r.text[r.at]-'0')
		r.at++
	}
	return n, digits
}

func (r *reader) word() []byte {
	start := r.at
	for r.peek()|0x20-'a' < 26 {
		r.at++
	}
	return r.text[start:r.at]
}

var (
	months   = []string{"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"}
	weekdays = []string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
)

// name reads one of names or its abbreviation, and returns its position from 1, or 0.
func (r *reader) name(names []string) int {
	start := r.at
	if word := r.word(); len(word) >= 3 {
		for i, name := range names {
			if is(word, name[:min(len(word), len(name))]) {
				r.skip('.')
				return i + 1
			}
		}
	}
	r.at = start
	return 0
}

// date reads the date. In "Fri Mar 1 10:00:00 2024" the year is still to come.
func (r *reader) date(t *Time) (needsYear, ok bool) {
	if r.name(weekdays) > 0 {
		r.gap()
	}
	if month := r.name(months); month > 0 {
		_ = r.gap() || r.skip('-')
		d, dayDigits := r.number()
		end := r.at
		_ = r.gap() || r.skip('-')
		year, digits := r.number()
		t.parts = [3]int{year, month, d}
		if r.peek() == ':' {
			r.at = end
			return true, dayDigits > 0
		}
		return false, dayDigits > 0 && digits == 4
	}
	first, firstDigits := r.number()
	if firstDigits == 8 {
		t.parts = [3]int{first / 1e4, first / 100 % 100, first % 100}
		return false, r.peek() == 'T'
	}
	mark := r.peek()
	if firstDigits == 0 || mark != '-' && mark != '/' && mark != '.' && mark != ' ' {
		return false, false
	}
	r.at++
	month := r.name(months)
	middle, middleDigits := r.number()
	if !r.skip(mark) {
		return false, false
	}
	last, lastDigits := r.number()
	switch {
	case month > 0 && middleDigits > 0, month == 0 && (middleDigits < 1 || middleDigits > 2 || mark == ' '):
		return false, false
	case firstDigits == 4:
		t.parts = [3]int{first, month + middle, last}
		return false, lastDigits == 1 || lastDigits == 2
	case firstDigits > 2 || lastDigits != 2 && lastDigits != 4 || lastDigits == 4 && last < 100:
		return false, false
	case month > 0:
		t.parts = [3]int{fullYear(last), month, first}
		return false, true
	}
	t.parts, t.Loose, t.Likely = [3]int{first, middle, last}, true, DMY|MDY
	if lastDigits == 2 && mark == '-' {
		t.Likely = AnyOrder
	} else if mark == '.' {
		t.Likely = DMY
	}
	// 1.2.10 is a version.
	return false, mark != '.' || lastDigits == 4 || firstDigits == 2 && middleDigits == 2
}

func (r *reader) clock(t *Time) bool {
	h, digits := r.number()
	var m, s int
	switch {
	case digits == 6:
		h, m, s = h/1e4, h/100%100, h%100
	case digits < 1 || digits > 2 || !r.skip(':'):
		return false
	default:
		if m, digits = r.number(); digits == 2 && r.skip(':') {
			s, digits = r.number()
		} else if r.peek() == '.' || r.peek() == ',' {
			return false
		}
		if digits != 2 {
			return false
		}
	}
	t.second = h*3600 + m*60 + s
	return m < 60 && s < 60 && (h < 24 || t.second == day) && r.afterSeconds(t)
}

// afterSeconds reads a fraction, and AM or PM.
func (r *reader) afterSeconds(t *Time) bool {
	if r.skip('.') || r.skip(',') {
		n, digits := r.number()
		if digits == 0 {
			return false
		}
		t.nano = n * int(powersOfTen[9-digits])
	}
	if r.done() || r.peek() == 'Z' {
		return true
	}
	start := r.at
	r.gap()
	word := r.word()
	if !is(word, "am") && !is(word, "pm") {
		r.at = start
		return true
	}
	hour := t.second / 3600
	if t.second %= day / 2; is(word, "pm") {
		t.second += day / 2
	}
	return hour <= 12
}

// zone reads an offset, if there is one. A name such as CST means several zones,
// so it is only passed over after an offset.
func (r *reader) zone(t *Time) bool {
	if r.skip('Z') {
		t.zoned = true
		return true
	}
	start := r.at
	r.gap()
	word := r.word()
	t.zoned = is(word, "z") || is(word, "utc") || is(word, "gmt")
	if len(word) > 0 && !t.zoned {
		return false
	}
	west := r.skip('-')
	if !west && !r.skip('+') {
		if !t.zoned {
			r.at = start
		}
		return true
	}
	h, digits := r.number()
	m, minuteDigits := 0, 2
	if digits == 4 {
		h, m, digits = h/100, h%100, 2
	} else if r.skip(':') {
		m, minuteDigits = r.number()
	}
	if t.zoned, t.offset = true, h*3600+m*60; west {
		t.offset = -t.offset
	}
	if end := r.at; !r.skip(' ') || len(r.word()) < 3 {
		r.at = end
	}
	return digits >= 1 && digits <= 2 && minuteDigits == 2 && h < 24 && m < 60
}
