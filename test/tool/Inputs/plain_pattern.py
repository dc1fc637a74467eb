from xdsl.pattern_rewriter import RewritePattern, op_type_rewrite_pattern

from onnx_opt import ops


class ReluOfSigmoid(RewritePattern):
    @op_type_rewrite_pattern
    def match_and_rewrite(self, op: ops.Relu, rewriter):
        if isinstance(op.X.owner, ops.Sigmoid):
            rewriter.replace(op, [], [op.X])
