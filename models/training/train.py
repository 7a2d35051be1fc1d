"""Trains one network and exports it: `python train.py RECIPE.json DATA_DIR NETWORK_DIR`.

Checkpoints go to DATA_DIR under the recipe's name, and running it again resumes.
"""

import json
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor, nn

from batches import Batch, Triplet, example, pack, read_triplets
from export import export_graphs
from muon import Muon
from network import PAD, Network
from recipe import PARTS_PER_STEP, Curriculum, Recipe
from weights import load_float, save_weights

CORES = torch.get_num_threads()
CALIBRATION_TRIPLETS = 20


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


def train(recipe: Recipe, data: Path, checkpoint: Path) -> Network:
    torch.manual_seed(recipe.seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = Network(recipe.shape, recipe.dropout).to(device)
    if recipe.start_from:
        network.load_state_dict(load_float(Path(recipe.start_from)).state_dict())
    optimizers = optimizers_for(network, recipe)
    step, progress = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        step, progress = saved["step"], saved["progress"]
        network.load_state_dict(saved["network"])
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)
    curriculum = Curriculum(recipe, data, random.Random(f"{recipe.seed} {step}"))
    dev = read_triplets(data / "dev.jsonl.gz")

    def add_gradient(batch: Batch) -> None:
        (total_loss(network, batch) / recipe.tokens_per_step).backward()

    def save_and_report() -> None:
        state = {
            "step": step,
            "progress": progress,
            "shape": asdict(recipe.shape),
            "network": network.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in optimizers],
        }
        torch.save(state, checkpoint.with_suffix(".partial"))
        checkpoint.with_suffix(".partial").replace(checkpoint)
        loss = dev_loss(network, dev, recipe.sources[0].reads)
        print(json.dumps({"step": step, "progress": progress, "dev_loss": loss}), flush=True)

    # Operations this small do not share out well, so each thread takes whole batches instead.
    workers = min(CORES, PARTS_PER_STEP) if device == "cpu" else 1
    torch.set_num_threads(CORES // workers)
    with ThreadPoolExecutor(
        workers, initializer=torch.set_flush_denormal, initargs=(True,)
    ) as pool:
        while progress < 1:
            began = time.monotonic()
            network.zero_grad()
            list(pool.map(add_gradient, curriculum.next_step(progress)))
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            for optimizer in optimizers:
                for group in optimizer.param_groups:
                    group["lr"] = recipe.rate_at(step, progress)
            list(pool.map(lambda optimizer: optimizer.step(), optimizers))
            step += 1
            progress += recipe.progress_of(time.monotonic() - began)
            if step % recipe.report_every == 0 or progress >= 1:
                save_and_report()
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
