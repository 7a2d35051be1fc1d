"""Trains one network and exports it: `python train.py RECIPE.json DATA_DIR NETWORK_DIR`.

Checkpoints go to a folder in DATA_DIR with the recipe's name, and running it again resumes.
"""

import json
import math
import os
import random
import shutil
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn

from batches import Batch, Example, example, pack, read_triplets
from checkpoints import keep_best, load_state, save_state, weights_at
from device import DEVICE, quick_products
from export import export_graphs
from muon import Muon
from network import PAD, FeedForward, Network, SelfAttention, probabilities
from recipe import Curriculum, Recipe
from weights import load_float, save_weights

CORES = torch.get_num_threads()
CALIBRATION_TRIPLETS = 20
TEACHERS_SHARE = 0.8  # of what a network with teachers learns to predict
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "8192")  # the products of all batch shapes


def optimizers_for(network: Network, recipe: Recipe) -> list[torch.optim.Optimizer]:
    """Muon for each shape of hidden matrix, which threads can share out, and AdamW for the rest."""
    outer = [network.embedding, network.copy_gate]
    hidden = [m.weight for m in network.modules() if isinstance(m, nn.Linear) and m not in outer]
    matrices = {id(weight) for weight in [*hidden, *(layer.weight for layer in outer)]}
    groups = [
        {"params": [layer.weight for layer in outer], "weight_decay": recipe.weight_decay},
        {"params": [p for p in network.parameters() if id(p) not in matrices], "weight_decay": 0},
    ]
    return [
        *(
            Muon([weight for weight in hidden if weight.shape == shape], recipe.weight_decay)
            for shape in sorted({weight.shape for weight in hidden})
        ),
        torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True),
    ]


def fuse(network: Network) -> None:
    """Compiles the blocks that repeat. The whole would take minutes, and be little faster."""
    for block in network.modules():
        if isinstance(block, SelfAttention | FeedForward):
            block.compile(dynamic=True)


def total_loss(network: Network, batch: Batch, teachers: Sequence[Network] = ()) -> Tensor:
    tokens, targets = (part.to(network.sides.device, non_blocking=True) for part in batch)
    if not teachers:
        loss: Tensor = -network(tokens, targets).sum()
        return loss
    with torch.no_grad():
        taught = [probabilities(teacher.logits(tokens, targets), tokens) for teacher in teachers]
        wanted = torch.stack(taught).mean(0) * TEACHERS_SHARE
        own = targets[..., None]
        wanted.scatter_add_(-1, own, wanted.new_full(own.shape, 1 - TEACHERS_SHARE))
    predicted = probabilities(network.logits(tokens, targets), tokens)
    return -((wanted * (predicted + 1e-20).log()).sum(-1) * (targets != PAD)).sum()


@torch.no_grad()
def dev_loss(network: Network, dev: list[Example]) -> float:
    """Nats for each target token."""
    network.eval()
    with torch.compiler.set_stance("force_eager"):
        loss = sum(float(total_loss(network, batch)) for batch in pack(dev, 1000))
    network.train()
    return loss / sum(len(target) for _, target in dev)


def calibration(recipe: Recipe, data: Path) -> list[Batch]:
    """A little of each training source, to set the int8 scales by."""
    examples = [
        example(triplet, source.reads, recipe.backward)
        for source in recipe.sources
        for triplet in read_triplets(data, source.corpus, CALIBRATION_TRIPLETS)
    ]
    return pack(examples, 1000)


def train(recipe: Recipe, data: Path, run: Path) -> Path:
    """Gives the weights file with the lowest loss on `dev`."""
    torch.manual_seed(recipe.seed)
    network = Network(recipe.shape, recipe.dropout).to(DEVICE)
    if recipe.start_from:
        network.load_state_dict(load_float(Path(recipe.start_from)).state_dict())
    teachers = [load_float(Path(path)).to(DEVICE) for path in recipe.teachers]
    if recipe.fused:
        for each in (network, *teachers):
            fuse(each)
    optimizers = optimizers_for(network, recipe)
    step, progress = 0, 0.0
    losses: dict[int, float] = {}
    if saved := load_state(run):
        step, progress, losses = saved["step"], saved["progress"], saved["losses"]
        network.load_state_dict(saved["network"])
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)
    curriculum = Curriculum(recipe, data, random.Random(f"{recipe.seed} {step}"))
    reads = recipe.sources[0].reads
    dev = [example(triplet, reads, recipe.backward) for triplet in read_triplets(data, "dev")]
    samples = calibration(recipe, data)

    def add_gradient(batch: Batch) -> None:
        with quick_products():
            loss = total_loss(network, batch, teachers)
        (loss / recipe.tokens_per_step).backward()

    def update(optimizer: torch.optim.Optimizer) -> None:
        with quick_products():
            optimizer.step()

    def save_and_report() -> None:
        loss = losses[step] = dev_loss(network, dev)
        if not math.isfinite(loss):
            sys.exit(f"Training diverged: the loss at step {step} is {loss}.")
        vocabulary = data / "vocabulary.json"
        save_weights(deepcopy(network).cpu(), samples, vocabulary, weights_at(run, step))
        state = {
            "step": step,
            "progress": progress,
            "losses": losses,
            "network": network.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in optimizers],
        }
        save_state(run, state)
        keep_best(run, losses)
        print(json.dumps({"step": step, "progress": progress, "dev_loss": loss}), flush=True)

    if recipe.start_from and not saved:
        # If no step improves on the starting weights, they are the result.
        save_and_report()

    # Operations this small do not share out well, so each thread takes whole batches instead.
    workers = min(CORES, recipe.parts_per_step) if DEVICE == "cpu" else 1
    torch.set_num_threads(CORES // workers)
    with ThreadPoolExecutor(
        workers, initializer=torch.set_flush_denormal, initargs=(True,)
    ) as pool:
        clock = time.monotonic()
        while progress < 1:
            network.zero_grad()
            list(pool.map(add_gradient, curriculum.next_step(progress)))
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            for optimizer in optimizers:
                for group in optimizer.param_groups:
                    group["lr"] = recipe.rate_at(step, progress)
            list(pool.map(update, optimizers))
            step += 1
            # Since the last step, so that the time spent on checkpoints counts too.
            began, clock = clock, time.monotonic()
            progress += recipe.progress_of(clock - began)
            if step % recipe.report_every == 0 or progress >= 1:
                save_and_report()
    return keep_best(run, losses)[0]


def main(recipe_path: Path, data: Path, folder: Path) -> None:
    best = train(Recipe.read(recipe_path), data, data / recipe_path.stem)
    folder.mkdir(parents=True, exist_ok=True)
    export_graphs(Path(shutil.copy(best, folder)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
