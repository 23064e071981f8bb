"""A trained network as an ONNX file, which runs without torch."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from numpy.typing import NDArray


def as_onnx(
    network: torch.nn.Module, sample: Mapping[str, NDArray[Any]], sizes: Sequence[Mapping[int, Any]]
) -> bytes:
    """`sizes` has the dimensions that vary, for each input of the sample."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.cpu().eval(),
            tuple(map(torch.from_numpy, sample.values())),
            input_names=list(sample),
            dynamic_shapes=tuple(sizes),
            dynamo=True,  # the older exporter gets the graph layers' softmax wrong
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    # The exporter records stack traces, and so the paths of the machine that it ran on.
    graph = model.graph
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output, *graph.value_info]
    for part in parts:
        del part.metadata_props[:]
    return bytes(model.SerializeToString())
