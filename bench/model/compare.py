"""Compare the local embedder with sentence-transformers, PyTorch and ONNX Runtime, all in float32.

Needs Go, and: pip install sentence-transformers onnxruntime onnx onnxscript
Exits with 1 if a token differs, a cosine is under 0.999, or the embedder takes
more than twice the processor time of the faster of the other two engines.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from common import AWKWARD, GoEngine, one_thread
from onnxruntime.transformers.optimizer import optimize_model
from sentence_transformers import SentenceTransformer

MIN_COSINE = 0.999
MAX_RATIO = 2.0
BATCH = 32


class Encoder(torch.nn.Module):
    """The transformer alone, with plain tensors in and out."""

    def __init__(self, reference: SentenceTransformer) -> None:
        super().__init__()
        self.model = reference[0].auto_model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids, attention_mask=mask).last_hidden_state


def sample(folders: list[Path], count: int) -> list[str]:
    texts: list[str] = []
    for folder in folders:
        with (folder / "memories.jsonl").open(encoding="utf-8") as lines:
            texts += random.Random(0).sample([json.loads(line)["text"] for line in lines], count // len(folders))
    return texts


def agreement(go: GoEngine, reference: SentenceTransformer, texts: list[str]) -> bool:
    want = reference.encode(texts, normalize_embeddings=True)
    tokens = reference.tokenizer(texts, truncation=True, max_length=reference.max_seq_length)["input_ids"]
    single = go.ask(texts, batch=False)
    different = [text for text, a, b in zip(texts, tokens, single.tokens, strict=True) if a != b]
    for text in different:
        print(f"tokens differ: {text[:100]!a}")
    # Documents splits a text that the reference would truncate.
    whole = [i for i, ids in enumerate(tokens) if len(ids) < reference.max_seq_length]
    batched = go.ask([texts[i] for i in whole], batch=True)
    cosine = min((want * single.vectors).sum(axis=1).min(), (want[whole] * batched.vectors).sum(axis=1).min())
    print(f"{len(texts)} texts: {len(different)} with different tokens, lowest cosine {cosine:.7f}", flush=True)
    return not different and bool(cosine >= MIN_COSINE)


def onnx_sessions(encoder: Encoder, work: Path) -> dict[str, onnxruntime.InferenceSession]:
    """Export the encoder, and load it both as it is and after the BERT optimiser."""
    plain, fused = str(work / "plain.onnx"), str(work / "fused.onnx")
    ids, mask = torch.full((2, 9), 5), torch.ones((2, 9), dtype=torch.long)
    mask[1, -2:] = 0
    axes = {0: "batch", 1: "tokens"}
    torch.onnx.export(
        encoder, (ids, mask), plain, input_names=["ids", "mask"], dynamic_shapes=(axes, axes), verbose=False
    )
    config = encoder.model.config
    optimize_model(plain, "bert", config.num_attention_heads, config.hidden_size).save_model_to_file(fused)
    return {"ONNX Runtime": one_thread(Path(plain)), "ONNX Runtime, optimised": one_thread(Path(fused))}


def onnx_engine(session: onnxruntime.InferenceSession) -> Callable[[torch.Tensor, torch.Tensor], object]:
    return lambda ids, mask: session.run(None, {"ids": ids.numpy(), "mask": mask.numpy()})


def speed(go: GoEngine, reference: SentenceTransformer, texts: list[str], work: Path) -> bool:
    """Time the engines in turns. Only Go is charged for tokenizing and pooling."""
    encoder = Encoder(reference).eval()
    engines: dict[str, Callable[[torch.Tensor, torch.Tensor], object]] = {"PyTorch": torch.inference_mode()(encoder)}
    for name, session in onnx_sessions(encoder, work).items():
        engines[name] = onnx_engine(session)

    # Sorted batches need little padding, which favours the other engines.
    lengths = {text: len(reference.tokenizer(text)["input_ids"]) for text in texts}
    texts = sorted((text for text in texts if lengths[text] <= reference.max_seq_length), key=lengths.__getitem__)
    print(f"CPU ms per text, over {len(texts)} texts of {np.mean([lengths[t] for t in texts]):.0f} tokens on average")
    passed = True
    for size in (1, BATCH):
        seconds = dict.fromkeys(["Go", *engines], 0.0)
        for start in range(0, len(texts), BATCH):
            block = texts[start : start + BATCH]
            seconds["Go"] += go.ask(block, batch=size > 1).seconds
            inputs = [
                reference.tokenizer(block[i : i + size], padding=True, return_tensors="pt")
                for i in range(0, len(block), size)
            ]
            for name, engine in engines.items():
                if start == 0:
                    engine(inputs[0]["input_ids"], inputs[0]["attention_mask"])  # warm up
                before = time.process_time()
                for batch in inputs:
                    engine(batch["input_ids"], batch["attention_mask"])
                seconds[name] += time.process_time() - before
        ratio = seconds["Go"] / min(seconds[name] for name in engines)
        figures = "; ".join(f"{name} {1000 * total / len(texts):.1f}" for name, total in seconds.items())
        print(f"{size} at a time: {figures}; Go takes {ratio:.2f} times the fastest other", flush=True)
        passed &= ratio <= MAX_RATIO
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a Hugging Face name or a folder")
    parser.add_argument("folders", nargs="+", type=Path, help="each holds memories.jsonl")
    parser.add_argument("--sentences", type=int, default=2000, help="how many to compare")
    parser.add_argument("--timed", type=int, default=256, help="how many to time; 0 skips the timing")
    args = parser.parse_args()

    torch.set_num_threads(1)
    reference = SentenceTransformer(args.model, device="cpu").float()
    with tempfile.TemporaryDirectory() as work:
        go = GoEngine(Path(work), "-model", args.model, "-float32", "serve")
        with go.process:
            passed = agreement(go, reference, sample(args.folders, args.sentences) + AWKWARD)
            if args.timed:
                passed &= speed(go, reference, sample(args.folders, args.timed), Path(work))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
