package guide

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBlocksAreFoundWithTheirLines(t *testing.T) {
	blocks := Blocks([]byte("```sh\nls\n```\n\n- item\n\n  ```plan\n  a.txtar\n  ```\n\n> ~~~plan\n> -- job --\n> bsub\n> ~~~\n"))
	require.Len(t, blocks, 2)
	assert.Equal(t, Block{7, []byte("a.txtar\n")}, blocks[0])
	assert.Equal(t, "a.txtar", blocks[0].FileName())
	assert.Equal(t, Block{11, []byte("-- job --\nbsub\n")}, blocks[1])
	assert.Empty(t, blocks[1].FileName())
}

func TestAQuotedFenceIsNoBlock(t *testing.T) {
	assert.Empty(t, Blocks([]byte("````\n```plan\na.txtar\n```\n````\n")))
}
