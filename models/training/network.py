"""A small transformer that is told where it is in the MT, and can copy from its input."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

PAD, START, END = 0, 1, 2  # as in shared/model/vocabulary.ts
MASKED = -1e9
MAX_POSITIONS = 512
MAX_DISTANCE = 16

# What string matching says of input position j, given the output so far. A match code sums these.
LAST, SECOND_LAST, THIRD_LAST = 1, 2, 4  # that output token equals the token as far before j
USED_UP = 8  # the output holds j's token as often as j's side does up to j
AFTER_USED_UP = 16  # the position before j is used up
IN_MT = 32
MATCH_CODES = 64


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    width: int = 192
    hidden: int = 768
    heads: int = 4
    encoder_layers: int = 3
    decoder_layers: int = 2


class Memory(NamedTuple):
    """What the decoder needs of B encoded inputs of length S. A whole beam shares it."""

    tokens: Tensor  # [B, S]
    ranks: Tensor  # [B, S]: how often the token has occurred on its side, itself included
    in_mt: Tensor  # [B, S]
    states: Tensor  # [B, S, width]
    keys: list[Tensor]  # per layer [B, heads, width / heads, S]
    values: list[Tensor]  # per layer [B, heads, S, width / heads]


class Past(NamedTuple):
    """One layer's keys and values at L decoded positions, each [R, heads, L, width / heads]."""

    keys: Tensor
    values: Tensor
    joins: bool = False  # copied to the new ones, since WebGPU can't multiply by an empty past


class Beams(NamedTuple):
    """Assigns R hypotheses to B inputs, with room for N each."""

    slots: Tensor  # [B, N]: the hypothesis in each slot; any one where the slot is empty
    places: Tensor  # [R]: each hypothesis's slot, counted from 0 to B * N

    def group(self, rows: Tensor) -> Tensor:
        """[R, T, width] to [B, N * T, width]."""
        grouped = rows.index_select(0, self.slots.flatten())
        return grouped.reshape(self.slots.shape[0], -1, rows.shape[-1])

    def ungroup(self, grouped: Tensor) -> Tensor:
        rows = grouped.reshape(self.slots.numel(), -1, grouped.shape[-1])
        return rows.index_select(0, self.places)


def shift(row: Tensor, by: int, fill: int = 0) -> Tensor:
    """Moves the last axis's entries to the right."""
    return functional.pad(row, (by, -by), value=fill)


def match_codes(history: Tensor, new: int, tokens: Tensor, ranks: Tensor, in_mt: Tensor) -> Tensor:
    """[R, new, S] codes for the last `new` steps of `history`, which begins with START."""
    same = (history[:, :, None] == tokens[:, None, :]).int()
    used = (same.cumsum(1, dtype=torch.int32)[:, -new:] >= ranks[:, None]).int()
    recent = functional.pad(same, (0, 0, 2, 0))[:, -new - 2 :]
    return (
        LAST * shift(recent[:, 2:], 1)
        + SECOND_LAST * shift(recent[:, 1:-1], 2)
        + THIRD_LAST * shift(recent[:, :-2], 3)
        + USED_UP * used
        + AFTER_USED_UP * shift(used, 1)
        + IN_MT * in_mt[:, None]
    )


def next_token_prior() -> Tensor:
    """A score per match code that favours the MT position after the longest match."""
    worth = {LAST: 3, SECOND_LAST: 1.5, THIRD_LAST: 1, USED_UP: -3, AFTER_USED_UP: 1, IN_MT: 2}
    codes = torch.arange(MATCH_CODES)
    return torch.stack([((codes & bit) > 0) * float(gain) for bit, gain in worth.items()]).sum(0)


def sinusoids(positions: Tensor, width: int) -> Tensor:
    rates = 1000 ** -(torch.arange(width // 2, device=positions.device) / (width // 2 - 1))
    angles = torch.arange(MAX_POSITIONS, device=positions.device)[:, None] * rates
    return functional.embedding(positions, 0.5 * torch.cat([angles.sin(), angles.cos()], 1))


def split_heads(states: Tensor, heads: int) -> Tensor:
    return torch.unflatten(states, -1, (heads, -1)).transpose(1, 2)


def attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
    queries = split_heads(queries, keys.shape[1]) * keys.shape[2] ** -0.5
    return (torch.softmax(queries @ keys + bias, -1) @ values).transpose(1, 2).flatten(2)


def attend_with_past(
    queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor, past: Past
) -> Tensor:
    """As if the past were joined to the keys and values, which would copy it at every step."""
    if past.joins:
        keys = torch.cat([past.keys.transpose(2, 3), keys], 3)
        return attend(queries, keys, torch.cat([past.values, values], 2), bias)
    queries = split_heads(queries, keys.shape[1]) * keys.shape[2] ** -0.5
    scores = torch.cat([queries @ past.keys.transpose(2, 3), queries @ keys], -1)
    shares, known = torch.softmax(scores + bias, -1), past.keys.shape[2]
    mixed = shares[..., :known] @ past.values + shares[..., known:] @ values
    return mixed.transpose(1, 2).flatten(2)


def split_keys_values(both: Tensor, heads: int) -> tuple[Tensor, Tensor]:
    keys, values = both.chunk(2, -1)
    return split_heads(keys, heads).transpose(2, 3), split_heads(values, heads)


def linear(inputs: int, outputs: int, gain: float = 1.0) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias=False)
    nn.init.normal_(layer.weight, std=gain * inputs**-0.5)
    return layer


class SelfAttention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.norm = nn.LayerNorm(shape.width)
        self.query = linear(shape.width, shape.width, 0.5)
        self.key_value = linear(shape.width, 2 * shape.width)
        self.out = linear(shape.width, shape.width, 0.2)
        distances = torch.arange(-MAX_DISTANCE, MAX_DISTANCE + 1).abs()
        self.distance_bias = nn.Parameter(-distances[:, None] * 0.3 ** torch.arange(shape.heads))

    def forward(
        self, x: Tensor, distances: Tensor, mask: Tensor, past: Past | None = None
    ) -> tuple[Tensor, Tensor]:
        """The new states, and the keys and values to keep for later steps."""
        normed = self.norm(x)
        present = self.key_value(normed)
        index = distances.clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
        bias = functional.embedding(index, self.distance_bias).permute(2, 0, 1) + mask
        new = (self.query(normed), *split_keys_values(present, self.heads), bias)
        return x + self.out(attend_with_past(*new, past) if past else attend(*new)), present


class InputAttention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.query = linear(shape.width, shape.width, 0.5)
        self.key_value = linear(shape.width, 2 * shape.width)
        self.out = linear(shape.width, shape.width, 0.2)
        self.match_bias = nn.Parameter(
            next_token_prior()[:, None] * torch.linspace(0.6, -0.1, shape.heads)
        )

    def forward(
        self, x: Tensor, keys: Tensor, values: Tensor, codes: Tensor, mask: Tensor, beams: Beams
    ) -> Tensor:
        bias = functional.embedding(codes, self.match_bias).permute(0, 3, 1, 2) + mask[:, None]
        queries = beams.group(self.query(self.norm(x)))
        result: Tensor = x + self.out(beams.ungroup(attend(queries, keys, values, bias)))
        return result


class FeedForward(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.up = linear(shape.width, shape.hidden)
        self.down = linear(shape.hidden, shape.width, 0.2)
        self.dropout = nn.Dropout(dropout)

    def forward(self, x: Tensor) -> Tensor:
        result: Tensor = x + self.dropout(self.down(self.up(self.norm(x)).relu_()))
        return result


class Network(nn.Module):
    """Reads `src START mt END`, where either side may be empty, and predicts `pe END`."""

    def __init__(self, shape: Shape, dropout: float = 0.0) -> None:
        super().__init__()
        self.shape = shape
        self.embedding = linear(shape.width, shape.vocabulary)  # also the output layer
        self.sides = nn.Parameter(0.3 * torch.randn(2, shape.width))
        self.dropout = nn.Dropout(dropout)

        encoder, decoder = range(shape.encoder_layers), range(shape.decoder_layers)
        self.encoder_attention = nn.ModuleList(SelfAttention(shape) for _ in encoder)
        self.encoder_forward = nn.ModuleList(FeedForward(shape, dropout) for _ in encoder)
        self.encoder_norm = nn.LayerNorm(shape.width)

        self.cursor_bias = nn.Parameter(1.5 * next_token_prior()[:, None])
        self.cursor = linear(2 * shape.width, shape.width, 0.7)
        self.decoder_attention = nn.ModuleList(SelfAttention(shape) for _ in decoder)
        self.input_attention = nn.ModuleList(InputAttention(shape) for _ in decoder)
        self.decoder_forward = nn.ModuleList(FeedForward(shape, dropout) for _ in decoder)
        self.decoder_norm = nn.LayerNorm(shape.width)

        self.copy_query = linear(shape.width, shape.width, 0.3)
        self.copy_gate = linear(shape.width, MATCH_CODES, 0.1)
        self.copy_bias = nn.Parameter(1.3 * next_token_prior())

    def embed(self, tokens: Tensor, positions: Tensor) -> Tensor:
        words = functional.embedding(tokens, self.embedding.weight) * self.shape.width**0.5
        result: Tensor = self.dropout(words + sinusoids(positions, self.shape.width))
        return result

    def encode(self, tokens: Tensor) -> Memory:
        index = torch.arange(tokens.shape[1], device=tokens.device)
        distances = index[None] - index[:, None]
        in_mt = (tokens == START).int().cumsum(1, dtype=torch.int32)
        positions = torch.where(in_mt > 0, in_mt.cumsum(1) - 1, index + 1)
        word_by_side = 2 * tokens + in_mt
        ranks = (
            ((word_by_side[:, :, None] == word_by_side[:, None]) & (distances <= 0))
            .int()
            .sum(2)
            .int()
        )

        x = self.embed(tokens, positions) + functional.embedding(in_mt, self.sides)
        mask = padding_mask(tokens)[:, None]
        for attention, forward in zip(self.encoder_attention, self.encoder_forward, strict=True):
            x = forward(attention(x, distances, mask)[0])
        states = self.encoder_norm(x)
        both = [
            split_keys_values(layer.get_submodule("key_value")(states), self.shape.heads)
            for layer in self.input_attention
        ]
        return Memory(tokens, ranks, in_mt, states, [k for k, _ in both], [v for _, v in both])

    def decode(
        self, memory: Memory, beams: Beams, history: Tensor, past: list[Past] | None = None
    ) -> tuple[Tensor, list[Tensor]]:
        """Continues R hypotheses by the T tokens of `history` that `past` does not cover.

        Returns [R, T, vocabulary + S] logits, and each layer's new keys and values. A token's
        probability is that of its own entry plus those of the input positions that hold it.
        """
        known = past[0].keys.shape[2] if past else 0
        index = torch.arange(history.shape[1], device=history.device)
        distances = index[None] - index[known:, None]
        causal = torch.where(distances > 0, MASKED, 0.0)
        mask = padding_mask(memory.tokens)
        owners = beams.places // beams.slots.shape[1]
        inputs = [
            part.index_select(0, owners) for part in (memory.tokens, memory.ranks, memory.in_mt)
        ]
        row_codes = match_codes(history, history.shape[1] - known, *inputs)
        codes = beams.group(row_codes)

        cursor = (functional.embedding(codes, self.cursor_bias).squeeze(-1) + mask).softmax(-1)
        around = torch.cat([cursor @ memory.states, shift(cursor, -1) @ memory.states], -1)
        x = self.embed(history[:, known:], index[known:]) + self.cursor(beams.ungroup(around))
        present = []
        for layer in range(self.shape.decoder_layers):
            x, new = self.decoder_attention[layer](
                x, distances, causal, past[layer] if past else None
            )
            x = self.input_attention[layer](
                x, memory.keys[layer], memory.values[layer], codes, mask, beams
            )
            x = self.decoder_forward[layer](x)
            present.append(new)
        x = self.decoder_norm(x)

        queries = beams.group(self.copy_query(x)) * self.shape.width**-0.5
        copies = beams.ungroup(queries @ memory.states.transpose(1, 2) + mask)
        copies = copies + (self.copy_gate(x) + self.copy_bias).gather(-1, row_codes.long())
        return torch.cat([self.embedding(x), copies], -1), present

    def logits(self, tokens: Tensor, targets: Tensor) -> Tensor:
        return self.decode(self.encode(tokens), one_each(tokens), shift(targets, 1, START))[0]

    def forward(self, tokens: Tensor, targets: Tensor) -> Tensor:
        """The log-probability of each target token, and 0 for padding."""
        logits = self.logits(tokens, targets)
        own = targets[..., None]
        places = torch.arange(tokens.shape[1], device=tokens.device) + self.shape.vocabulary
        entries = torch.cat([own, places.expand(*targets.shape, -1)], -1)
        holds = functional.pad(tokens[:, None] == own, (1, 0), value=True)
        chosen = logits.log_softmax(-1).gather(-1, entries).masked_fill(~holds, MASKED)
        return chosen.logsumexp(-1) * (targets != PAD)


def padding_mask(tokens: Tensor) -> Tensor:
    return torch.where(tokens == PAD, MASKED, 0.0)[:, None]


def one_each(tokens: Tensor) -> Beams:
    rows = torch.arange(len(tokens), device=tokens.device)
    return Beams(rows[:, None], rows)


def probabilities(logits: Tensor, tokens: Tensor) -> Tensor:
    """[R, T, vocabulary]: each token's own entry, plus those of the positions that hold it."""
    shares, length = logits.softmax(-1), tokens.shape[1]
    copied = tokens[:, None].expand(-1, logits.shape[1], -1)
    return shares[..., :-length].scatter_add(-1, copied, shares[..., -length:])
