"""Compare the local reranker with sentence-transformers in float32, and with ONNX Runtime in int8.

Needs Go, and: pip install sentence-transformers onnxruntime onnx onnxscript
Exits with 1 if a token differs, the scores correlate at under 0.99, or the reranker
takes more than 1.2 times the processor time of ONNX Runtime's fastest setup.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from common import AWKWARD, GoEngine, one_thread
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from sentence_transformers import CrossEncoder

MIN_CORRELATION = 0.99
MAX_RATIO = 1.2
CANDIDATES = 30
MAX_TOKENS = 256  # as in reranker/local
BATCHES = (1, 5, CANDIDATES)


@dataclass
class Search:
    query: str
    texts: list[str]


def trigrams(text: str) -> set[str]:
    return {text[i : i + 3].lower() for i in range(len(text) - 2)}


def searches(folder: Path, count: int) -> list[Search]:
    """Give questions the memories that share the most rare trigrams with them, each after the memory before it."""
    turns: dict[str, list[str]] = defaultdict(list)
    for line in (folder / "memories.jsonl").read_text(encoding="utf-8").rstrip().split("\n"):
        memory = json.loads(line)
        turns[memory["namespace"]].append(memory["text"])
    questions = (folder / "questions.jsonl").read_text(encoding="utf-8").rstrip().split("\n")
    result = []
    for question in map(json.loads, random.Random(0).sample(questions, min(count, len(questions)))):
        texts = turns[question["namespace"]]
        shared = [sorted(trigrams(question["query"]) & trigrams(text)) for text in texts]
        counts = Counter(gram for grams in shared for gram in grams)
        best = np.argsort([-sum(1 / counts[gram] for gram in grams) for grams in shared], kind="stable")[:CANDIDATES]
        result.append(Search(question["query"], ["\n".join(texts[max(i - 1, 0) : i + 1]) for i in best]))
    return result


def tokenize(reference: CrossEncoder, search: Search) -> list[list[int]]:
    queries = [search.query] * len(search.texts)
    return list(reference.tokenizer(queries, search.texts, truncation=True, max_length=MAX_TOKENS)["input_ids"])


def agreement(go: GoEngine, reference: CrossEncoder, name: str, cases: list[Search]) -> bool:
    got, want, different = [], [], 0
    for search in cases:
        reply = go.ask(search.texts, query=search.query)
        different += sum(a != b for a, b in zip(tokenize(reference, search), reply.tokens, strict=True))
        got.append(np.array(reply.scores))
        pairs = [(search.query, text) for text in search.texts]
        want.append(reference.predict(pairs, batch_size=5, activation_fn=torch.nn.Identity()))
    correlation = np.corrcoef(np.concatenate(got), np.concatenate(want))[0, 1]
    lowest = min(np.corrcoef(a, b)[0, 1] for a, b in zip(got, want, strict=True))
    errors = np.abs(np.concatenate(got) - np.concatenate(want))
    print(
        f"{name}: {len(errors)} pairs, {different} with different tokens; correlation {correlation:.4f}, "
        f"lowest within a query {lowest:.4f}; logits differ by {errors.mean():.3f} on average, at most {errors.max():.3f}",
        flush=True,
    )
    return not different and bool(correlation >= MIN_CORRELATION)


class Classifier(torch.nn.Module):
    """The model alone, with plain tensors in and out."""

    def __init__(self, reference: CrossEncoder) -> None:
        super().__init__()
        self.model = reference.model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids, attention_mask=mask).logits


def int8_sessions(reference: CrossEncoder, work: Path) -> dict[str, onnxruntime.InferenceSession]:
    """Export the model, and quantize it both as it is and after the BERT optimiser."""
    plain, fused = work / "plain.onnx", work / "optimised.onnx"
    ids, mask = torch.full((2, 9), 5), torch.ones((2, 9), dtype=torch.long)
    mask[1, -2:] = 0
    axes = {0: "batch", 1: "tokens"}
    torch.onnx.export(
        Classifier(reference).eval(),
        (ids, mask),
        plain,
        input_names=["ids", "mask"],
        dynamic_axes={"ids": axes, "mask": axes},
        dynamo=False,
    )
    config = reference.model.config
    optimised = optimize_model(str(plain), "bert", config.num_attention_heads, config.hidden_size)
    print("fused:", {name: n for name, n in optimised.get_fused_operator_statistics().items() if n})
    optimised.save_model_to_file(str(fused))
    sessions = {}
    for path in (plain, fused):
        quantized = path.with_suffix(".int8.onnx")
        quantize_dynamic(
            path,
            quantized,
            op_types_to_quantize=["MatMul", "Attention"],
            per_channel=True,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
        sessions[path.stem] = one_thread(quantized)
    return sessions


def onnx_seconds(session: onnxruntime.InferenceSession, tokens: list[list[int]], size: int, pad: int) -> float:
    """Time batches that are sorted by length, and so need little padding."""
    tokens, seconds = sorted(tokens, key=len), 0.0
    for start in range(0, len(tokens), size):
        batch = tokens[start : start + size]
        ids = np.array([row + [pad] * (len(batch[-1]) - len(row)) for row in batch])
        feed = {"ids": ids, "mask": (ids != pad).astype(np.int64)}
        before = time.process_time()
        session.run(None, feed)
        seconds += time.process_time() - before
    return seconds


def speed(
    go: GoEngine, sessions: dict[str, onnxruntime.InferenceSession], pad: int, name: str, cases: list[Search]
) -> bool:
    """Time the engines in turns, after a search that warms them up. Only Go is charged for tokenizing."""
    seconds: dict[str, list[float]] = defaultdict(list)
    lengths: list[int] = []
    for search in cases[:1] + cases:
        reply = go.ask(search.texts, query=search.query)
        seconds["Go"].append(reply.seconds)
        lengths += map(len, reply.tokens)
        for kind, session in sessions.items():
            for size in BATCHES:
                seconds[f"ONNX Runtime {kind}, {size} at a time"].append(onnx_seconds(session, reply.tokens, size, pad))
    means = {engine: float(np.mean(times[1:])) for engine, times in seconds.items()}
    print(f"{name}: CPU ms per search, with {np.mean(lengths[len(cases[0].texts) :]):.0f} tokens in a pair on average")
    for engine, mean in means.items():
        print(f"  {engine}: {1000 * mean:.0f}")
    ratio = means.pop("Go") / min(means.values())
    print(f"  Go takes {ratio:.2f} times the fastest other", flush=True)
    return ratio <= MAX_RATIO


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a Hugging Face name or a folder")
    parser.add_argument("folders", nargs="+", type=Path, help="each holds memories.jsonl and questions.jsonl")
    parser.add_argument("--questions", type=int, default=20, help="how many of each folder to compare")
    parser.add_argument("--timed", type=int, default=5, help="how many of each folder to time; 0 skips the timing")
    parser.add_argument("--float32", action="store_true", help="run the reranker without int8")
    args = parser.parse_args()

    torch.set_num_threads(1)
    reference = CrossEncoder(
        args.model, device="cpu", max_length=MAX_TOKENS, model_kwargs={"attn_implementation": "eager"}
    ).float()
    with tempfile.TemporaryDirectory() as work:
        go = GoEngine(Path(work), "-model", args.model, f"-float32={args.float32}", "rerank")
        with go.process:
            passed = agreement(go, reference, "awkward", [Search(q, AWKWARD) for q in ("Who likes tea?", AWKWARD[-1])])
            for folder in args.folders:
                passed &= agreement(go, reference, folder.name, searches(folder, args.questions))
            if args.timed:
                sessions = int8_sessions(reference, Path(work))
                for folder in args.folders:
                    passed &= speed(
                        go, sessions, reference.tokenizer.pad_token_id, folder.name, searches(folder, args.timed)
                    )
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
