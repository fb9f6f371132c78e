package memory

import (
	"cmp"
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
)

// Number is a JSON number, kept as digits, because a float64 would make two
// different 64-bit user ids equal. It is sign × 0.digits × 10^magnitude.
type Number struct {
	sign int
	// digits has no zero at either end.
	digits    string
	magnitude *big.Int
}

func numberOf(n json.Number) Number {
	mantissa, power, _ := strings.Cut(strings.ToLower(string(n)), "e")
	mantissa, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return Number{}
	}
	magnitude, ok := new(big.Int).SetString(power, 10)
	if !ok {
		magnitude = new(big.Int)
	}
	magnitude.Add(magnitude, big.NewInt(int64(len(digits)-len(fraction))))
	number := Number{sign: 1, digits: strings.TrimRight(digits, "0"), magnitude: magnitude}
	if negative {
		number.sign = -1
	}
	return number
}

// canonical is the same for every spelling of the number.
func (n Number) canonical() json.Number {
	if n.sign == 0 {
		return "0"
	}
	exponent := new(big.Int).Sub(n.magnitude, big.NewInt(int64(len(n.digits))))
	spelt := n.digits + "e" + exponent.String()
	if n.sign < 0 {
		spelt = "-" + spelt
	}
	return json.Number(spelt)
}

func (n Number) compare(other Number) int {
	if n.sign != other.sign || n.sign == 0 {
		return cmp.Compare(n.sign, other.sign)
	}
	return n.sign * cmp.Or(n.magnitude.Cmp(other.magnitude), cmp.Compare(n.digits, other.digits))
}

const (
	rankDigits = 10
	// A magnitude has two ranks for each choice of digits.
	ranksPerMagnitude          = 2e10
	minMagnitude, maxMagnitude = -24, 25

	// MaxRank is the highest rank, and its negative is the lowest.
	MaxRank int64 = (maxMagnitude-minMagnitude+1)*ranksPerMagnitude + 1
)

// Rank is an integer that never falls as the number rises, for an index to
// compare. A number of up to ten digits and of a usual size has an even rank to
// itself. All that lie between two of those share the odd rank between theirs.
func (n Number) Rank() int64 {
	sign := int64(n.sign)
	switch {
	case n.sign == 0 || n.magnitude.Cmp(big.NewInt(minMagnitude)) < 0:
		return sign
	case n.magnitude.Cmp(big.NewInt(maxMagnitude)) > 0:
		return sign * MaxRank
	}
	padded := n.digits + strings.Repeat("0", rankDigits)
	leading, _ := strconv.ParseInt(padded[:rankDigits], 10, 64) // They are ten digits.
	rank := (n.magnitude.Int64()-minMagnitude)*ranksPerMagnitude + 2*leading
	if len(n.digits) > rankDigits {
		rank++
	}
	return sign * rank
}
