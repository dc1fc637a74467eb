"""ONNX Runtime as the oracle. Independent of `--verify`, so that the two check each other."""

import numpy as np
import onnx
import onnxruntime

onnxruntime.set_default_logger_severity(4)


def session_for(model):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])


def run(model, feed):
    return session_for(model).run(None, feed)


def draw_feed(model, size, seed=0, specials=False):
    """Random inputs. Each unknown size is `size`; with `size=None`, they differ by name. Integers are 0, 1 or 2."""
    rng, feed, named = np.random.default_rng(seed), {}, {}
    defaults = {tensor.name for tensor in model.graph.initializer}
    for value in model.graph.input:
        if value.name in defaults:
            continue
        tensor = value.type.tensor_type
        unknown = [named.setdefault(dim.dim_param or object(), 2 + len(named) % 4) for dim in tensor.shape.dim]
        shape = [
            dim.dim_value if dim.HasField("dim_value") and dim.dim_value >= 0 else own if size is None else size
            for dim, own in zip(tensor.shape.dim, unknown)
        ]
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        if dtype.kind == "f":
            array = rng.standard_normal(shape) * 3
            if specials:
                array = np.where(rng.random(shape) < 0.3, rng.choice([np.nan, np.inf, -np.inf, 0.0], shape), array)
        else:
            array = np.full(shape, seed % 2) if dtype.kind == "b" and np.prod(shape) == 1 else rng.integers(0, 3, shape)
        feed[value.name] = np.asarray(array).astype(str if dtype.kind == "O" else dtype).astype(dtype)
    return feed


def assert_same(wanted, found):
    """Floats may differ by rounding, and nothing else may differ at all."""
    if isinstance(wanted, list):
        assert len(wanted) == len(found)
        for pair in zip(wanted, found):
            assert_same(*pair)
    elif not isinstance(wanted, np.ndarray):
        assert wanted == found
    elif wanted.dtype.kind == "f":
        assert (wanted.dtype, wanted.shape) == (found.dtype, found.shape)
        rtol = 1e-2 if wanted.dtype == np.float16 else 1e-4
        scale = float(np.abs(wanted[np.isfinite(wanted)]).max(initial=1))
        np.testing.assert_allclose(found, wanted, rtol=rtol, atol=rtol / 10 * min(scale, 100))
    else:
        np.testing.assert_array_equal(found, wanted, strict=True)


def is_valid(model):
    try:
        onnx.checker.check_model(model, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError):
        return False
    return True


def assert_equivalent(before, after):
    """`after` is as valid as `before`, and gives its outputs on each of several inputs that `before` accepts."""
    if is_valid(before):
        onnx.checker.check_model(after, full_check=True)
    original, result = session_for(before), session_for(after)
    failures = []
    trials = [
        (2, False),
        (3, False),
        (None, False),
        (1, False),
        (0, False),
        (4, False),
        (6, False),
        (2, True),
        (3, True),
    ]
    for seed, (size, specials) in enumerate(trials):
        feed = draw_feed(before, size, seed, specials)
        try:
            wanted = original.run(None, feed)
        except Exception as error:
            failures.append(error)
            continue
        assert_same(wanted, result.run(None, feed))
    assert len(failures) < len(trials), f"the original ran on no input: {failures[0]}"
