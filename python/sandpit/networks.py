"""Trained networks, as the JSON that scenes run."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._json import File, to_json
from ._native import InputError

Activation: TypeAlias = Literal["none", "tanh", "relu"]

_TORCH_ACTIVATIONS: dict[str, Activation] = {"Tanh": "tanh", "ReLU": "relu"}


def _shortest(numbers: ArrayLike) -> Any:
    """With the fewest digits that read back as the same 32-bit floats."""
    return np.asarray(numbers, dtype=np.float32).astype(np.str_).astype(np.float64).tolist()


def _normalisation_of(source: Any) -> dict[str, Any]:
    if isinstance(source, tuple):
        return {"means": _shortest(source[0]), "scales": _shortest(1 / np.asarray(source[1]))}
    if not hasattr(source, "obs_rms"):
        raise InputError(
            "normalisation: expected a VecNormalize, a NormalizeObservation or (means, deviations)"
        )
    scales = 1 / np.sqrt(source.obs_rms.var + source.epsilon)
    clip = {"clip": float(source.clip_obs)} if hasattr(source, "clip_obs") else {}
    return {"means": _shortest(source.obs_rms.mean), "scales": _shortest(scales), **clip}


def make_network(
    layers: Iterable[tuple[ArrayLike, ArrayLike, Activation]],
    *,
    scene: str,
    period: int,
    samples: bool = False,
    normalisation: Any = None,
) -> dict[str, Any]:
    """
    :param layers: the weights, with a row for each output, the biases and the activation of each.
    :param scene: and ``period``: those of the environment that it was trained in.
    :param samples: it draws its actions by their probabilities, as in training, and not the likeliest.
    :param normalisation: what scaled its observations in training: Stable-Baselines3's ``VecNormalize``,
        Gymnasium's ``NormalizeObservation``, or a tuple of their means and standard deviations.
    """
    return {
        "format": "sandpit.network",
        "version": 1,
        "scene": scene,
        "period": period,
        "samples": samples,
        **({} if normalisation is None else {"normalisation": _normalisation_of(normalisation)}),
        "layers": [
            {"activation": activation, "biases": _shortest(biases), "weights": _shortest(weights)}
            for weights, biases, activation in layers
        ],
    }


def network_from_torch(
    modules: Iterable[Any], *, scene: str, period: int, samples: bool = False, normalisation: Any = None
) -> dict[str, Any]:
    """From PyTorch's Linear, Tanh and ReLU modules, in order. The last gives the actions' logits."""
    layers: list[tuple[ArrayLike, ArrayLike, Activation]] = []
    for module in modules:
        kind = type(module).__name__
        if kind == "Linear":
            biases = [0.0] * module.out_features if module.bias is None else module.bias.tolist()
            layers.append((module.weight.tolist(), biases, "none"))
        elif kind in _TORCH_ACTIVATIONS and layers and layers[-1][2] == "none":
            layers[-1] = (*layers[-1][:2], _TORCH_ACTIVATIONS[kind])
        else:
            raise InputError(
                f"a network has only Linear modules, each with one Tanh or ReLU at most; found {kind}"
            )
    return make_network(layers, scene=scene, period=period, samples=samples, normalisation=normalisation)


def save_network(network: Mapping[str, Any], path: File) -> None:
    _native.write_file(os.fspath(path), to_json(network) + "\n")
