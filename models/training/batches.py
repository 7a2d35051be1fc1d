"""Prepared triplets, drawn in a recipe's proportions and packed into batches."""

import gzip
import json
import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from network import END, PAD, START

MAX_SUBWORDS = 128
LENGTH_STEP = 4  # PyTorch compiles a bfloat16 product for each new shape, so shapes should recur

Ids = NDArray[np.int16]
Triplet = Sequence[Ids]  # src, mt and pe, each of which may end in padding
Example = tuple[list[int], list[int]]
Batch = tuple[Tensor, Tensor]

SRC, MT, PE = range(3)
# By what a network reads: the sides before and after START, and the side that it writes.
# A member writes post-edits from the first three. The others make up triplets (see invent.py).
TASKS = {
    "src+mt": (SRC, MT, PE),
    "src": (SRC, None, PE),
    "mt": (None, MT, PE),
    "src+pe": (SRC, PE, MT),
    "pe": (PE, None, SRC),
    "nothing": (None, None, PE),
}


def read_triplets(data: Path, corpus: str, most: int | None = None) -> list[Triplet]:
    """Prepared corpora have lines of `[src ids, mt ids, pe ids]`. Invented ones are an array."""
    if (invented := data / f"{corpus}.npy").exists():
        return list(np.asarray(np.load(invented, mmap_mode="r"))[:most])
    with gzip.open(data / f"{corpus}.jsonl.gz", "rt") as lines:
        return [
            [np.array(side, np.int16) for side in sides]
            for sides in map(json.loads, islice(lines, most))
            if max(map(len, sides)) <= MAX_SUBWORDS
        ]


def example(triplet: Triplet, reads: str, backward: bool = False) -> Example:
    """The input and target of one of the TASKS."""

    def ids(side: int | None) -> list[int]:
        if side is None:
            return []
        row = triplet[side]
        kept: list[int] = row[: np.count_nonzero(row)].tolist()
        return kept[::-1] if backward else kept

    first, second, written = map(ids, TASKS[reads])
    return [*first, START, *second, END], [*written, END]


def room_for(row: list[int]) -> int:
    return math.ceil(len(row) / LENGTH_STEP) * LENGTH_STEP


def pad(rows: list[list[int]]) -> Tensor:
    padded = np.full((len(rows), room_for(max(rows, key=len))), PAD)
    for place, row in zip(padded, rows, strict=True):
        place[: len(row)] = row
    return torch.from_numpy(padded)


def pack(examples: list[Example], size: int) -> list[Batch]:
    """Batches of about `size` target tokens, in which lengths are alike."""
    groups: list[list[Example]] = [[]]
    for tokens, target in sorted(examples, key=lambda pair: (room_for(pair[1]), len(pair[0]))):
        if len(groups[-1]) * room_for(target) >= size:
            groups.append([])
        groups[-1].append((tokens, target))
    return [
        (pad([tokens for tokens, _ in group]), pad([target for _, target in group]))
        for group in groups
    ]


def endless(triplets: list[Triplet], rng: random.Random) -> Iterator[Triplet]:
    while triplets:
        yield from rng.sample(triplets, len(triplets))
