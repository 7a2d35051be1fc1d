"""Trains one network and exports it: `python train.py RECIPE.json DATA_DIR NETWORK_DIR`.

Checkpoints go to DATA_DIR under the recipe's name, and running it again resumes.
"""

import json
import random
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from batches import Batch, Triplet, endless, example, pack, read_triplets
from export import export_graphs
from muon import Muon
from network import PAD, Network, Shape
from weights import load_float, save_weights

WARMUP_STEPS = 100
SORTED_TOGETHER = 6000
PARTS_PER_STEP = 4  # a step joins batches of different lengths and inputs, to steady the gradient
FINAL_PHASE = 0.7
CALIBRATION_TRIPLETS = 20


@dataclass(frozen=True)
class Source:
    """A corpus as one kind of member reads it, with its share of the examples early and late."""

    corpus: str
    reads: str
    share: float
    final_share: float


@dataclass(frozen=True)
class Recipe:
    shape: Shape
    sources: list[Source]
    steps: int
    seed: int = 1
    tokens_per_step: int = 2400
    learning_rate: float = 3e-3
    weight_decay: float = 0.1
    dropout: float = 0.1
    report_every: int = 200
    start_from: str | None = None  # a weights file

    @staticmethod
    def read(path: Path) -> "Recipe":
        fields = json.loads(path.read_text())
        sources = [Source(**source) for source in fields["sources"]]
        return Recipe(**{**fields, "shape": Shape(**fields["shape"]), "sources": sources})

    def rate_at(self, step: int) -> float:
        """Rises, holds for a third of the run, and falls linearly to zero."""
        return self.learning_rate * min((step + 1) / WARMUP_STEPS, 1, 1.5 * (1 - step / self.steps))


def draw(
    recipe: Recipe, streams: dict[str, Iterator[Triplet]], step: int, rng: random.Random
) -> list[Batch]:
    final = step >= FINAL_PHASE * recipe.steps
    shares = [source.final_share if final else source.share for source in recipe.sources]
    drawn = rng.choices(recipe.sources, shares, k=SORTED_TOGETHER)
    batches = []
    for reads in sorted({source.reads for source in drawn}):
        examples = [
            example(next(streams[f"{s.corpus} {reads}"]), reads) for s in drawn if s.reads == reads
        ]
        batches += pack(examples, recipe.tokens_per_step // PARTS_PER_STEP)
    return rng.sample(batches, len(batches))


def optimizers_for(network: Network, recipe: Recipe) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, and AdamW for the rest."""
    outer = [network.embedding, network.copy_gate]
    hidden = [m.weight for m in network.modules() if isinstance(m, nn.Linear) and m not in outer]
    matrices = {id(weight) for weight in [*hidden, *(layer.weight for layer in outer)]}
    groups = [
        {"params": [layer.weight for layer in outer], "weight_decay": recipe.weight_decay},
        {"params": [p for p in network.parameters() if id(p) not in matrices], "weight_decay": 0},
    ]
    return [
        Muon(hidden, recipe.weight_decay),
        torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True),
    ]


def total_loss(network: Network, batch: Batch) -> Tensor:
    tokens, targets = (part.to(network.sides.device) for part in batch)
    loss: Tensor = -network(tokens, targets).sum()
    return loss


@torch.no_grad()
def dev_loss(network: Network, dev: list[Triplet], reads: str) -> float:
    """Nats for each target token."""
    batches = pack([example(triplet, reads) for triplet in dev], 1000)
    network.eval()
    loss = sum(float(total_loss(network, batch)) for batch in batches)
    network.train()
    return loss / sum(int((targets != PAD).sum()) for _, targets in batches)


def train(recipe: Recipe, data: Path, checkpoint: Path) -> Network:
    torch.manual_seed(recipe.seed)
    torch.set_flush_denormal(True)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = Network(recipe.shape, recipe.dropout).to(device)
    if recipe.start_from:
        network.load_state_dict(load_float(Path(recipe.start_from)).state_dict())
    optimizers = optimizers_for(network, recipe)
    start = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        start = saved["step"]
        network.load_state_dict(saved["network"])
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)

    rng = random.Random(f"{recipe.seed} {start}")
    corpora = {
        name: read_triplets(data / f"{name}.jsonl.gz")
        for name in {"dev", *(s.corpus for s in recipe.sources)}
    }
    streams = {f"{s.corpus} {s.reads}": endless(corpora[s.corpus], rng) for s in recipe.sources}
    batches: list[Batch] = []
    began = time.monotonic()
    for step in range(start, recipe.steps):
        network.zero_grad()
        for _ in range(PARTS_PER_STEP):
            batches = batches or draw(recipe, streams, step, rng)
            torch.autograd.backward(total_loss(network, batches.pop()) / recipe.tokens_per_step)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = recipe.rate_at(step)
            optimizer.step()

        done = step + 1
        if done % recipe.report_every == 0 or done == recipe.steps:
            losses = {
                reads: round(dev_loss(network, corpora["dev"], reads), 4)
                for reads in sorted({s.reads for s in recipe.sources})
            }
            print(
                json.dumps(
                    {"step": done, "seconds": round(time.monotonic() - began), "dev": losses}
                ),
                flush=True,
            )
            state = {
                "step": done,
                "shape": asdict(recipe.shape),
                "network": network.state_dict(),
                "optimizers": [optimizer.state_dict() for optimizer in optimizers],
            }
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
    return network


def publish(network: Network, recipe: Recipe, data: Path, folder: Path) -> None:
    """Writes int8 weights, calibrated on a little of each training source, and their graphs."""
    corpora = {
        name: read_triplets(data / f"{name}.jsonl.gz", CALIBRATION_TRIPLETS)
        for name in {s.corpus for s in recipe.sources}
    }
    examples = [
        example(t, source.reads) for source in recipe.sources for t in corpora[source.corpus]
    ]
    folder.mkdir(parents=True, exist_ok=True)
    weights = folder / "weights.safetensors"
    save_weights(network.cpu(), pack(examples, 1000), data / "vocabulary.json", weights)
    export_graphs(weights)


def main(recipe_path: Path, data: Path, folder: Path) -> None:
    recipe = Recipe.read(recipe_path)
    publish(train(recipe, data, data / f"{recipe_path.stem}.pt"), recipe, data, folder)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
