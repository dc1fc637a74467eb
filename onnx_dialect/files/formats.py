"""Recognizing formats: a model's by its extension, and files that are mistaken for models by their first bytes."""

from enum import Enum
from pathlib import Path

from onnx_dialect.errors import ModelError


class Format(Enum):
    ONNX = ".onnx"
    MLIR = ".mlir"
    ONNX_TEXT = ".onnxtxt"
    JSON = ".json"
    TEXTPROTO = ".textproto"


BY_EXTENSION = {
    **{each.value: each for each in Format},
    ".pb": Format.ONNX,
    ".onnxtext": Format.ONNX_TEXT,
    ".onnxjson": Format.JSON,
    **dict.fromkeys((".txtpb", ".pbtxt", ".prototxt"), Format.TEXTPROTO),
}
"""Ours, and those of the newest onnx. An older one lacks some of the extensions, but none of the formats."""

# Devices have no extension, and lit's scratch files end in .tmp.
_BY_SUFFIX = BY_EXTENSION | {"": Format.MLIR, ".tmp": Format.MLIR}

_EXPORT_FIRST = "export the model to ONNX first"
_IMPOSTORS = {
    b"version https://git-lfs": "is a Git LFS pointer, not the model; fetch it with `git lfs pull`",
    b"<!doctype html": "is an HTML page, not a model; download it again from the raw file's address",
    b"<html": "is an HTML page, not a model; download it again from the raw file's address",
    b"<?xml": "is an XML document, not a model; download it again from the raw file's address",
    b"pk\x03\x04": f"is a zip archive, such as a PyTorch or Keras checkpoint; unpack it or {_EXPORT_FIRST}",
    b"\x1f\x8b": "is compressed with gzip; unpack it first",
    b"\x89hdf": f"is an HDF5 file, such as a Keras checkpoint; {_EXPORT_FIRST}",
    b"gguf": f"is a GGUF checkpoint; {_EXPORT_FIRST}",
    b"\xff\xfe": "is UTF-16 text; save it as UTF-8",
    b"\xfe\xff": "is UTF-16 text; save it as UTF-8",
    **{bytes([0x80, n]): f"is a Python pickle, such as a PyTorch checkpoint; {_EXPORT_FIRST}" for n in range(2, 6)},
}


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in _BY_SUFFIX:
        advice = "use .onnx, .mlir, .onnxtxt, .json or .textproto"
        raise ModelError(f"the extension '{path.suffix}' names no format; {advice}", file=str(path))
    return _BY_SUFFIX[path.suffix.lower()]


def mistaken_identity(head: bytes) -> str | None:
    """Say what an unreadable file that starts with `head` really is, if it can be recognized."""
    if not head:
        return "is empty; export or download the model again"
    if head[4:8] == b"TFL3":
        return f"is a TensorFlow Lite model; {_EXPORT_FIRST}"
    if head[4:8] == b"ORTM":
        return "is in ONNX Runtime's own format; use the .onnx file that it was made from"
    if head[5:10] == b'\0\0\0{"':
        return f"is a safetensors checkpoint; {_EXPORT_FIRST}"
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    return next((verdict for magic, verdict in _IMPOSTORS.items() if start.startswith(magic)), None)
