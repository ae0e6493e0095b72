package analyzer

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTokens(t *testing.T) {
	const text = "PUT /v2/Cart_Item it's 3.14 数据"
	assert.Equal(t, []string{text}, slices.Collect(tokens("keyword", text)))
	assert.Equal(t, []string{"put", "v", "cart", "item", "it", "s", "数据"}, slices.Collect(tokens("simple", text)))
	assert.Equal(t, []string{"put", "v2", "cart_item", "it's", "3.14", "数", "据"}, slices.Collect(tokens("standard", text)))
	assert.Equal(t, []string{"PUT", "v2", "Cart", "Item", "it", "s", "3", "14", "数据"}, slices.Collect(tokens("url", text)))
}

func TestAnyAndAll(t *testing.T) {
	anyOf, allOf := Matcher("simple", "simple", false), Matcher("simple", "simple", true)
	assert.True(t, anyOf([]string{"red BLUE"})("blue sky"))
	assert.False(t, allOf([]string{"red", "BLUE"})("blue blue sky"))
	assert.True(t, allOf([]string{"red", "BLUE red"})("blue, Red"))
	assert.False(t, allOf([]string{"42"})("42"))
	assert.False(t, Matcher("simple", "keyword", false)([]string{"Blue"})("Blue"))
}
