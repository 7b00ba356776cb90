"""Checks docs/examples/decoder.txt against the same layer in NumPy. Run it with a Python that has NumPy."""

import itertools
import math

import numpy as np

from support.tools import ROOT, finish

HEADS, KV_HEADS, D, HIDDEN = 4, 2, 8, 48
WIDTH = HEADS * D
STATES = itertools.accumulate(itertools.repeat(75), lambda state, factor: state * factor % 65537)


def take(*shape: int) -> np.ndarray:
    return np.array([(next(STATES) % 201 - 100) / 400 for _ in range(math.prod(shape))]).reshape(shape)


def rms_norm(x: np.ndarray, scale: np.ndarray) -> np.ndarray:
    return np.asarray(x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-5) * scale)


def rope(heads: np.ndarray) -> np.ndarray:
    angles = np.arange(len(heads))[:, None, None] * 1e4 ** (-np.arange(0, D, 2) / D)
    return np.asarray((heads.view(complex) * np.exp(1j * angles)).view(float))


def main() -> None:
    attention_norm, feed_norm = take(2, WIDTH)
    query, output = take(2, WIDTH, WIDTH)
    key, value = take(2, KV_HEADS * D, WIDTH)
    gate, up = take(2, HIDDEN, WIDTH)
    down = take(WIDTH, HIDDEN)
    x = take(6, WIDTH)

    normed = rms_norm(x, attention_norm)
    q, k, v = ((normed @ weights.T).reshape(len(x), -1, D) for weights in (query, key, value))
    k, v = (np.repeat(heads, HEADS // KV_HEADS, axis=1) for heads in (rope(k), v))
    scores = np.tril(np.exp(np.einsum("thd,shd->hts", rope(q), k) / math.sqrt(D)))
    x = x + np.einsum("hts,shd->thd", scores / scores.sum(-1, keepdims=True), v).reshape(x.shape) @ output.T
    normed = rms_norm(x, feed_norm)
    gates = normed @ gate.T
    x = x + (gates / (1 + np.exp(-gates)) * (normed @ up.T)) @ down.T

    text = "".join(f"token {i}: {row[0]:.4f} {row[13]:.4f} {row[31]:.4f}\n" for i, row in enumerate(x, 1))
    finish([] if text == (ROOT / "docs/examples/decoder.txt").read_text() else [f"NumPy gives:\n{text}"], 1)


if __name__ == "__main__":
    main()
