"""The settings of a DeBERTa-v3 model, and whether a checkpoint is one."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

_Positive = Annotated[int, msgspec.Meta(gt=0)]


class DebertaConfig(msgspec.Struct):
    """Each `Literal` is a setting for which the graph computes only that value."""

    model_type: Literal["deberta-v2"]
    hidden_size: _Positive
    num_hidden_layers: _Positive
    num_attention_heads: _Positive
    position_buckets: _Positive
    relative_attention: bool
    share_att_key: bool
    position_biased_input: bool
    pos_att_type: list[str] | str
    max_position_embeddings: _Positive = 512
    max_relative_positions: int = -1
    layer_norm_eps: float = 1e-7
    norm_rel_ebd: Literal["layer_norm", "none"] = "none"
    hidden_act: Literal["gelu"] = "gelu"
    pooler_hidden_act: Literal["gelu"] = "gelu"
    type_vocab_size: Literal[0] = 0
    conv_kernel_size: Literal[0] = 0
    embedding_size: int | None = None
    attention_head_size: int | None = None

    @property
    def farthest(self) -> int:
        """The greatest distance that the buckets tell apart."""
        return (
            self.max_relative_positions if self.max_relative_positions > 0 else self.max_position_embeddings
        )


def deberta_config(folder: Path) -> DebertaConfig | None:
    """Return the settings of a DeBERTa-v3 model, or None for any other architecture."""
    try:
        config = msgspec.json.decode((folder / "config.json").read_bytes(), type=DebertaConfig)
    except msgspec.ValidationError:
        return None
    attention = (
        config.pos_att_type.split("|") if isinstance(config.pos_att_type, str) else config.pos_att_type
    )
    is_v3 = (
        config.relative_attention
        and config.share_att_key
        and not config.position_biased_input
        and sorted(attention) == ["c2p", "p2c"]
        and config.embedding_size in (None, config.hidden_size)
        and config.attention_head_size in (None, config.hidden_size // config.num_attention_heads)
    )
    return config if is_v3 else None
