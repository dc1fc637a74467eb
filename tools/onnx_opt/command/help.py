"""What `--help` prints. It is laid out by hand, with related flags on one line, so that it fits two screens."""

HELP = """\
usage: onnx-opt [passes] [options] [FILE] [-o FILE]

  onnx-opt -O --verify model.onnx -o small.onnx                        simplify
  onnx-opt -O --opset=13 model.onnx -o older.onnx                      convert
  onnx-opt -O --target=onnxruntime --opset=latest m.onnx -o fast.onnx  speed up

Files are .onnx, .mlir, .onnxtxt, or any other kind that onnx.load reads.
Without FILE, MLIR is read from stdin. Without -o, MLIR goes to stdout.
  --external-data, --no-external-data   large weights in FILE.data, or in FILE

simplify (passes run in the order given):
  -O                         make the model as fast and small as possible
  --canonicalize             apply the rewrite rules, with folding
  --constant-fold, --cse, --dce, --inline, --gather-to-split, --infer-shapes,
  --infer-sequence-types     run one step on its own
  --strip-debuginfo          drop inner names and metadata
  --discardable-attrs[=A,B]  remove these attributes (default: onnx_node_name)
  --skip=RULE,FAMILY         leave out these rules; --list-rewrites lists all
  --fold-limit=BYTES         how much one fold may grow the model
convert for the next tool:
  --target=NAME              portable (default), onnxruntime, openvino, mnn,
                             ncnn, tract, opencv or tensorrt
  --opset=N, --opset=latest  convert up or down
  --decompose=OP,OP          replace these ops with simpler ones
  --float16[=all]            compute in float16; with 'all', the interface too
  --keep-float=OP,NODE       leave these out of --float16
  --float32                  turn float16 into float
change the interface (before the passes):
  --set-dims=NAME=SIZE,...   pin named sizes
  --input-shape=NAME:1,3,N   set an input's shape
  --rebatch=N                change a fixed batch to this number or name
  --inputs=A, --outputs=B,C  cut the graph at these values
  --rename=OLD:NEW           rename an input or output
  --freeze-initializers      make constants of inputs that have defaults
look and check:
  --inspect                  describe the model on one screen
  --verify                   write the result only if it gives the same outputs
  --compare=FILE             run this model too, and show where the two part
  --benchmark                time the original and the result
  --verify-inputs=FILE.npz   use these inputs for the three above
  --rtol=X, --atol=X         relative and absolute tolerance
  --stats, --timing          show ops and rules that fired; each step's time
  --remarks, --explain=RULE  say why something was left; why a rule did not fire
  --report=FILE.json         write what is shown as JSON; --quiet shows less
find a cause ({} stands for a model's path):
  --bisect='COMMAND {}'      name the rewrite after which the command fails
  --reduce='COMMAND {}'      write the smallest model on which it fails
  --reduce-match=TEXT        count only failures that print this
  --command-timeout=SECONDS  stop a command that runs longer
  --rewrite-limit=N          stop rewriting after N rewrites
write and test rules:
  --load=FILE.py             add rules, op declarations and targets
  --print-ir-after-all, --elide-constants, --mlir-print-op-generic,
  --split-input-file, --verify-diagnostics, --allow-unregistered-dialect
                             as in mlir-opt

-h, --help: this text. --version: the release.
exit codes: 0 done, 1 error, 2 bad options, 3 outputs differ, 4 could not verify
"""
