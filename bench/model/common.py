"""What the two comparisons share: awkward texts, the Go engine, and ONNX Runtime."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import onnxruntime

AWKWARD = [
    "",
    " ",
    "  spaces   before,\tbetween\r\nand after  ",
    "I \u2764\ufe0f tea \U0001f375 and \U0001f44d\U0001f3fd",
    "\U0001f468\u200d\U0001f469\u200d\U0001f467 flew to \U0001f1ef\U0001f1f5 on day 1\ufe0f\u20e3",
    "\U0001fae0\U0001fae0\U0001fae8 \u2122\ufe0f \u203c\ufe0f \u3297\ufe0f",
    "cafe\u0301, caf\u00e9, nai\u0308ve, A\u030angstro\u0308m",
    "Vie\u0323\u0302t Nam, Vi\u1ec7t Nam, Z\u0351\u036b\u0343a\u0300\u0301\u0302lgo",
    "\u0301 starts with a mark, \u00aa\u0301 and \uff21\u0301 end with one",
    "全角\u3000空格，ＡＢＣ１２３！ｶﾞｷﾞ か\u3099 \U00020bb7野家",
    "한국어 \u1112\u1161\u11ab\u1100\u1173\u11af",
    "नमस्ते क्षत्रिय, น้ำดื่ม, مَرْحَبًا \ufdfa, שָׁלוֹם",
    "\u0130stanbul, STRA\u1e9eE, ΟΔΟΣ, \ufb01ne, \u00bd, x\u00b2, \u2460",
    "zero\u200bwidth, soft\u00adhyphen, no\u00a0break, \ufeffmark, \u2028line, \x85next",
    "control \x00 \x01 \x1f \x7f \ufffd \ue000 characters",
    "marks <s> in </s> the <pad> text <mask> <unk> [CLS] [SEP] \u2581a\u2581\u2581b",
    "https://example.com/a?b=c&d=%20 $5+3^2 " + "x" * 150,
    "This sentence runs past the window. " * 120,
]


@dataclass
class Reply:
    tokens: list[list[int]]
    vectors: list[list[float]]
    scores: list[float]
    seconds: float


class GoEngine:
    """The command in this folder, in one of the modes that answer requests."""

    def __init__(self, work: Path, *arguments: str) -> None:
        binary = work / "model"
        subprocess.run(["go", "build", "-o", binary, "."], cwd=Path(__file__).parent, check=True)
        self.process = subprocess.Popen([binary, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, texts: list[str], batch: bool = False, query: str = "") -> Reply:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"texts": texts, "batch": batch, "query": query}), file=self.process.stdin, flush=True)
        return Reply(**json.loads(self.process.stdout.readline()))


def one_thread(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)
