package syntax

import (
	"slices"

	"github.com/antlr4-go/antlr/v4"

	"github.com/qlc/qlc/gen"
)

// Short names for the kinds of token that this package looks for.
const (
	tSelect         = gen.BydbQLLexerSELECT
	tFrom           = gen.BydbQLLexerFROM
	tWhere          = gen.BydbQLLexerWHERE
	tGroup          = gen.BydbQLLexerGROUP
	tOrder          = gen.BydbQLLexerORDER
	tBy             = gen.BydbQLLexerBY
	tHaving         = gen.BydbQLLexerHAVING
	tLimit          = gen.BydbQLLexerLIMIT
	tOffset         = gen.BydbQLLexerOFFSET
	tWith           = gen.BydbQLLexerWITH
	tAnd            = gen.BydbQLLexerAND
	tOr             = gen.BydbQLLexerOR
	tNot            = gen.BydbQLLexerNOT
	tIn             = gen.BydbQLLexerIN
	tBetween        = gen.BydbQLLexerBETWEEN
	tNull           = gen.BydbQLLexerNULL
	tAsc            = gen.BydbQLLexerASC
	tDesc           = gen.BydbQLLexerDESC
	tAggregate      = gen.BydbQLLexerAGGREGATE
	tField          = gen.BydbQLLexerFIELD
	tTag            = gen.BydbQLLexerTAG
	tTime           = gen.BydbQLLexerTIME
	tTrace          = gen.BydbQLLexerTRACE
	tAs             = gen.BydbQLLexerAS
	tCase           = gen.BydbQLLexerCASE
	tCast           = gen.BydbQLLexerCAST
	tContains       = gen.BydbQLLexerCONTAINS
	tCreate         = gen.BydbQLLexerCREATE
	tDistinct       = gen.BydbQLLexerDISTINCT
	tElse           = gen.BydbQLLexerELSE
	tEnd            = gen.BydbQLLexerEND
	tEscape         = gen.BydbQLLexerESCAPE
	tFalse          = gen.BydbQLLexerFALSE
	tILike          = gen.BydbQLLexerILIKE
	tIs             = gen.BydbQLLexerIS
	tLike           = gen.BydbQLLexerLIKE
	tMatch          = gen.BydbQLLexerMATCH
	tNulls          = gen.BydbQLLexerNULLS
	tShow           = gen.BydbQLLexerSHOW
	tThen           = gen.BydbQLLexerTHEN
	tTop            = gen.BydbQLLexerTOP
	tTrue           = gen.BydbQLLexerTRUE
	tTryCast        = gen.BydbQLLexerTRY_CAST
	tWhen           = gen.BydbQLLexerWHEN
	tName           = gen.BydbQLLexerNAME
	tInt            = gen.BydbQLLexerINT
	tFloat          = gen.BydbQLLexerFLOAT
	tNameTail       = gen.BydbQLLexerNAME_TAIL
	tString         = gen.BydbQLLexerSTRING
	tParam          = gen.BydbQLLexerPARAM
	tEqual          = gen.BydbQLLexerEQ
	tGreaterOrEqual = gen.BydbQLLexerGE
	tStar           = gen.BydbQLLexerSTAR
	tSlash          = gen.BydbQLLexerSLASH
	tMinus          = gen.BydbQLLexerMINUS
	tPlus           = gen.BydbQLLexerPLUS
	tConcat         = gen.BydbQLLexerCONCAT
	tColons         = gen.BydbQLLexerCOLONS
	tComma          = gen.BydbQLLexerCOMMA
	tOpen           = gen.BydbQLLexerOPEN
	tClose          = gen.BydbQLLexerCLOSE
	tSemicolon      = gen.BydbQLLexerSEMICOLON
	tComment        = gen.BydbQLLexerCOMMENT
	tUnclosed       = gen.BydbQLLexerUNCLOSED
	tStray          = gen.BydbQLLexerSTRAY
)

// token is one of the lexer's tokens, with the kind and extent that the parser is to see.
// The parser asks only for its kind and index, so Token stays nil and the lexer's own is freed.
type token struct {
	antlr.Token
	Span
	kind, index int
}

func (t *token) GetTokenType() int       { return t.kind }
func (t *token) GetTokenIndex() int      { return t.index }
func (t *token) SetTokenIndex(index int) { t.index = index }
func (t *token) GetChannel() int         { return antlr.TokenDefaultChannel }

func (t *token) is(kinds ...int) bool { return slices.Contains(kinds, t.kind) }

// The classes below rely on the order of the grammar's tokens.

func (t *token) isReserved() bool    { return tSelect <= t.kind && t.kind <= tDesc }
func (t *token) isSoftKeyword() bool { return tAggregate <= t.kind && t.kind <= tWhen }
func (t *token) isWord() bool        { return tSelect <= t.kind && t.kind <= tName }
func (t *token) isComparison() bool  { return tEqual <= t.kind && t.kind <= tGreaterOrEqual }
func (t *token) isArithmetic() bool  { return tStar <= t.kind && t.kind <= tConcat }

// isNamePart reports whether t can follow the hyphen of a name.
func (t *token) isNamePart() bool { return tSelect <= t.kind && t.kind <= tNameTail }

func (t *token) isLiteral() bool { return t.is(tInt, tFloat, tString, tParam, tNull, tTrue, tFalse) }

// startsClause reports whether t is a reserved word that begins a clause after FROM.
func (t *token) startsClause() bool {
	return t.is(tWhere, tGroup, tHaving, tOrder, tLimit, tOffset, tWith)
}
