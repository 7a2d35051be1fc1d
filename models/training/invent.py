"""Makes up triplets with a network that was trained to: `python invent.py WEIGHTS DATA MINUTES`.

A network soon learns a few sentences by heart, and then stops reading its input. So this writes
corpora that hardly repeat: `erred-NAME` has new MT for the sentences of a corpus that is named with
`--err`, and `invented` has new post-edits, their translation into the source, and MT for both.
"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from batches import LENGTH_STEP, MT, PE, SRC, TASKS, Triplet, endless, read_triplets
from device import DEVICE, quick_products
from network import END, PAD, START, Network, Past, one_each, probabilities, split_heads
from weights import load_float

LONGEST = 64
BATCH = 8192 if DEVICE == "cuda" else 64
SORTED_BATCHES = 6
# How likely a token must be, beside the likeliest, to be drawn. A source must be faithful.
LEAST_ODDS = {"nothing": 0.03, "pe": 0.5, "src+pe": 0.01}
# A batch ends when this share of it has, so that it need not wait for a loop.
FINISHED = 0.98


def compact(rows: Tensor) -> Tensor:
    """Moves each row's padding to its end, and cuts off what all rows have of it."""
    order = (rows == PAD).int().argsort(dim=1, stable=True)
    length = int((rows != PAD).sum(1).max())
    return torch.nn.functional.pad(rows.gather(1, order)[:, :length], (0, -length % LENGTH_STEP))


@torch.no_grad()
def sample(network: Network, tokens: Tensor, least_odds: float) -> Tensor:
    """[B, LONGEST]: an output for each input, or only padding where it did not end."""
    memory, beams, heads = network.encode(tokens), one_each(tokens), network.shape.heads
    # Or else each step would convert and copy them.
    memory = memory._replace(
        states=memory.states.to(memory.keys[0].dtype),
        keys=[part.contiguous() for part in memory.keys],
        values=[part.contiguous() for part in memory.values],
    )
    history = torch.full_like(tokens[:, :1], START)
    ended = torch.zeros_like(tokens[:, 0], dtype=torch.bool)
    past: list[Past] = []
    while history.shape[1] <= LONGEST and ended.float().mean() < FINISHED:
        logits, present = network.decode(memory, beams, history, past)
        new = [[split_heads(half, heads) for half in layer.chunk(2, -1)] for layer in present]
        past = (
            [
                Past(torch.cat([old.keys, keys], 2), torch.cat([old.values, values], 2))
                for old, (keys, values) in zip(past, new, strict=True)
            ]
            if past
            else [Past(keys, values) for keys, values in new]
        )
        odds = probabilities(logits, tokens)[:, 0]
        odds[:, :END] = 0
        odds *= odds >= least_odds * odds.amax(1, keepdim=True)
        drawn = (odds / torch.empty_like(odds).exponential_()).argmax(1)
        ended |= drawn == END
        history = torch.cat([history, (drawn * ~ended)[:, None]], 1)
    written = history[:, 1:] * ended[:, None]
    return torch.nn.functional.pad(written, (0, LONGEST - written.shape[1]))


def completed(network: Network, triplets: Tensor, tasks: Sequence[str]) -> NDArray[np.int16]:
    """Writes one side of the [N, 3, LONGEST] triplets for each task. Drops those that fail."""
    for reads in tasks:
        *read, written = TASKS[reads]
        triplets = triplets[(triplets[:, PE] != PAD).sum(1).argsort()]
        for batch in triplets.split(BATCH):
            first, second = (batch[:, 0, :0] if side is None else batch[:, side] for side in read)
            start, end = (torch.full_like(batch[:, 0, :1], mark) for mark in (START, END))
            tokens = compact(torch.cat([first, start, second, end], 1))
            with quick_products():
                batch[:, written] = sample(network, tokens, LEAST_ODDS[reads])
        triplets = triplets[triplets[:, written, 0] != PAD]
    return triplets.short().cpu().numpy()


def padded(triplets: Sequence[Triplet]) -> Tensor:
    rows = np.full((len(triplets), 3, LONGEST), PAD)
    for row, triplet in zip(rows, triplets, strict=True):
        for side in (SRC, MT, PE):
            row[side, : len(triplet[side])] = triplet[side]
    return torch.from_numpy(rows).to(DEVICE)


def invent(weights: Path, data: Path, minutes: float, err: Sequence[str], seed: int = 1) -> None:
    torch.manual_seed(seed)
    network, count = load_float(weights).to(DEVICE), SORTED_BATCHES * BATCH
    short = {
        name: [t for t in read_triplets(data, name) if max(map(len, t)) <= LONGEST] for name in err
    }
    streams = {name: endless(triplets, random.Random(seed)) for name, triplets in short.items()}
    made: dict[str, list[NDArray[np.int16]]] = defaultdict(list)
    deadline = time.monotonic() + 60 * minutes
    while not made or time.monotonic() < deadline:
        for name, stream in streams.items():
            known = padded(list(islice(stream, count // 2)))
            made[f"erred-{name}"].append(completed(network, known, ["src+pe"]))
        blank = torch.full((2 * count, 3, LONGEST), PAD, device=DEVICE)
        made["invented"].append(completed(network, blank, ["nothing", "pe", "src+pe"]))
    for name, parts in made.items():
        np.save(data / name, np.concatenate(parts))
        print(f"{name}: {sum(map(len, parts))} triplets", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("minutes", type=float)
    parser.add_argument("--err", nargs="*", default=[], metavar="CORPUS")
    parser.add_argument("--seed", type=int, default=1)
    invent(**vars(parser.parse_args()))
