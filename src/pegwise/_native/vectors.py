"""A 512-bit value for kernels, with `&`, `|`, `^` and `~`, and the instructions that work on it.

LLVM maps it to one AVX-512 register, two AVX2 registers or four of NEON or WebAssembly, so kernels
are vectorised by construction and do not depend on the optimiser's choices. Each instruction is
the body of a function in LLVM's own language, and only kernels can call it.
"""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, cast

import numpy as np
from numpy.typing import NDArray

from pegwise._native.compiled import Function, inlined

WORDS = 8
LANES = 64 * WORDS
BLOCK = 64
"""The bytes in a `Lanes`."""

Lanes = Annotated[int, "<8 x i64>"]
"""One bit, or lane, for each of 512 codes."""
ByteLanes = Annotated[int, "<64 x i8>"]
"""The same value as 64 bytes. A plain number given for it stands for 64 copies of itself."""
Array = NDArray[Any]
"""An instruction sees only where it starts."""

INSTRUCTIONS: dict[Callable[..., Any], dict[str, str]] = {}


def new_words(rows: int) -> NDArray[np.uint64]:
    """A zeroed array for `load` and `store`, with each row on a cache line of its own."""
    spare = np.zeros((rows + 1) * WORDS, np.uint64)
    start = -spare.ctypes.data % 64 // 8
    return spare[start : start + rows * WORDS]


def _instruction(body: str, **faster: str) -> Callable[[Function], Function]:
    """Each faster body is named after the processor feature that it needs, and the last wins."""

    def define(function: Function) -> Function:
        INSTRUCTIONS[function] = {"": body, **faster}
        return function

    return define


def _copies(result: str, number: str, count: int, kind: str) -> str:
    """Lines that make a vector of copies of an i64, cut down to that kind of integer."""
    vector = f"<{count} x {kind}>"
    return f"""
    {result}.cut = {"bitcast" if kind == "i64" else "trunc"} i64 {number} to {kind}
    {result}.one = insertelement {vector} poison, {kind} {result}.cut, i32 0
    {result} = shufflevector {vector} {result}.one, {vector} poison, <{count} x i32> zeroinitializer
    """


def _in_pieces(result: str, source: str, size: int, operation: str) -> str:
    """Lines that apply an operation on so many bytes, which has `{}` for them, to all 64."""
    lines, piece, so_far = "", f"<{size} x i8>", "poison"
    for start in range(0, BLOCK, size):
        name = result if start + size == BLOCK else f"{result}.{start}"
        lines += f"""
        {name}.in = call {piece} @llvm.vector.extract(<64 x i8> {source}, i64 {start})
        {name}.out = call {piece} {operation.format(f"{piece} {name}.in")}
        {name} = call <64 x i8> @llvm.vector.insert(
            <64 x i8> {so_far}, {piece} {name}.out, i64 {start})
        """
        so_far = name
    return lines


def _quarters(source: str) -> str:
    """Lines that cut 64 bytes into `%q0` to `%q3`, the vectors of WebAssembly."""
    return "\n".join(
        f"%q{index} = call <16 x i8> @llvm.vector.extract(<64 x i8> {source}, i64 {16 * index})"
        for index in range(4)
    )


def _any_byte(source: str) -> str:
    return f"""
    {_quarters(source)}
    %low = or <16 x i8> %q0, %q1
    %high = or <16 x i8> %q2, %q3
    %merged = or <16 x i8> %low, %high
    %any = call i32 @llvm.wasm.anytrue(<16 x i8> %merged)
    %result = icmp ne i32 %any, 0
    """


def _constant(kind: str, values: Iterable[int]) -> str:
    listed = [f"{kind} {value}" for value in values]
    return f"<{len(listed)} x {kind}> <{', '.join(listed)}>"


# Memory


@_instruction("""
    %place = getelementptr <8 x i64>, ptr %words, i64 %row
    %result = load <8 x i64>, ptr %place, align 1
""")
def load(words: Array, row: int) -> Lanes:
    """The 512 bits from byte `64 * row` on."""


@_instruction("""
    %place = getelementptr <8 x i64>, ptr %words, i64 %row
    store <8 x i64> %lanes, ptr %place, align 1
""")
def store(words: Array, row: int, lanes: Lanes) -> None:
    """The inverse of `load`."""


@_instruction("""
    %place = inttoptr i64 %address to ptr
    %result = load <8 x i64>, ptr %place, align 1
""")
def block_at(address: int) -> Lanes:
    """The 64 bytes from there on."""


@_instruction("""
    %place = inttoptr i64 %address to ptr
    %pair = load i16, ptr %place, align 1
    %result = zext i16 %pair to i64
""")
def peek(address: int) -> int:
    """The two bytes there. Mask the second off where an answer has but one."""


@_instruction("""
    %place = inttoptr i64 %address to ptr
    %byte = trunc i64 %value to i8
    store i8 %byte, ptr %place
""")
def poke(address: int, value: int) -> None:
    """Write one byte."""


@_instruction("""
    %place = inttoptr i64 %address to ptr
    call void @llvm.prefetch(ptr %place, i32 0, i32 3, i32 1)
""")
def prefetch(address: int) -> None:
    """Start to bring those bytes into the cache."""


@_instruction("%result = atomicrmw xchg ptr %words, i64 %value acquire")
def exchange(words: Array, value: int) -> int:
    """Replace the first word and return it, in one step that no other thread can come between."""


@_instruction("store atomic i64 %value, ptr %words release, align 8")
def publish(words: Array, value: int) -> None:
    """Write the first word. A thread that sees it also sees all that was written before it."""


# One word


@_instruction("%result = call i64 @llvm.cttz(i64 %word, i1 true)")
def lowest_bit(word: int | np.int64) -> int:
    """The place of the lowest bit that is set. One must be."""


@_instruction("%result = call i64 @llvm.ctpop(i64 %word)")
def count_bits(word: int) -> int:
    """How many bits are set."""


# Eight words


@_instruction(_copies("%result", "%word", 8, "i64"))
def filled(word: int) -> Lanes:
    """That word eight times. 0 is no lane, and -1 is every lane."""


@_instruction(f"""
    {_copies("%each", "%places", 8, "i64")}
    %result = call <8 x i64> @llvm.fshl(<8 x i64> %lanes, <8 x i64> %lanes, <8 x i64> %each)
""")
def shifted(lanes: Lanes, places: int) -> Lanes:
    """Each word rotated to the left."""


@_instruction(
    """
    %set = call <8 x i64> @llvm.ctpop(<8 x i64> %lanes)
    %result = add <8 x i64> %counts, %set
    """,
    simd128="""
    %bytes = bitcast <8 x i64> %lanes to <64 x i8>
    %in_bytes = call <64 x i8> @llvm.ctpop(<64 x i8> %bytes)
    %ones = bitcast <64 x i8> %in_bytes to <8 x i64>
    %ones.up = lshr <8 x i64> %ones, splat (i64 32)
    %twos = add <8 x i64> %ones, %ones.up
    %twos.up = lshr <8 x i64> %twos, splat (i64 16)
    %fours = add <8 x i64> %twos, %twos.up
    %fours.up = lshr <8 x i64> %fours, splat (i64 8)
    %eights = add <8 x i64> %fours, %fours.up
    %set = and <8 x i64> %eights, splat (i64 255)
    %result = add <8 x i64> %counts, %set
    """,
)
def add_counts(counts: Lanes, lanes: Lanes) -> Lanes:
    """Each word of `counts`, plus the bits set in that of `lanes`."""


@_instruction("%result = call i64 @llvm.vector.reduce.add(<8 x i64> %counts)")
def sum_words(counts: Lanes) -> int:
    """The sum of the eight words."""


@_instruction(
    """
    %words = bitcast <64 x i8> %lanes to <8 x i64>
    %merged = call i64 @llvm.vector.reduce.or(<8 x i64> %words)
    %result = icmp ne i64 %merged, 0
    """,
    simd128=_any_byte("%lanes"),
)
def any_lane(lanes: ByteLanes) -> bool:
    """Whether any bit is set."""


def three_way(function: Function) -> Function:
    """Compile a bitwise function of three lanes. On AVX-512 any such is a single instruction,
    which LLVM often fails to see."""

    @_instruction(
        "%result = bitcast <8 x i64> %in_steps to <8 x i64>",
        avx512f=f"""
        %result = call <8 x i64> @llvm.x86.avx512.pternlog.q.512(
            <8 x i64> %a, <8 x i64> %b, <8 x i64> %c, i32 {function(0xF0, 0xCC, 0xAA) & 0xFF})
        """,
    )
    def fastest(a: Lanes, b: Lanes, c: Lanes, in_steps: Lanes) -> Lanes:
        """The function's value, by its truth table or as it was computed step by step."""

    inlined(function)
    return cast(Function, inlined(lambda a, b, c: fastest(a, b, c, function(a, b, c))))


# 64 bytes


@_instruction("%result = add <64 x i8> %a, %b")
def add_bytes(a: ByteLanes, b: ByteLanes) -> ByteLanes:
    """The sums, modulo 256: right for signed bytes too."""


@_instruction("%result = sub <64 x i8> %a, %b")
def subtract_bytes(a: ByteLanes, b: ByteLanes) -> ByteLanes:
    """The differences, modulo 256."""


@_instruction("%result = call <64 x i8> @llvm.uadd.sat(<64 x i8> %a, <64 x i8> %b)")
def plus(a: ByteLanes, b: ByteLanes) -> ByteLanes:
    """The sums, but at most 255."""


@_instruction("%result = call <64 x i8> @llvm.usub.sat(<64 x i8> %a, <64 x i8> %b)")
def minus(a: ByteLanes, b: ByteLanes) -> ByteLanes:
    """The differences, but at least 0."""


@_instruction("%result = call <64 x i8> @llvm.umin(<64 x i8> %a, <64 x i8> %b)")
def least(a: ByteLanes, b: ByteLanes) -> ByteLanes:
    """The smaller of each pair."""


@_instruction("""
    %equal = icmp eq <64 x i8> %a, %b
    %more = add <64 x i8> %counts, splat (i8 1)
    %result = select <64 x i1> %equal, <64 x i8> %more, <64 x i8> %counts
""")
def count_equal(counts: ByteLanes, a: ByteLanes, b: ByteLanes) -> ByteLanes:
    """The counts, plus one where `a` equals `b`."""


@_instruction("%result = call <64 x i8> @llvm.ctpop(<64 x i8> %a)")
def bits_set(a: ByteLanes) -> ByteLanes:
    """How many bits each byte has."""


def _one_hot(result: str, answers: str, first: str = "%first") -> str:
    return f"""
    %shift = sub {answers}, {first}
    %within = icmp ult <64 x i8> %shift, splat (i8 8)
    %bit = shl <64 x i8> splat (i8 1), %shift
    {result} = select <64 x i1> %within, <64 x i8> %bit, <64 x i8> zeroinitializer
    """


_BITS_THEN_ZEROS = _constant("i8", [1 << place for place in range(8)] + [0] * 8)

# A byte shuffle looks up the low four bits, and gives 0 where the high bit is set. Two groups of
# eight answers share their keys.
_TABLE_AND_KEYS = f"""
    %half = and <64 x i8> %first, splat (i8 8)
    {_one_hot("%table", _constant("i8", [*range(16)] * 4), "%half")}
    %base = and <64 x i8> %first, splat (i8 -16)
    %offset = xor <64 x i8> %answers, %base
    %keys = call <64 x i8> @llvm.uadd.sat(<64 x i8> %offset, <64 x i8> splat (i8 112))
"""


@_instruction(
    _one_hot("%result", "<64 x i8> %answers"),
    avx2=f"""{_TABLE_AND_KEYS}
    %narrow = call <32 x i8> @llvm.vector.extract(<64 x i8> %table, i64 0)
    {_in_pieces("%result", "%keys", 32, "@llvm.x86.avx2.pshuf.b(<32 x i8> %narrow, {})")}
    """,
    avx512bw=f"""{_TABLE_AND_KEYS}
    %result = call <64 x i8> @llvm.x86.avx512.pshuf.b.512(<64 x i8> %table, <64 x i8> %keys)
    """,
    simd128=f"""
    %keys = sub <64 x i8> %answers, %first
    {_in_pieces("%result", "%keys", 16, f"@llvm.wasm.swizzle({_BITS_THEN_ZEROS}, {{}})")}
    """,
)
def bit_for(answers: ByteLanes, first: ByteLanes) -> ByteLanes:
    """Bit k for the answer `first + k`. `first` is a plain number, and a multiple of 8."""


@_instruction("""
    %byte = call i8 @llvm.vector.reduce.umax(<64 x i8> %lanes)
    %result = zext i8 %byte to i64
""")
def largest(lanes: ByteLanes) -> int:
    """The largest byte."""


@_instruction(
    """
    %above = icmp ugt <64 x i8> %lanes, %value
    %result = call i1 @llvm.vector.reduce.or(<64 x i1> %above)
    """,
    simd128=f"""
    %excess = call <64 x i8> @llvm.usub.sat(<64 x i8> %lanes, <64 x i8> %value)
    {_any_byte("%excess")}
    """,
)
def any_above(lanes: ByteLanes, value: ByteLanes) -> bool:
    """Whether some byte is larger than the value."""


@_instruction("""
    %wide = sext <64 x i8> %lanes to <64 x i32>
    %squares = mul <64 x i32> %wide, %wide
    %sum = call i32 @llvm.vector.reduce.add(<64 x i32> %squares)
    %result = sext i32 %sum to i64
""")
def sum_squares(lanes: ByteLanes) -> int:
    """The sum of the squares of the bytes, taken as signed."""


_EQUAL = """
    %place = getelementptr <64 x i8>, ptr %data, i64 %row
    %bytes = load <64 x i8>, ptr %place, align 1
    %equal = icmp eq <64 x i8> %bytes, %value
"""


@_instruction(
    f"{_EQUAL} %result = bitcast <64 x i1> %equal to i64",
    simd128=f"""{_EQUAL}
    %signs = sext <64 x i1> %equal to <64 x i8>
    {_quarters("%signs")}
    %m0 = call i32 @llvm.wasm.bitmask(<16 x i8> %q0)
    %m1 = call i32 @llvm.wasm.bitmask(<16 x i8> %q1)
    %m2 = call i32 @llvm.wasm.bitmask(<16 x i8> %q2)
    %m3 = call i32 @llvm.wasm.bitmask(<16 x i8> %q3)
    %one = insertelement <4 x i32> poison, i32 %m0, i32 0
    %two = insertelement <4 x i32> %one, i32 %m1, i32 1
    %three = insertelement <4 x i32> %two, i32 %m2, i32 2
    %four = insertelement <4 x i32> %three, i32 %m3, i32 3
    %masks = trunc <4 x i32> %four to <4 x i16>
    %result = bitcast <4 x i16> %masks to i64
    """,
)
def equal_bytes(data: Array, row: int, value: ByteLanes) -> np.uint64:
    """A bit for each of the 64 bytes from `64 * row` on: whether it has that value."""


# 64 numbers of 32 bits


_ADD_CHOSEN = f"""
    {_copies("%amounts", "%amount", 64, "i32")}
    %before = load <64 x i32>, ptr %numbers, align 4
    %more = add <64 x i32> %before, %amounts
    %after = select <64 x i1> %chosen, <64 x i32> %more, <64 x i32> %before
    store <64 x i32> %after, ptr %numbers, align 4
"""


@_instruction(
    f"%chosen = bitcast i64 %bits to <64 x i1> {_ADD_CHOSEN}",
    simd128=f"""
    %halves = bitcast i64 %bits to <2 x i32>
    %half = shufflevector <2 x i32> %halves, <2 x i32> poison,
        {_constant("i32", (lane // 32 for lane in range(64)))}
    %bit = and {_constant("i32", (1 << lane % 32 for lane in range(64)))}, %half
    %chosen = icmp ne <64 x i32> %bit, zeroinitializer
    {_ADD_CHOSEN}
    """,
)
def add_where(numbers: Array, bits: int, amount: int) -> None:
    """Add to those of the first 64 numbers whose bit is set."""


@_instruction(f"""
    {_copies("%factors", "%factor", 64, "i32")}
    %place = getelementptr <64 x i32>, ptr %numbers, i64 %row
    %before = load <64 x i32>, ptr %place, align 4
    %scaled = mul <64 x i32> %before, %factors
    %wide = zext <64 x i8> %lanes to <64 x i32>
    %after = add <64 x i32> %scaled, %wide
    store <64 x i32> %after, ptr %place, align 4
""")
def fold(numbers: Array, row: int, factor: int, lanes: ByteLanes) -> None:
    """Multiply the 64 numbers from `64 * row` on by the factor, and add the bytes."""


@_instruction(f"""
    {_copies("%factors", "%factor", 64, "i32")}
    %before = load <64 x i32>, ptr %numbers, align 4
    %wide = zext <64 x i8> %lanes to <64 x i32>
    %scaled = mul <64 x i32> %wide, %factors
    %after = add <64 x i32> %before, %scaled
    store <64 x i32> %after, ptr %numbers, align 4
""")
def add_times(numbers: Array, factor: int, lanes: ByteLanes) -> None:
    """Add the bytes times the factor to the first 64 numbers."""
