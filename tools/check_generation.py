"""Check that real models generate the same tokens once optimized: python tools/check_generation.py FOLDER

FOLDER holds optimum's exports of SmolLM2 and Whisper, in smollm2/ and whisper/. docs/benchmark.md has the commands.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

from benchmark_process import OURS, ToolFailed, run_tool

Tensors = dict[str, NDArray[Any]]

_FLAGS = ("-O", "--target=onnxruntime", "--opset=latest")
_NEW_TOKENS = 24
_PROMPTS = ("The capital of France is", "Once upon a time , in a small town by the sea , there lived", "Hello")
_TOLERANCE = 1e-3
"""For the logits, as a share of the largest one."""


class Model:
    def __init__(self, path: Path) -> None:
        self._session = onnxruntime.InferenceSession(str(path))

    def empty_caches(self, batch: int) -> Tensors:
        shapes = {each.name: each.shape for each in self._session.get_inputs() if each.name.startswith("past")}
        return {name: np.zeros((batch, heads, 0, size), np.float32) for name, (_, heads, _, size) in shapes.items()}

    def run(self, **inputs: NDArray[Any]) -> Tensors:
        return dict(zip((each.name for each in self._session.get_outputs()), self._session.run(None, inputs)))


def caches_in(outputs: Tensors, kind: str = "") -> Tensors:
    presents = (name for name in outputs if name.startswith("present") and kind in name)
    return {name.replace("present", "past_key_values"): outputs[name] for name in presents}


def continue_prompts(folder: Path, paths: Mapping[str, Path]) -> Iterator[NDArray[Any]]:
    """The logits of each greedy step. The prompts are padded on the left, which masks whole rows."""
    vocabulary = json.loads((folder / "vocab.json").read_text(encoding="utf-8"))
    # The vocabulary spells the space before a word as Ġ.
    prompts = [[vocabulary[word] for word in prompt.replace(" ", " Ġ").split()] for prompt in _PROMPTS]
    width = max(map(len, prompts))
    tokens = np.array([[0] * (width - len(prompt)) + prompt for prompt in prompts])
    mask = np.array([[0] * (width - len(prompt)) + [1] * len(prompt) for prompt in prompts])
    model = Model(paths["model"])
    caches = model.empty_caches(len(prompts))
    for _ in range(_NEW_TOKENS):
        positions = np.maximum(mask.cumsum(axis=1) - 1, 0)[:, -tokens.shape[1] :]
        outputs = model.run(input_ids=tokens, attention_mask=mask, position_ids=positions, **caches)
        yield outputs["logits"]
        tokens, caches = outputs["logits"][:, -1:].argmax(axis=-1), caches_in(outputs)
        mask = np.pad(mask, [(0, 0), (0, 1)], constant_values=1)


def transcribe(folder: Path, paths: Mapping[str, Path]) -> Iterator[NDArray[Any]]:
    """The logits of each greedy step, for made-up spectrograms of two lengths that are padded with silence."""
    features = np.random.default_rng(0).uniform(-0.5, 1, (2, 80, 3000)).astype(np.float32)
    features[0, :, 400:] = features[1, :, 1700:] = -0.5
    encoded = Model(paths["encoder_model"]).run(input_features=features)["last_hidden_state"]
    config = json.loads((folder / "generation_config.json").read_text(encoding="utf-8"))
    start = [config["decoder_start_token_id"], config["lang_to_id"]["<|en|>"], config["task_to_id"]["transcribe"]]
    tokens = np.array([start] * len(features))
    decoder = Model(paths["decoder_model_merged"])
    caches = decoder.empty_caches(len(features))
    for step in range(_NEW_TOKENS):
        has_cache = np.array([step > 0])
        outputs = decoder.run(input_ids=tokens, encoder_hidden_states=encoded, use_cache_branch=has_cache, **caches)
        yield outputs["logits"]
        # Only the first step gives the keys and values of the cross attention.
        tokens = outputs["logits"][:, -1:].argmax(axis=-1)
        caches |= caches_in(outputs, "decoder" if step else "")


Generator = Callable[[Path, Mapping[str, Path]], Iterator[NDArray[Any]]]
MODELS: dict[str, tuple[Generator, dict[str, int]]] = {
    "smollm2": (continue_prompts, {"model": 30}),
    # Cross attention to a cache stays written out in all 4 layers, since Attention would need a copy of that cache.
    "whisper": (transcribe, {"encoder_model": 4, "decoder_model_merged": 12}),
}
"""How each model generates, and how many Attention ops each of its files must get."""


def op_types(graph: onnx.GraphProto) -> Iterator[str]:
    for node in graph.node:
        yield node.op_type
        for attribute in node.attribute:
            yield from op_types(attribute.g)


def passes(name: str, folder: Path, scratch: Path) -> bool:
    """Whether attention is recomposed, and the tokens and logits stay, those of padded positions too."""
    generate, parts = MODELS[name]
    originals, results = ({part: place / f"{part}.onnx" for part in parts} for place in (folder, scratch))
    is_recomposed = True
    for part in parts:
        run_tool(OURS, originals[part], results[part], _FLAGS)
        counts = Counter(op_types(onnx.load(results[part], load_external_data=False).graph))
        print(f"{name} {part}: {counts['Attention']} Attention, {counts['Softmax']} Softmax left")
        is_recomposed &= counts["Attention"] >= parts[part]
    steps = [*zip(generate(folder, originals), generate(folder, results))]
    same_tokens = all(np.array_equal(old[:, -1].argmax(-1), new[:, -1].argmax(-1)) for old, new in steps)
    error = np.max([np.abs(new - old).max() / np.abs(old).max() for old, new in steps])
    print(f"{name}: {'the same' if same_tokens else 'OTHER'} tokens in {len(steps)} steps, logits within {error:.1e}")
    return is_recomposed and same_tokens and bool(error <= _TOLERANCE)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    try:
        with tempfile.TemporaryDirectory() as scratch:
            verdicts = [passes(name, folder / name, Path(scratch)) for name in MODELS]
    except ToolFailed as failure:
        sys.exit(str(failure))
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
