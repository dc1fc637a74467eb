pdl.pattern : benefit(1) {
  %type = pdl.type
  %x = pdl.operand
  %relu = pdl.operation "onnx.Relu" (%x : !pdl.value) -> (%type : !pdl.type)
  pdl.rewrite %relu {
    %abs = pdl.operation "onnx.Abs" (%x : !pdl.value) -> (%type : !pdl.type)
    pdl.replace %relu with %abs
  }
}
