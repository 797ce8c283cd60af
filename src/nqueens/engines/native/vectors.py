"""The LLVM instructions behind `lanes.py`.

All are LLVM's own portable operations, which it turns into AVX-512, AVX2, SSE or NEON, except for the pack on
AVX2: that has no instruction for it, so a table of 256 shuffles stands in.
"""

import operator
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing import templates
from numba.extending import lower_builtin, lower_cast, models, register_model

from nqueens.engines.native import lanes, target
from nqueens.engines.native.lanes import WIDTH
from nqueens.engines.native.lowering import I1, I8, I32, I64, call, primitive

WORDS, FLAGS, BYTES = ir.VectorType(I32, WIDTH), ir.VectorType(I1, WIDTH), ir.VectorType(I8, 4 * WIDTH)
NUMBERS = WORDS(list(range(WIDTH)))

VectorType: Any = type("Vector", (types.Type,), {})
LANES, CHOICE = VectorType("Lanes"), VectorType("Choice")

ARITHMETIC = {"and_": "and_", "or_": "or_", "xor": "xor", "add": "add", "sub": "sub"}
SHIFTS = {"lshift": "shl", "rshift": "lshr"}


def _spread(builder: Any, word: Any) -> Any:
    single = builder.insert_element(WORDS(ir.Undefined), word, I32(0))
    return builder.shuffle_vector(single, single, WORDS([0] * WIDTH))


def _address(builder: Any, array: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(array, [index]), WORDS.as_pointer())


def _load(builder: Any, array: Any, index: Any) -> Any:
    return builder.load(_address(builder, array, index), align=1)


def _store(builder: Any, array: Any, index: Any, words: Any) -> None:
    builder.store(words, _address(builder, array, index), align=1)


def _choice_bits(builder: Any, choice: Any) -> Any:
    return builder.zext(builder.bitcast(choice, ir.IntType(WIDTH)), I64)


def _pack(builder: Any, array: Any, index: Any, words: Any, choice: Any) -> None:
    if target.vector_path() == "avx2":
        shuffles = builder.module.globals.get("shuffles") or _shuffles(builder.module)
        shuffle = builder.load(builder.gep(shuffles, [I64(0), _choice_bits(builder, choice)]))
        packed = call(builder, "llvm.x86.avx2.permd", WORDS, words, shuffle)
    else:  # in a register, and only then stored: Zen 4 is very slow at packing straight to memory
        packed = call(builder, f"llvm.experimental.vector.compress.v{WIDTH}i32", WORDS, words, choice, words)
    _store(builder, array, index, packed)


def _shuffles(module: Any) -> Any:
    orders = (sorted(range(WIDTH), key=lambda lane: ~bits >> lane & 1) for bits in range(1 << WIDTH))
    table = ir.ArrayType(WORDS, 1 << WIDTH)([WORDS(order) for order in orders])
    return cgutils.global_constant(module, "shuffles", table, linkage="linkonce_odr")


def _first(builder: Any, count: Any) -> Any:
    return builder.icmp_signed("<", NUMBERS, _spread(builder, count))


def _bit_index(builder: Any, words: Any) -> Any:
    """A power of two, as a float, has its logarithm in the exponent."""
    floats = builder.bitcast(builder.sitofp(words, ir.VectorType(ir.FloatType(), WIDTH)), WORDS)
    exponents = builder.lshr(floats, WORDS([23] * WIDTH))
    return builder.and_(builder.add(exponents, WORDS([1] * WIDTH)), WORDS([31] * WIDTH))


def _by_bytes(name: str, builder: Any, *vectors: Any) -> Any:
    as_bytes = (builder.bitcast(words, BYTES) for words in vectors)
    return builder.bitcast(call(builder, f"llvm.{name}.v{4 * WIDTH}i8", BYTES, *as_bytes), WORDS)


def _transpose(builder: Any, source: Any, start: Any, stride: Any, result: Any, index: Any) -> None:
    """Swap the square's off-diagonal halves, then those of its quarters, and so on down."""
    rows = [_load(builder, source, builder.add(start, builder.mul(stride, I64(i)))) for i in range(WIDTH)]
    half = WIDTH
    while half := half // 2:
        low = [lane - half + WIDTH if lane & half else lane for lane in range(WIDTH)]
        high = [lane + half for lane in low]
        for i in (i for i in range(WIDTH) if not i & half):
            pair = rows[i], rows[i + half]
            rows[i], rows[i + half] = (builder.shuffle_vector(*pair, WORDS(pick)) for pick in (low, high))
    for i, row in enumerate(rows):
        _store(builder, result, builder.add(index, I64(i * WIDTH)), row)


def _operator(name: str, result: Any, emit: Callable[..., Any]) -> None:
    """A binary operator on two vectors of a kind, or on lanes and an integer."""

    def generic(_: Any, args: Any, kwargs: Any) -> Any:
        if isinstance(args[0], VectorType):
            return (result or args[0])(*args)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(builder, args[0], context.cast(builder, args[1], signature.args[1], signature.args[0]))

    for function in filter(None, (getattr(operator, name), getattr(operator, f"i{name.strip('_')}", None))):
        templates.infer_global(function)(type(name, (templates.AbstractTemplate,), {"generic": generic}))
        for other in (VectorType, types.Integer):
            lower_builtin(function, VectorType, other)(lower)


@cache
def install() -> None:
    register_model(VectorType)(
        lambda manager, kind: models.PrimitiveModel(manager, kind, WORDS if kind == LANES else FLAGS)
    )
    lower_cast(types.Integer, VectorType)(
        lambda context, builder, given, _, x: _spread(builder, context.cast(builder, x, given, types.uint32))
    )
    for name, instruction in (ARITHMETIC | SHIFTS).items():
        _operator(name, None, getattr(ir.IRBuilder, instruction))
    _operator("eq", CHOICE, lambda builder, x, y: builder.icmp_unsigned("==", x, y))
    _operator("ne", CHOICE, lambda builder, x, y: builder.icmp_unsigned("!=", x, y))
    _invert = {"generic": lambda _, args, kwargs: LANES(LANES) if args == (LANES,) else None}
    templates.infer_global(operator.invert)(type("invert", (templates.AbstractTemplate,), _invert))
    lower_builtin(operator.invert, VectorType)(lambda context, builder, signature, args: builder.not_(*args))

    array, index = types.Array, types.int64
    primitive(lanes.load, LANES, [array, index], _load)
    primitive(lanes.store, types.void, [array, index, LANES], _store)
    primitive(lanes.pack, types.void, [array, index, LANES, CHOICE], _pack)
    primitive(lanes.spread, LANES, [LANES], lambda builder, words: words)
    primitive(lanes.lane_numbers, LANES, [], lambda builder: NUMBERS)
    primitive(lanes.first, CHOICE, [types.int32], _first)
    primitive(lanes.chosen, index, [CHOICE], lambda builder, x: builder.ctpop(_choice_bits(builder, x)))
    primitive(lanes.bit_index, LANES, [LANES], _bit_index)
    primitive(lanes.bit_counts, LANES, [LANES], partial(_by_bytes, "ctpop"))
    primitive(lanes.add_bytes, LANES, [LANES, LANES], partial(_by_bytes, "uadd.sat"))
    primitive(lanes.transpose, types.void, [array, index, index, array, index], _transpose)
