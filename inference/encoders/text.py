"""Short text as vectors: through a transformer, or as the mean of its static token vectors."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ..vectors import Vectors, unit
from . import DEFAULT_MODEL
from .files import REVISIONS, derived, download

MOST_TOKENS = 128
_ONNX_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_ONNX_REVISION = REVISIONS[_ONNX_REPOSITORY]
_BATCH_TOKENS = 512
_MOST_THREADS = 16
_REMEMBERED_TEXTS = 100_000


class Transformer(Protocol):
    """A sentence model. Its tokenizer neither pads nor truncates."""

    @property
    def tokenizer(self) -> Tokenizer: ...

    @property
    def token_vectors(self) -> Vectors: ...

    def embed(self, texts: Sequence[str]) -> Vectors: ...


class TextEncoder:
    """Vectors of length 1, or zero for empty text. A vector does not depend on its batch."""

    def __init__(self, name: str, transformer: Transformer, version: str) -> None:
        self.name = name
        self._cache_key = name + version
        self.transformer = transformer
        self._known: dict[str, Vectors] = {}

    @cached_property
    def dimension(self) -> int:
        return len(self.encode_builtin(["dimension"])[0])

    def encode(self, texts: Sequence[str]) -> Vectors:
        """The transformer's vectors. Each distinct text is computed once, and remembered."""
        if len(self._known) > _REMEMBERED_TEXTS:
            self._known = {}
        known = self._known
        new = [text for text in dict.fromkeys(texts) if text and text not in known]
        if new:
            known.update(zip(new, unit(self.transformer.embed(new)), strict=True))
        blank = np.zeros(self.dimension, np.float32)
        return np.array([known.get(text, blank) for text in texts]).reshape(-1, self.dimension)

    def encode_builtin(self, texts: Sequence[str]) -> Vectors:
        """As `encode`, for text that ships with semcat: the result is cached on disk."""
        key = "\0".join([self._cache_key, *texts])
        return derived(key, lambda: unit(self.transformer.embed(texts)))

    def encode_static(self, texts: Sequence[str]) -> Vectors:
        """Mean token vectors: far cheaper than `encode`, and not comparable with its result."""
        table = self.transformer.token_vectors
        tokens = self.transformer.tokenizer.encode_batch_fast(texts, add_special_tokens=False)
        sums = [table[encoding.ids].sum(axis=0) for encoding in tokens]
        return unit(np.array(sums).reshape(-1, table.shape[1]))


class OnnxMiniLM:
    """The default model on the CPU, without torch."""

    @cached_property
    def tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(download(_ONNX_REPOSITORY, "tokenizer.json")))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    @cached_property
    def token_vectors(self) -> Vectors:
        def read() -> Vectors:
            import onnx

            weights = onnx.load(self._path).graph.initializer
            table = next(w for w in weights if w.name == "embeddings.word_embeddings.weight")
            return onnx.numpy_helper.to_array(table)

        return derived(f"{DEFAULT_MODEL} {_ONNX_REVISION} token vectors", read)

    def embed(self, texts: Sequence[str]) -> Vectors:
        # Only texts of one length share a batch: padding would cost time and shift the last bits.
        encodings = self.tokenizer.encode_batch_fast(texts)
        tokens = [each.ids[:-1][: MOST_TOKENS - 1] + each.ids[-1:] for each in encodings]
        vectors = np.empty((len(texts), self.token_vectors.shape[1]), np.float32)
        session = self._session

        def run(batch: list[int]) -> None:
            ids = np.array([tokens[index] for index in batch], np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vectors[batch] = session.run(None, inputs)[0].mean(axis=1)

        lengths = np.fromiter(map(len, tokens), np.int64)
        list(self._pool.map(run, token_batches(lengths, _BATCH_TOKENS, pads=False)))
        return vectors

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        """A batch on each core is faster than all cores on one batch, when batches are small."""
        threads = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0]
        chosen = int(threads) if threads.isdecimal() else 0
        return ThreadPoolExecutor(chosen or min(os.cpu_count() or 1, _MOST_THREADS))

    @cached_property
    def _path(self) -> str:
        return str(download(_ONNX_REPOSITORY, "onnx/model.onnx"))

    @cached_property
    def _session(self) -> Any:
        return cpu_session(self._path)


def cpu_session(model: str | bytes) -> Any:
    """An ONNX model, from its path or its bytes, that runs each call on one thread."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def token_batches(lengths: NDArray[np.int64], budget: int, pads: bool) -> Iterator[list[int]]:
    """Indexes, longest text first, in batches of at most `budget` tokens, padding included."""
    order = np.argsort(-lengths, kind="stable")
    start = 0
    while start < len(order):
        longest = lengths[order[start]]
        batch = order[start : start + max(1, budget // max(1, longest))]
        if not pads:
            batch = batch[lengths[batch] == longest]
        yield batch.tolist()
        start += len(batch)


@cache
def default_encoder() -> TextEncoder:
    return TextEncoder(DEFAULT_MODEL, OnnxMiniLM(), _ONNX_REVISION)
