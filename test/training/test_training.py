import gzip
import json
import os
import random
from dataclasses import replace

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
import pytest
import torch

from batches import example, pack, read_triplets
from checkpoints import KEPT, load_state
from export import export_graphs
from network import END, PAD, START, Network, Shape
from recipe import Recipe, Source
from train import dev_loss, train
from weights import load_float

SHAPE = Shape(vocabulary=48, width=32, hidden=64, heads=2, encoder_layers=1, decoder_layers=2)
WRONG, RIGHT = 20, 21
RECIPE = Recipe(
    SHAPE,
    [Source("real", "src+mt", 1, 1)],
    150,
    tokens_per_step=400,
    learning_rate=0.02,
    dropout=0,
    report_every=25,
)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """An editor who always replaces one word, and keeps the rest."""
    folder = tmp_path_factory.mktemp("data")
    rng = random.Random(1)
    for name, count in {"real": 2000, "dev": 30}.items():
        mts = [rng.choices([WRONG, *range(22, 30)], k=rng.randint(2, 7)) for _ in range(count)]
        triplets = [
            [[i + 18 for i in mt], mt, [RIGHT if i == WRONG else i for i in mt]] for mt in mts
        ]
        (folder / f"{name}.jsonl.gz").write_bytes(
            gzip.compress("\n".join(map(json.dumps, triplets)).encode())
        )
    (folder / "vocabulary.json").write_text("[]")
    return folder


@pytest.fixture(scope="module")
def dev(data):
    return read_triplets(data / "dev.jsonl.gz")


@pytest.fixture(scope="module")
def weights(data):
    return train(RECIPE, data, data / "run")


@pytest.fixture(scope="module")
def graphs(weights):
    export_graphs(weights)
    return weights.parent


def test_training_learns_to_copy_and_to_correct(weights, dev):
    assert dev_loss(load_float(weights), dev, "src+mt") < 0.05
    assert dev_loss(Network(SHAPE), dev, "src+mt") > 0.05


def test_the_steps_with_the_lowest_loss_are_kept(weights, data):
    losses = load_state(data / "run")["losses"]
    kept = [int(folder.name.removeprefix("step-")) for folder in (data / "run").glob("step-*")]
    assert len(losses) > len(kept) == KEPT
    assert sorted(losses[step] for step in kept) == sorted(losses.values())[:KEPT]
    assert weights.parent.name == f"step-{min(losses, key=losses.get)}"


def test_a_finished_run_resumes_without_training_again(weights, data):
    written = weights.stat().st_mtime_ns
    assert train(RECIPE, data, data / "run").stat().st_mtime_ns == written


def test_training_can_start_from_exported_weights(weights, data, dev):
    recipe = replace(RECIPE, steps=1, start_from=str(weights))
    assert dev_loss(load_float(train(recipe, data, data / "continued")), dev, "src+mt") < 0.05


def test_training_that_only_harms_gives_the_starting_weights_back(weights, data):
    recipe = replace(RECIPE, steps=3, learning_rate=50, start_from=str(weights))
    assert train(recipe, data, data / "spoiled").parent.name == "step-0"


def test_a_backward_run_reads_every_side_from_its_end(data, dev):
    backward = read_triplets(data / "dev.jsonl.gz", backward=True)
    assert [side.tolist() for side in backward[0]] == [side.tolist()[::-1] for side in dev[0]]


def test_the_next_token_probabilities_add_up_to_one():
    tokens = torch.tensor([[30, 31, START, 22, 23, 22, END, PAD]] * SHAPE.vocabulary)
    targets = torch.tensor([[22, token] for token in range(SHAPE.vocabulary)])
    with torch.no_grad():
        probabilities = Network(SHAPE).eval()(tokens, targets)[1:, 1].exp()
    assert float(probabilities.sum()) == pytest.approx(1, abs=1e-3)


def run_graphs(folder, device, tokens, targets, new):
    """Each target token's probability, `new` tokens a call, with two hypotheses for each input."""
    encoder, decoder = (
        onnxruntime.InferenceSession(folder / f"{part}.{device}.onnx")
        for part in ("encoder", "decoder")
    )
    names = [output.name for output in encoder.get_outputs()]
    memory = {
        "tokens": tokens,
        **dict(zip(names, encoder.run(None, {"tokens": tokens}), strict=True)),
    }
    places = np.arange(len(targets), dtype=np.int32)
    history = np.pad(targets, ((0, 0), (1, 0)), constant_values=START)[:, :-1]
    cache = [np.zeros((1, 2 * SHAPE.width), np.float32)] * SHAPE.decoder_layers
    ancestors = np.zeros((len(targets), 0), np.int32)
    steps = []
    for known in range(0, targets.shape[1], new):
        feeds = {
            "slots": places.reshape(-1, 2),
            "places": places,
            "ancestors": ancestors,
            "history": history[:, : known + new],
        }
        feeds |= memory | {f"cache{layer}": rows for layer, rows in enumerate(cache)}
        probabilities, *present = decoder.run(None, feeds)
        steps.append(probabilities)
        added = len(cache[0]) + np.arange(present[0][..., 0].size, dtype=np.int32)
        ancestors = np.hstack([ancestors, added.reshape(len(targets), -1)])
        cache = [np.vstack([rows, *more]) for rows, more in zip(cache, present, strict=True)]
    entries = np.hstack(
        [np.tile(np.arange(SHAPE.vocabulary), (len(targets), 1)), tokens.repeat(2, 0)]
    )
    return (np.hstack(steps) * (entries[:, None] == targets[..., None])).sum(-1)


@pytest.mark.parametrize("new", [1, 3])
@pytest.mark.parametrize(("device", "tolerance"), [("gpu", 1e-4), ("cpu", 0.05)])
def test_graphs_agree_with_pytorch(weights, graphs, dev, device, tolerance, new):
    [(tokens, right)] = pack([example(triplet, "src+mt") for triplet in dev], 10_000)
    targets = torch.stack([right, right.roll(1, 0)], 1).flatten(0, 1)
    with torch.no_grad():
        expected = load_float(weights)(tokens.repeat_interleave(2, 0), targets).exp()
    found = run_graphs(graphs, device, tokens.int().numpy(), targets.int().numpy(), new)
    real = (targets != PAD).numpy()
    np.testing.assert_allclose(found[real], expected.numpy()[real], atol=tolerance)
