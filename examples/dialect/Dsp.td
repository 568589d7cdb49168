include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

def Dsp_Dialect : Dialect { let name = "dsp"; }

class Dsp_BinaryOp<string name> : Op<Dsp_Dialect, name, [SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs);
  let results = (outs AnySignlessInteger:$result);
}
def Dsp_AddSatOp : Dsp_BinaryOp<"add_sat">;
def Dsp_SubSatOp : Dsp_BinaryOp<"sub_sat">;

def SaturatingSum : NativeCodeCall<"dsp::saturatingSum($0, $1)">;

def MergeSubtractions : Pat<
    (Dsp_SubSatOp (Dsp_SubSatOp $x, (ConstantLikeMatcher APIntAttr:$first)), (ConstantLikeMatcher APIntAttr:$second)),
    (Dsp_SubSatOp $x, (Arith_ConstantOp (SaturatingSum $first, $second)))>;
