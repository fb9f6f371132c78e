package prompt

import (
	"sync"

	"github.com/pkoukk/tiktoken-go"
	offline "github.com/pkoukk/tiktoken-go-loader"
)

// encoding is cl100k_base, which takes more tokens for Chinese than newer ones do. It is in the binary, and is read at first use.
var encoding = sync.OnceValue(func() *tiktoken.Tiktoken {
	tiktoken.SetBpeLoader(offline.NewOfflineLoader())
	e, err := tiktoken.GetEncoding(tiktoken.MODEL_CL100K_BASE)
	if err != nil {
		panic(err)
	}
	return e
})

// Tokens counts those of a text. The counts of a block's lines add up to that of the block.
func Tokens(s string) int { return len(encoding().EncodeOrdinary(s)) }
