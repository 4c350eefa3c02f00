"""A linear layer in 8-bit integers that keeps a transformer's accuracy.

Plain dynamic quantisation ruins DeBERTa, because a few channels carry values far above the rest. Here those
channels stay in floating point, the others are centred and evened out, and each token has its own scale,
which also keeps a pair's score independent of the pairs beside it.
"""

import torch
from torch import Tensor

_LARGEST_WEIGHT = 63
"""Seven bits. With eight, the 16-bit sums of a CPU without VNNI would saturate."""
_LARGEST_INPUT = 255
_CHANNELS_AN_OUTLIER = 32
_TINY = 1e-12


def int8_works() -> bool:
    return torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability().startswith("AVX")  # type: ignore[no-untyped-call]


class Int8Linear(torch.nn.Module):
    """Its first input is answered exactly, and shows it the channels' usual sizes."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self._exact: Tensor | None = weight.detach()
        self._bias = torch.zeros(len(weight)) if bias is None else bias.detach()

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.reshape(-1, inputs.shape[-1])
        if (weight := self._exact) is not None:
            self._exact = None
            self._quantise(weight, rows)
            return torch.nn.functional.linear(inputs, weight, self._bias)
        evened = torch.addcmul(self._shift, rows, self._gain)
        low = evened.amin(1, keepdim=True)
        step = (evened.amax(1, keepdim=True) - low).div_(_LARGEST_INPUT).clamp_(min=_TINY)
        levels = evened.sub_(low - step / 2).div_(step).to(torch.int32).to(torch.uint8)
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(
            levels,
            1.0,
            0,
            self._packed,
            self._steps,
            self._zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        exact_inputs = torch.cat([rows.index_select(1, self._outliers), low, torch.ones_like(low)], dim=1)
        return outputs.mul_(step).addmm_(exact_inputs, self._exact_weights).view(*inputs.shape[:-1], -1)

    def _quantise(self, weight: Tensor, sample: Tensor) -> None:
        self._outliers = sample.abs().amax(0).topk(weight.shape[1] // _CHANNELS_AN_OUTLIER).indices
        centre = sample.mean(0).index_fill(0, self._outliers, 0)
        spread = (sample - centre).square().mean(0).sqrt()
        sizes = (spread + spread.median() + _TINY).sqrt()
        self._gain = sizes.reciprocal().index_fill(0, self._outliers, 0)
        self._shift = -centre * self._gain
        evened = (weight * sizes).index_fill_(1, self._outliers, 0)
        self._steps = (evened.abs().amax(1) / _LARGEST_WEIGHT).clamp(min=_TINY)
        levels = evened.div_(self._steps[:, None]).round_()
        self._packed = torch.ops.onednn.qlinear_prepack(levels.to(torch.int8), None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        of_low, constant = levels.sum(1) * self._steps, self._bias + weight @ centre
        self._exact_weights = torch.cat([weight[:, self._outliers].T, of_low[None], constant[None]])
