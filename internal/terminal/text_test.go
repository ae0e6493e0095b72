package terminal

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEscapes(t *testing.T) {
	const text = "é\\👩‍💻\x1b[2J\u009b\u202e\xff\r\t\n"
	assert.Equal(t, `é\👩‍💻\x1b[2J\u009b\u202e\xff\r\t\n`, Line(text))
	assert.Equal(t, `é\👩‍💻\x1b[2J\u009b\u202e\xff\r`+"\t\n", Text(text))
}
