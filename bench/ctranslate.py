"""Times CTranslate2 on a plain int8 transformer with random weights, held to given lengths.

Reads `{shape, beam, lengths: [[input, output], ...], rescorings: [lengths, ...], hypotheses}` from
stdin, and prints seconds and memory. A trial on part of the text warms it up and picks the batch.
"""

import json
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import mean
from typing import Any

import ctranslate2
import numpy as np

BATCHES = (8, 16, 32, 64)
TRIAL_SHARE = 5


def words(count: int) -> list[str]:
    return ["<unk>", "<s>", "</s>", *map(str, range(count - 3))]


def save_model(shape: dict[str, int], folder: str) -> None:
    width, hidden = shape["width"], shape["hidden"]
    rng = np.random.default_rng(1)

    def weights(*size: int) -> Any:
        return rng.normal(0, 0.05, size).astype(np.float32)

    def fill(block: Any, linears: list[Any], sizes: list[tuple[int, int]]) -> None:
        block.layer_norm.gamma, block.layer_norm.beta = weights(width) + 1, weights(width)
        for linear, size in zip(linears, sizes, strict=True):
            linear.weight = weights(*size)

    layers = (shape["encoder_layers"], shape["decoder_layers"])
    spec = ctranslate2.specs.TransformerSpec.from_config(layers, shape["heads"])
    for layer in [*spec.encoder.layer, *spec.decoder.layer]:
        attention, ffn = layer.self_attention, layer.ffn
        fill(attention, attention.linear, [(3 * width, width), (width, width)])
        fill(ffn, [ffn.linear_0, ffn.linear_1], [(hidden, width), (width, hidden)])
    for layer in spec.decoder.layer:
        sizes = [(width, width), (2 * width, width), (width, width)]
        fill(layer.attention, layer.attention.linear, sizes)
    for stack in (spec.encoder, spec.decoder):
        fill(stack, [], [])
    embedding = weights(shape["vocabulary"], width)
    for part in (spec.encoder.embeddings[0], spec.decoder.embeddings, spec.decoder.projection):
        part.weight = embedding
    spec.register_source_vocabulary(words(shape["vocabulary"]))
    spec.register_target_vocabulary(words(shape["vocabulary"]))
    spec.validate()
    spec.optimize("int8")
    spec.save(folder)


def tokens(count: int) -> list[str]:
    return [str(i) for i in range(count)]


def seconds_for(translator: Any, job: dict[str, Any], size: int, step: int = 1) -> float:
    """Searches every `step`th segment, and then scores its hypotheses for each rescoring member."""
    lengths = sorted(job["lengths"][::step], reverse=True)
    began = time.perf_counter()
    pending = []
    for first in range(0, len(lengths), size):
        batch = lengths[first : first + size]
        output = round(mean(length for _, length in batch))
        pending += translator.translate_batch(
            [tokens(length) for length, _ in batch],
            beam_size=job["beam"],
            min_decoding_length=output,
            max_decoding_length=output,
            asynchronous=True,
        )
    for member in job["rescorings"]:
        pairs = member[::step] * job["hypotheses"]
        inputs, outputs = ([tokens(length) for length in side] for side in zip(*pairs, strict=True))
        pending += translator.score_batch(inputs, outputs, max_batch_size=size, asynchronous=True)
    for result in pending:
        result.result()
    return time.perf_counter() - began


def main() -> None:
    job = json.load(sys.stdin)
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, so that building the model does not count toward peak memory.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(save_model, job["shape"], folder).result()
        translator = ctranslate2.Translator(
            folder, compute_type="int8", inter_threads=os.cpu_count(), intra_threads=1
        )
    best = min(BATCHES, key=lambda size: seconds_for(translator, job, size, TRIAL_SHARE))
    seconds = seconds_for(translator, job, best)
    kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(json.dumps({"seconds": seconds, "kilobytes": kilobytes}))


if __name__ == "__main__":
    main()
