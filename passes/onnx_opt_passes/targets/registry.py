"""The built-in targets, by name."""

from onnx_opt_passes.targets.mnn import MNN
from onnx_opt_passes.targets.ncnn import NCNN
from onnx_opt_passes.targets.onnxruntime import ONNXRUNTIME
from onnx_opt_passes.targets.opencv import OPENCV
from onnx_opt_passes.targets.openvino import OPENVINO
from onnx_opt_passes.targets.portable import PORTABLE as PORTABLE
from onnx_opt_passes.targets.tensorrt import TENSORRT
from onnx_opt_passes.targets.tract import TRACT

TARGETS = {target.name: target for target in (PORTABLE, ONNXRUNTIME, OPENVINO, MNN, NCNN, TRACT, OPENCV, TENSORRT)}
