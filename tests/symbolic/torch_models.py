"""Small networks whose inputs have dynamic sizes, for record_torch.py."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

HEADS, GROUPS, DEPTH = 4, 2, 8
WIDTH = HEADS * DEPTH


def attend(q: Tensor, k: Tensor, v: Tensor, hidden: Tensor | None = None) -> Tensor:
    scores = q @ k.transpose(-1, -2)
    return (scores if hidden is None else scores.masked_fill(hidden, -1e9)).softmax(-1) @ v


def rotated(x: Tensor, angles: Tensor) -> Tensor:
    return x * angles.cos() + torch.cat([-x[..., DEPTH // 2 :], x[..., : DEPTH // 2]], -1) * angles.sin()


def for_each_head(x: Tensor) -> Tensor:
    batch, _, length, _ = x.shape
    return x[:, :, None].expand(batch, GROUPS, HEADS // GROUPS, length, DEPTH).reshape(batch, HEADS, length, DEPTH)


class Layer(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.inward = nn.Linear(WIDTH, WIDTH + 2 * GROUPS * DEPTH, bias=False)
        self.outward = nn.Linear(WIDTH, WIDTH)

    def forward(self, x: Tensor, keys: Tensor, values: Tensor, angles: Tensor, hidden: Tensor) -> tuple[Tensor, ...]:
        parts = self.inward(self.norm(x)).split([WIDTH, GROUPS * DEPTH, GROUPS * DEPTH], -1)
        q, k, v = (part.unflatten(-1, (-1, DEPTH)).transpose(1, 2) for part in parts)
        keys, values = torch.cat([keys, rotated(k, angles)], 2), torch.cat([values, v], 2)
        mixed = attend(rotated(q, angles), for_each_head(keys), for_each_head(values), hidden)
        return x + functional.gelu(self.outward(mixed.transpose(1, 2).flatten(2))), keys, values


class Decoder(nn.Module):  # type: ignore[misc]
    """Grouped attention over a cache, with rotary positions."""

    def __init__(self, layers: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(100, WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        self.register_buffer("frequencies", torch.ones(DEPTH))

    def forward(self, tokens: Tensor, cache: list[Tensor]) -> list[Tensor]:
        past, length = cache[0].shape[2], tokens.shape[1]
        positions = torch.arange(past, past + length)[:, None]
        angles, hidden = positions * self.frequencies, torch.arange(past + length) > positions
        x, caches = self.embedding(tokens), []
        for number, layer in enumerate(self.layers):
            x, *grown = layer(x, cache[2 * number], cache[2 * number + 1], angles, hidden)
            caches += grown
        return [x[:, -1] @ self.embedding.weight.T, *caches]


class UNet(nn.Module):  # type: ignore[misc]
    """Two levels, whose skips need sizes that are multiples of 4."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Sequential(nn.Conv2d(3, 4, 3, padding=1), nn.BatchNorm2d(4), nn.ReLU())
        self.second = nn.Conv2d(4, 8, 3, padding=1)
        self.bottom = nn.Conv2d(8, 8, 3, padding=1, groups=2)
        self.up = nn.ConvTranspose2d(16, 4, 2, stride=2)
        self.last = nn.Conv2d(8, 2, 5, stride=2)

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor]:
        outer = self.first(image)
        inner = self.second(functional.max_pool2d(outer, 2))
        bottom = functional.interpolate(self.bottom(functional.avg_pool2d(inner, 2)), scale_factor=2)
        x = self.last(torch.cat([outer, self.up(torch.cat([inner, bottom], 1))], 1))
        return functional.interpolate(x, scale_factor=1.5), x.mean((2, 3))


class Windows(nn.Module):  # type: ignore[misc]
    """Attention inside windows of 7 by 7, on an image that is padded to whole ones."""

    def __init__(self) -> None:
        super().__init__()
        self.inward = nn.Linear(8, 24)

    def forward(self, image: Tensor) -> Tensor:
        batch, height, width, _ = image.shape
        x = functional.pad(image, (0, 0, 0, (7 - width % 7) % 7, 0, (7 - height % 7) % 7))
        rows, columns = x.shape[1] // 7, x.shape[2] // 7
        windows = x.view(batch, rows, 7, columns, 7, 8).transpose(2, 3).reshape(-1, 49, 8)
        x = attend(*self.inward(windows).chunk(3, -1))
        return x.view(batch, rows, columns, 7, 7, 8).transpose(2, 3).reshape(batch, rows * 7, columns * 7, 8)


class Detector(nn.Module):  # type: ignore[misc]
    """It keeps the frames of a signal that are loud enough, which may be none."""

    def __init__(self) -> None:
        super().__init__()
        self.head = nn.Linear(8, 4)

    def forward(self, signal: Tensor, gain: Tensor) -> tuple[Tensor, Tensor]:
        frames = (signal * gain[:, None]).unfold(1, 8, 4)
        found = (frames.mean(-1) > 0.3).nonzero()
        scores = self.head(frames[found[:, 0], found[:, 1]])
        return scores.gather(1, scores.argmax(1, keepdim=True)), scores.t()[1:].unsqueeze(0)


@dataclass
class Model:
    module: Any
    # The least and the most of each dynamic size, in the structure of the inputs.
    ranges: Any
    draw_inputs: Callable[[Random], tuple[Any, ...]]


def decoder(layers: int = 1) -> Model:
    def draw(random: Random) -> tuple[Any, ...]:
        batch, length, past = random.randint(2, 4), random.randint(5, 16), random.randint(17, 99)
        return torch.zeros(batch, length).long(), [torch.ones(batch, GROUPS, past, DEPTH) for _ in range(2 * layers)]

    return Model(Decoder(layers), ({0: (2, 8), 1: (2, 512)}, [{0: (2, 8), 2: (2, 2048)}] * (2 * layers)), draw)


MODELS: dict[str, Callable[[], Model]] = {
    "decoder": decoder,
    "unet": lambda: Model(
        UNet(),
        ({0: (2, 4), 2: (8, 510), 3: (8, 510)},),
        lambda r: (torch.ones(r.randint(2, 4), 3, 4 * r.randint(3, 9), 4 * r.randint(10, 20)),),
    ),
    "windows": lambda: Model(
        Windows(),
        ({0: (2, 4), 1: (2, 200), 2: (2, 200)},),
        lambda r: (torch.ones(r.randint(2, 4), r.randint(9, 30), r.randint(31, 60), 8),),
    ),
    "detector": lambda: Model(
        Detector(),
        ({0: (2, 16), 1: (2, 16000)}, {0: (2, 16)}),
        lambda r: (torch.rand(batch := r.randint(2, 5), r.randint(20, 99)), torch.full((batch,), r.choice([0, 0.6]))),
    ),
}
