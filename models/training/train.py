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
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn

from batches import Batch, Triplet, example, pack, read_triplets
from checkpoints import keep_best, load_state, save_state, weights_at
from export import export_graphs
from muon import Muon
from network import PAD, Network
from recipe import PARTS_PER_STEP, Curriculum, Recipe
from weights import load_float, save_weights

CORES = torch.get_num_threads()
CALIBRATION_TRIPLETS = 20
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "8192")  # the products of all batch shapes


def quick_products() -> torch.autocast:
    """Multiplies in bfloat16 on processors that have it, which halves the time of a step."""
    return torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))


def optimizers_for(network: Network, recipe: Recipe) -> list[torch.optim.Optimizer]:
    """Muon for each hidden matrix, so that threads can share them out, and AdamW for the rest."""
    outer = [network.embedding, network.copy_gate]
    hidden = [m.weight for m in network.modules() if isinstance(m, nn.Linear) and m not in outer]
    matrices = {id(weight) for weight in [*hidden, *(layer.weight for layer in outer)]}
    groups = [
        {"params": [layer.weight for layer in outer], "weight_decay": recipe.weight_decay},
        {"params": [p for p in network.parameters() if id(p) not in matrices], "weight_decay": 0},
    ]
    return [
        *(Muon([weight], recipe.weight_decay) for weight in hidden),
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


def calibration(recipe: Recipe, data: Path) -> list[Batch]:
    """A little of each training source, to set the int8 scales by."""
    examples = [
        example(triplet, source.reads)
        for source in recipe.sources
        for triplet in read_triplets(
            data / f"{source.corpus}.jsonl.gz", recipe.backward, CALIBRATION_TRIPLETS
        )
    ]
    return pack(examples, 1000)


def train(recipe: Recipe, data: Path, run: Path) -> Path:
    """Gives the weights file with the lowest loss on `dev`."""
    torch.manual_seed(recipe.seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = Network(recipe.shape, recipe.dropout).to(device)
    if recipe.start_from:
        network.load_state_dict(load_float(Path(recipe.start_from)).state_dict())
    optimizers = optimizers_for(network, recipe)
    step, progress = 0, 0.0
    losses: dict[int, float] = {}
    if saved := load_state(run):
        step, progress, losses = saved["step"], saved["progress"], saved["losses"]
        network.load_state_dict(saved["network"])
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)
    curriculum = Curriculum(recipe, data, random.Random(f"{recipe.seed} {step}"))
    dev = read_triplets(data / "dev.jsonl.gz", recipe.backward)
    samples = calibration(recipe, data)

    def add_gradient(batch: Batch) -> None:
        with quick_products():
            loss = total_loss(network, batch)
        (loss / recipe.tokens_per_step).backward()

    def update(optimizer: torch.optim.Optimizer) -> None:
        with quick_products():
            optimizer.step()

    def save_and_report() -> None:
        loss = losses[step] = dev_loss(network, dev, recipe.sources[0].reads)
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
    workers = min(CORES, PARTS_PER_STEP) if device == "cpu" else 1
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
