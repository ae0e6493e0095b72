package load

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"time"

	"github.com/qlc/qlc/runtime/load/internal/cell"
)

// plainTime reads the times that need nothing settled: ISO 8601, and whole epochs.
func (l *loader) plainTime(written *cell.Time, text []byte) (int64, bool) {
	if len(text) > 4 && text[4] == '-' && written.Parse(text) && !written.Loose {
		return written.Instant(0, l.settings.zone)
	}
	if n, ok := cell.Int(text); ok && l.settings.epochUnit == 0 {
		unit := cell.EpochUnit(float64(n))
		return n * unit, unit != 0
	}
	return 0, false
}

var errTimeRange = errors.New("is no day of the calendar from 1677-09-22 to 2262-04-10, the range of TIMESTAMP")

func (l *loader) appendTime(t *target, text []byte) (err error) {
	var written cell.Time
	switch n, isInt := cell.Int(text); {
	case isInt && l.settings.epochUnit == 0 && written.Compact(n):
	case isInt || !written.Parse(text) && !written.Month(text):
		return l.appendEpoch(t, text)
	case written.Loose && t.order == 0:
		if t.order, err = l.orderOf(t); err != nil {
			return err
		}
	}
	nanos, ok := written.Instant(t.order, l.settings.zone)
	if !ok {
		return errTimeRange
	}
	t.builder.AppendInt(nanos)
	return nil
}

func (l *loader) orderOf(t *target) (cell.Order, error) {
	if l.settings.order != 0 {
		return l.settings.order, nil
	}
	if err := l.survey(l.ctx); err != nil {
		return 0, err
	}
	if p := l.in.byName[t.name]; p != nil {
		return l.dateOrder(l.in, p)
	}
	return 0, errors.New("needs --date-order")
}

func (l *loader) appendEpoch(t *target, text []byte) error {
	// Nobody writes thousands in an epoch, so either mark is the decimal one.
	if at := bytes.IndexByte(text, ','); at >= 0 {
		l.scratch = append(l.scratch[:0], text...)
		text, l.scratch[at] = l.scratch, '.'
	}
	n, ok := cell.Float(text)
	if !ok {
		return errWrongType
	}
	unit := cmp.Or(l.settings.epochUnit, cell.EpochUnit(n))
	if unit == 0 {
		return errors.New("could count seconds or a smaller unit; choose with --epoch-unit s, ms, us, ns or excel, or pass --time none")
	}
	var nanos int64
	if unit == excelDay {
		nanos, ok = l.wallTime(time.UnixMilli(int64(math.Round(max(-1e6, min(n-excelEpoch, 1e6)) * (excelDay / 1e6)))))
	} else {
		nanos, ok = cell.Scaled(text, unit, true)
	}
	if !ok {
		return errTimeRange
	}
	t.builder.AppendInt(nanos)
	return nil
}

// wallTime returns the instant at which clocks of the chosen zone showed what wall shows in UTC.
func (l *loader) wallTime(wall time.Time) (int64, bool) {
	seconds := wall.Unix()
	if l.settings.zone != nil {
		seconds = cell.FromWall(seconds, l.settings.zone)
	}
	return cell.Nanos(seconds, int64(wall.Nanosecond()))
}
