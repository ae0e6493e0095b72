package syntax

// classify gives each word the kind that its position calls for, as the head of
// the grammar describes. It looks a few tokens ahead, so the parser need not.
func (s *statement) classify() {
	s.joinNames()
	if s.at(0).kind == tCreate {
		return
	}
	c := classifier{statement: s, clause: tSelect}
	for i := range s.tokens {
		c.visit(i)
	}
}

// joinNames makes one token of each name in CREATE, in FROM and after AS.
func (s *statement) joinNames() {
	creates := s.at(0).kind == tCreate
	amongNames, kept := creates, 0
	for i := 0; i < len(s.tokens); i++ {
		t := s.tokens[i]
		alias := kept > 1 && s.tokens[kept-1].kind == tAs && s.tokens[kept-2].closesOperand()
		if i > 0 && t.isWord() && (amongNames || alias && s.at(i+1).kind == tMinus) {
			for s.touches(i) && (s.at(i+1).isNamePart() || s.at(i+1).is(tMinus, tStar)) {
				i++
				t.kind, t.End = tName, s.tokens[i].End
			}
			if t.kind > tTrace {
				t.kind = tName
			}
		}
		switch {
		case creates:
		case t.kind == tFrom && !s.touchesName(i):
			amongNames = true
		case t.startsClause():
			amongNames = false
		}
		s.tokens[kept] = t
		kept++
	}
	s.tokens = s.tokens[:kept]
}

// closesOperand reports whether t can be the last token of an operand.
func (t *token) closesOperand() bool {
	return t.isLiteral() || t.isSoftKeyword() || t.is(tName, tNameTail, tClose)
}

// touchesName reports whether the word at i is spelled as part of a column's name.
func (s *statement) touchesName(i int) bool {
	return s.at(i+1).kind == tColons || s.startsRun(i) || s.continuesRun(i)
}

// startsRun reports whether token i is the a of a-b or a*b.
func (s *statement) startsRun(i int) bool {
	return s.touches(i) && s.touches(i+1) && s.at(i+1).is(tMinus, tStar) && s.at(i+2).isNamePart()
}

// continuesRun reports whether token i is the b of a-b or a*b. SELECT*FROM is no name.
func (s *statement) continuesRun(i int) bool {
	return s.startsRun(i-2) && s.at(i-2).isNamePart() && (s.at(i).kind != tFrom || s.at(i-1).kind != tStar)
}

// classifier walks a query, knowing whether an operand or an operator comes next.
type classifier struct {
	*statement
	// clause is the kind of the word that began the current clause.
	clause      int
	wantOperand bool
	// depth counts the open brackets and CASE expressions, and cases only the latter.
	depth, cases int
	// operandStart is the index at which the latest column or value began.
	operandStart int
}

func (c *classifier) visit(i int) {
	t := &c.tokens[i]
	switch {
	case c.clause == tFrom && !t.startsClause():
		return
	case c.wantOperand:
		if !c.continuesRun(i) {
			c.operandStart = i
		}
		if t.isWord() && !c.isKeyword(i) {
			t.kind = tName
		}
	case t.kind == tHaving && c.isInfixHaving(i):
		t.kind = tContains
	}
	c.advance(i)
}

// advance moves the state past token i, whose kind is settled.
func (c *classifier) advance(i int) {
	t := &c.tokens[i]
	switch t.kind {
	case tOpen:
		c.depth++
	case tClose:
		c.depth--
	case tCase:
		c.depth, c.cases = c.depth+1, c.cases+1
		if c.depth > MaxNesting && c.mistakes == nil {
			c.report(t.Span, tooDeep, tooDeepHint)
		}
	case tEnd:
		c.depth, c.cases = c.depth-1, c.cases-1
	}
	if c.depth == 0 && (t.kind == tFrom || t.startsClause()) {
		c.clause = t.kind
	}
	switch t.kind {
	case tNot:
	case tStar:
		c.wantOperand = !c.wantOperand
	case tInt, tParam:
		c.wantOperand = c.at(i-1).kind == tTop
	case tSelect, tWhere, tBy, tHaving, tAnd, tOr, tBetween, tAs, tCase, tWhen, tThen, tElse, tDistinct,
		tLike, tILike, tEscape, tContains, tOpen, tComma:
		c.wantOperand = true
	default:
		c.wantOperand = t.isComparison() || t.isArithmetic()
	}
}

// isKeyword reports whether the word at i is a keyword though an operand is due.
func (c *classifier) isKeyword(i int) bool {
	t, previous, next := c.at(i), c.at(i-1), c.at(i+1)
	switch {
	case next.kind == tColons:
		return false
	case t.kind == tNull:
		return true
	case t.kind == tNot:
		return !c.continuesRun(i) && (!c.startsRun(i) || !c.at(i+2).isWord())
	case t.isReserved():
		return !c.touchesName(i)
	case previous.kind == tAs:
		return false
	}
	switch t.kind {
	case tTrue, tFalse:
		return true
	case tCast, tTryCast:
		return next.kind == tOpen
	case tTop:
		return previous.is(tSelect, tDistinct) && next.is(tInt, tParam)
	case tDistinct:
		all := next.kind == tStar && c.at(i+2).is(tFrom, tClose)
		return previous.is(tSelect, tOpen) && (all || c.operandFollows(i))
	case tCase:
		if next.kind == tWhen && previous.is(tThen, tCase) {
			return c.hasSpareEnd(i)
		}
		return c.operandFollows(i)
	case tWhen:
		return previous.kind == tCase && (next.kind != tWhen || !c.operandFollows(i+1))
	}
	return false
}

// operandFollows reports whether what follows the word at i reads as a new
// operand, and not as the rest of an expression on a column of that name.
func (c *classifier) operandFollows(i int) bool {
	next, after := c.at(i+1), c.at(i+2)
	switch next.kind {
	case tMinus, tPlus:
		return !c.touches(i) && c.touches(i+1)
	case tNot:
		return !c.startsSearch(i + 1)
	case tAs, tLike, tILike, tEscape, tContains, tMatch, tIs, tThen, tElse, tNulls:
		return after.is(tWhen, tThen, tFrom, tComma, tClose, tAs, tColons, tIs, tIn, tBetween, tAnd, tOr) || after.isComparison() ||
			c.startsSearch(i+2) ||
			after.isArithmetic() && (c.at(i).kind == tDistinct || c.startsRun(i+1) || !after.is(tMinus, tPlus))
	case tEnd:
		return c.cases == 0 || c.at(i).kind == tDistinct
	}
	return next.isLiteral() || next.isSoftKeyword() || next.is(tName, tOpen) || next.isReserved() && c.touchesName(i+1)
}

// startsSearch reports whether a predicate such as LIKE 'a%' or NOT IN (1) begins at i.
func (c *classifier) startsSearch(i int) bool {
	if c.at(i).kind == tNot {
		return c.at(i+1).is(tIn, tBetween, tLike, tILike, tContains, tHaving)
	}
	return c.at(i).is(tLike, tILike, tContains, tHaving, tMatch) && (c.at(i+1).isLiteral() || c.at(i+1).kind == tOpen)
}

// hasSpareEnd tells "THEN CASE WHEN" from a column named case: only the former
// is followed, in its clause, by more ENDs than the other CASE expressions need.
func (c *classifier) hasSpareEnd(i int) bool {
	// The search is bounded to stay linear, and then takes the commoner reading.
	const horizon = 128
	spare := -c.cases
	for ahead := i + 1; ahead < min(i+horizon, len(c.tokens)); ahead++ {
		switch t := c.at(ahead); {
		case t.kind == tEnd:
			spare++
		case t.kind == tCase:
			spare--
		case t.is(tFrom, tGroup, tOrder, tLimit) && !c.touchesName(ahead):
			return spare > 0
		}
	}
	return spare > 0 || i+horizon < len(c.tokens)
}

// isInfixHaving reports whether the HAVING at i is the operator. Where no clause
// can begin it needs only its values. In WHERE it also needs a column that is not
// the right side of something else, and values that are not the start of something else.
func (c *classifier) isInfixHaving(i int) bool {
	if c.at(i-1).kind == tNot || c.depth > 0 {
		return true
	}
	end, ok := c.skipValues(i + 1)
	if !ok || c.clause == tFrom || c.clause == tGroup {
		return false
	}
	column := c.at(c.operandStart).is(tName, tString) && c.at(i-1).kind != tClose
	before, after := c.at(c.operandStart-1), c.at(end)
	rightSide := before.isComparison() || before.isArithmetic() || before.is(tLike, tILike, tEscape, tContains)
	leftSide := after.isComparison() || after.isArithmetic() || after.is(tIs, tIn, tBetween, tNot)
	return column && (c.clause != tWhere || !rightSide && !leftSide)
}

// skipValues returns the index after the literal, or list of literals, at i.
func (c *classifier) skipValues(i int) (end int, ok bool) {
	if c.at(i).kind != tOpen {
		if c.at(i).is(tMinus, tPlus) {
			i++
		}
		return i + 1, c.at(i).isLiteral()
	}
	end = i + 1
	for c.at(end).isLiteral() || c.at(end).is(tComma, tMinus, tPlus) {
		end++
	}
	return end + 1, c.at(end).kind == tClose
}
