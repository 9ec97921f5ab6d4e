"""Every instruction against NumPy, on whatever machine code this process loads."""

import numpy as np
from pegwise._native.probe.kernels import every_instruction


def count_checked():
    random = np.random.default_rng(1)
    for case in range(512):
        number = int(random.integers(64 if case % 4 else 256))
        data = random.integers(0, random.integers(1, 257), 193, np.uint8)
        if case % 4:
            data[128:] %= random.integers(1, 65, dtype=np.uint8)
        if case % 2:  # Each lane in turn is the only one that counts.
            data[np.arange(193) % 64 != case // 2 % 64] = 0
        sums = random.integers(0, 1000, 64, np.int32)
        expected = plainly(data, number, sums)
        lanes, words = np.zeros((12, 64), np.uint8), np.zeros(9, np.int64)
        every_instruction(data, data.ctypes.data, number, lanes, words, sums)
        np.testing.assert_equal((lanes, words, sums), expected)
        assert data[192] == number
    return case + 1


def plainly(data, number, sums):
    a, b, c = data[:192].reshape(3, 64)
    a64, b64 = a.view(np.uint64), b.view(np.uint64)
    shift = c.astype(int) - (number & 248)
    lanes = [
        np.full(8, number, np.int64).view(np.uint8),
        (a64 << number % 64 | a64 >> -number % 64).view(np.uint8),
        (a64 + np.bitwise_count(b64)).view(np.uint8),
        (a & b | ~a & c) ^ c,
        a + b,
        a - b,
        np.minimum(a.astype(int) + number, 255),
        np.maximum(a.astype(int) - b, 0),
        np.minimum(a, b),
        a + (c == number),
        np.bitwise_count(a),
        np.where((shift >= 0) & (shift < 8), 1 << shift % 8, 0),
    ]
    total = a64.sum(keepdims=True)
    bits = np.unpackbits(total.view(np.uint8), bitorder="little")
    words = [
        total.view(np.int64)[0],
        c.max() > number,
        a.max(),
        c.max() > number,
        (a.view(np.int8).astype(int) ** 2).sum(),
        np.packbits(c == number, bitorder="little").view(np.int64)[0],
        min([40, *np.flatnonzero(bits)]),
        bits.sum(),
        data[3:5].view(np.uint16)[0],
    ]
    return np.array(lanes), np.array(words, np.int64), (sums + bits) * number + a
