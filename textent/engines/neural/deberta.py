"""DeBERTa-v3 on a CPU: the same function as `transformers` computes, without the work that it throws away.

The pairs of a batch lie end to end with no padding, the relative positions are projected once and not for
each batch, a word meets only the distances that occur in its pair, and the last layer computes only the
one position that the classifier reads.
"""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import torch
from torch import Tensor
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

Linear = Callable[[Tensor], Tensor]
MakeLinear = Callable[[Tensor, Tensor], Linear]
"""From a weight and a bias."""
_LEAST_ROWS = 4


def is_deberta_v3(config: Any) -> bool:
    return bool(
        config.model_type == "deberta-v2"
        and getattr(config, "relative_attention", False)
        and getattr(config, "share_att_key", False)
        and getattr(config, "position_buckets", 0) > 0
        and sorted(config.pos_att_type or ()) == ["c2p", "p2c"]
        and not (config.position_biased_input or config.type_vocab_size)
        and not getattr(config, "conv_kernel_size", 0)
    )


class PackedDeberta:
    def __init__(self, model: Any, window: int, make_linear: MakeLinear) -> None:
        encoder = model.deberta.encoder
        span = encoder.position_buckets
        buckets = make_log_bucket_position(
            torch.arange(1 - window, window), span, encoder.max_relative_positions
        )
        rows = (buckets.long() + span).clamp(0, 2 * span - 1)
        positions = encoder.get_rel_embedding()
        self._layers = [_Layer(layer, positions, rows, make_linear) for layer in encoder.layer]
        self._embeddings, self._pooler, self._classifier = (
            model.deberta.embeddings,
            model.pooler,
            model.classifier,
        )

    def __call__(self, sequences: Sequence[Sequence[int]]) -> Tensor:
        """The logits of each sequence of token ids. Quickest when equal lengths are neighbours."""
        runs = [(len(list(run)), length) for length, run in groupby(map(len, sequences))]
        hidden = self._embeddings(torch.tensor([[token for ids in sequences for token in ids]]))[0]
        for layer in self._layers[:-1]:
            hidden = layer.feed_forward(hidden, layer.attend(hidden, runs))
        lengths = torch.tensor([len(ids) for ids in sequences])
        firsts, last = lengths.cumsum(0) - lengths, self._layers[-1]
        # Products of very few rows round differently, and a score must not depend on its batch.
        firsts = firsts.repeat(_LEAST_ROWS)[: max(len(firsts), _LEAST_ROWS)]
        hidden = last.feed_forward(hidden[firsts], last.attend(hidden, runs)[firsts])[: len(sequences)]
        return torch.cat([self._classifier(self._pooler(row[None, None].clone())) for row in hidden])


class _Layer:
    def __init__(self, layer: Any, positions: Tensor, rows: Tensor, make_linear: MakeLinear) -> None:
        attention = layer.attention.self
        self._heads, self._size = attention.num_attention_heads, attention.attention_head_size
        query, key, value = attention.query_proj, attention.key_proj, attention.value_proj
        scale = (3 * self._size) ** -0.5
        self._project = make_linear(
            torch.cat([query.weight * scale, key.weight, value.weight]),
            torch.cat([query.bias * scale, key.bias, value.bias]),
        )
        self._position_keys = self._by_head(key(positions)[rows.flip(0)])
        self._position_queries = self._by_head(query(positions)[rows] * scale)
        self._merge, self._widen, self._narrow = (
            make_linear(part.dense.weight, part.dense.bias)
            for part in (layer.attention.output, layer.intermediate, layer.output)
        )
        self._activation = layer.intermediate.intermediate_act_fn
        self._first_norm, self._second_norm = layer.attention.output.LayerNorm, layer.output.LayerNorm

    def attend(self, hidden: Tensor, runs: Sequence[tuple[int, int]]) -> Tensor:
        """`runs` counts the neighbouring sequences of each length."""
        sizes = [count * length for count, length in runs]
        context = torch.empty(len(hidden), self._heads, self._size)
        for (count, length), projected, into in zip(
            runs, self._project(hidden).split(sizes), torch.split(context, sizes), strict=True
        ):
            parts = projected.view(count, length, 3, self._heads, self._size).permute(2, 3, 0, 1, 4)
            queries, keys, values = parts
            scores = queries @ keys.mT
            scores += _by_distance(queries, self._position_keys)
            scores += _by_distance(keys, self._position_queries).mT
            into.copy_((scores.softmax(-1) @ values).flatten(1, 2).transpose(0, 1))
        return context.flatten(1)

    def feed_forward(self, hidden: Tensor, context: Tensor) -> Tensor:
        hidden = self._first_norm(self._merge(context).add_(hidden))
        result: Tensor = self._second_norm(self._narrow(self._activation(self._widen(hidden))).add_(hidden))
        return result

    def _by_head(self, by_distance: Tensor) -> Tensor:
        return by_distance.view(-1, self._heads, self._size).transpose(0, 1).contiguous()


def _by_distance(words: Tensor, table: Tensor) -> Tensor:
    """The product of word i with the table's row for the distance j - i, by head, sequence, i and j."""
    heads, count, length, _ = words.shape
    middle, width = table.shape[1] // 2, 2 * length - 1
    products = words.flatten(1, 2) @ table[:, middle - length + 1 : middle + length].mT
    strides = (count * length * width, length * width, width - 1, 1)
    return products.as_strided((heads, count, length, length), strides, length - 1)
