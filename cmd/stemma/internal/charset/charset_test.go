package charset

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode/utf32"
)

func encode(t *testing.T, e encoding.Encoding, text string) []byte {
	t.Helper()
	data, err := e.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEvident(t *testing.T) {
	for _, e := range marked {
		if got := Evident(encode(t, e, "\ufeff喜欢喝茶")); got != e {
			t.Errorf("%v with its mark was taken for %v", e, got)
		}
	}
	for _, e := range []encoding.Encoding{utf16LE, utf16BE} {
		if got := Evident(encode(t, e, "text\n一起去喝茶，然后看一场电影\n")); got != e {
			t.Errorf("%v without a mark was taken for %v", e, got)
		}
	}
	bareUTF32 := encode(t, utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), "text")
	for _, data := range []string{"", "text\n茶", "text\na stray \x00 byte", string(bareUTF32)} {
		if got := Evident([]byte(data)); got != nil {
			t.Errorf("%q was taken for %v", data, got)
		}
	}
}

func TestGuess(t *testing.T) {
	for e, texts := range map[encoding.Encoding][]string{
		simplifiedchinese.GB18030: {"茶", "喜欢", "用Go写", "Good 🙂", "小梅喜欢川菜，但是对花生过敏。"},
		charmap.Windows1252:       {"café", "été", "Ação", "Größe", "it’s 5 €", "« à côté »", strings.Repeat("I’m sure it’ll do. ", 20)},
		traditionalchinese.Big5:   {"我們下個月要去台北開會，請先訂好飯店。"},
		japanese.ShiftJIS:         {"サーバーのバックアップは毎週日曜日に実行します。ログを確認してください。"},
		japanese.EUCJP:            {"来週の会議は火曜日に変わりました。"},
		korean.EUCKR:              {"다음 주 회의는 화요일로 바뀌었습니다."},
	} {
		for _, text := range texts {
			if got := Guess(encode(t, e, "\n"+text+"\n")); got != e {
				t.Errorf("%q in %v was taken for %v", text, e, got)
			}
		}
	}
}

func TestGuessGivesUp(t *testing.T) {
	for e, text := range map[encoding.Encoding]string{
		charmap.Windows1251: "Мы все уже тут, а где она?",
		japanese.ShiftJIS:   "はい",
	} {
		if got := Guess(encode(t, e, text)); got != nil {
			t.Errorf("%q in %v was taken for %v", text, e, got)
		}
	}
}
