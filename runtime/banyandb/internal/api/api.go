// Package api names the methods, fields and constants of BanyanDB's gRPC
// interface that qlc uses. A field's name starts with its message's.
package api

import (
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/schema"
)

// The registries of schema objects. Each has the methods Get, List, Create and Update.
const (
	Groups   = "/banyandb.database.v1.GroupRegistryService/"
	Rules    = "/banyandb.database.v1.IndexRuleRegistryService/"
	Bindings = "/banyandb.database.v1.IndexRuleBindingRegistryService/"
)

// Only is the field of a message that wraps one value or list: a registry's
// request or reply, a string, a number, an array, a list of names or of families.
const Only = 1

// Kind holds what differs between measures and streams.
type Kind struct {
	// Registry holds the tables, and Service has the methods Query and Write.
	Registry, Service string
	// Catalog marks the groups and bindings of this kind.
	Catalog int64

	TableEntity, TableCreated                     wire.Number
	QueryOffset, QueryLimit, QueryOrder           wire.Number
	QueryCriteria, QueryTags, QueryStages         wire.Number
	RowTime, RowFamilies, RowFields, RowElementID wire.Number
	RowSeries                                     wire.Number
}

// Kinds is indexed by schema.Kind. A field that a kind lacks is -1.
var Kinds = [...]Kind{
	schema.Measure: {
		Registry: "/banyandb.database.v1.MeasureRegistryService/", Service: "/banyandb.measure.v1.MeasureService/",
		Catalog: 2, TableEntity: 4, TableCreated: 9,
		QueryCriteria: 4, QueryTags: 5, QueryOffset: 10, QueryLimit: 11, QueryOrder: 12, QueryStages: 14,
		RowTime: 1, RowFamilies: 2, RowFields: 3, RowSeries: 4, RowElementID: -1,
	},
	schema.Stream: {
		Registry: "/banyandb.database.v1.StreamRegistryService/", Service: "/banyandb.stream.v1.StreamService/",
		Catalog: 1, TableEntity: 3, TableCreated: 5,
		QueryOffset: 4, QueryLimit: 5, QueryOrder: 6, QueryCriteria: 7, QueryTags: 8, QueryStages: 10,
		RowElementID: 1, RowTime: 2, RowFamilies: 3, RowFields: -1, RowSeries: -1,
	},
}

// The fields of schema objects. Every object starts with its identity.
const (
	Identity      = 1
	IdentityGroup = 1
	IdentityName  = 2

	GroupCatalog     = 2
	GroupOptions     = 3
	OptionsShards    = 1
	OptionsSegment   = 2
	OptionsRetention = 3
	OptionsReplicas  = 6

	TableFamilies    = 2
	MeasureFields    = 3
	MeasureIndexMode = 7
	FamilyName       = 1
	FamilyTags       = 2
	ColumnName       = 1
	ColumnType       = 2

	RuleTags     = 2
	RuleType     = 3
	RuleUpdated  = 4
	RuleAnalyzer = 5

	BindingRules   = 2
	BindingSubject = 3
	BindingBegin   = 4
	BindingExpire  = 5
	BindingUpdated = 6
	SubjectCatalog = 1
	SubjectName    = 2
)

// The fields of a query. Those after QueryRange belong to measures.
const (
	QueryGroups    = 1
	QueryName      = 2
	QueryRange     = 3
	QueryFields    = 6
	QueryGroupBy   = 7
	QueryAggregate = 8
	QueryTrace     = 13

	RangeBegin        = 1
	RangeEnd          = 2
	OrderDirection    = 2
	AggregateFunction = 1
	AggregateField    = 2

	CriteriaLogic     = 1
	CriteriaCondition = 2
	LogicOp           = 1
	LogicLeft         = 2
	LogicRight        = 3
	ConditionTag      = 1
	ConditionOp       = 2
	ConditionValue    = 3
)

// The fields of a query's reply. A cell is a tag or a field of a row.
const (
	ReplyRows  = 1
	ReplyTrace = 2
	CellName   = 1
	CellValue  = 2

	TraceSpans   = 2
	SpanNotes    = 4
	SpanName     = 5
	SpanChildren = 6
	NoteKey      = 1
	NoteValue    = 2
)

// Ascending is the OrderDirection of time order.
const Ascending = 2

// The values of LogicOp.
const (
	And = 1
	Or  = 2
)

// The values of ConditionOp that are ever sent.
const (
	Equal          = 1
	Less           = 3
	Greater        = 4
	LessOrEqual    = 5
	GreaterOrEqual = 6
	In             = 9
)

// Function is a value of AggregateFunction. The server's mean is left out: it is wrong below 1.
type Function int64

// The functions that are ever sent.
const (
	Max   Function = 2
	Min   Function = 3
	Count Function = 4
	Sum   Function = 5
)

// String returns the function as BydbQL spells it.
func (f Function) String() string {
	return [...]string{Max: "MAX", Min: "MIN", Count: "COUNT", Sum: "SUM"}[f]
}

// IndexTypes is indexed by the values of RuleType.
var IndexTypes = []schema.IndexType{schema.Unspecified, schema.Inverted, schema.Skipping, schema.Tree}
