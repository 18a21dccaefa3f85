"""Writes records as numpy and struct do, each file beside a text file of its values.

Each argument is "numpy" and the arguments of np.dtype, or "struct" and a format, with a space between.
"""

import math
import random
import struct
import sys
from pathlib import Path

import numpy as np

random.seed(5)
ROWS = 16


def column(kind):
    if kind.kind in "SU":
        letters, most = ("aZ", kind.itemsize) if kind.kind == "S" else ("aé𝄞", kind.itemsize // 4)
        return ["".join(random.choices(letters, k=random.randint(1, most))) for _ in range(ROWS)]
    if kind.kind == "M":
        return np.array(["NaT"] + [random.randint(-(2**32), 2**32) for _ in range(ROWS - 1)], dtype=kind)
    if kind.kind == "b":
        return random.choices([False, True], k=ROWS)
    return np.frombuffer(random.randbytes(ROWS * kind.itemsize), dtype=kind)


def by_numpy(arguments):
    array = np.zeros(ROWS, dtype=eval(f"np.dtype({arguments})"))
    for name in array.dtype.names:
        array[name] = column(array.dtype[name])
    return array.tobytes(), [[value for field in row for value in np.ravel(field)] for row in array]


def by_struct(form):
    rows = list(struct.iter_unpack(form, random.randbytes(ROWS * struct.calcsize(form))))
    return b"".join(struct.pack(form, *row) for row in rows), rows


def text(value):
    if isinstance(value, np.datetime64):
        return "null" if np.isnat(value) else f"{value}Z"
    if isinstance(value, (float, np.floating)):
        return "nan" if math.isnan(value) else struct.pack(">d", value).hex()
    if isinstance(value, np.bytes_):
        return value.decode()
    if isinstance(value, (bytes, np.void)):
        return bytes(value).hex()
    return str(value).lower() if isinstance(value, (bool, np.bool_)) else str(value)


for number, case in enumerate(sys.argv[1:]):
    writer, spelling = case.split(" ", 1)
    data, rows = {"numpy": by_numpy, "struct": by_struct}[writer](spelling)
    Path(f"{number}.raw").write_bytes(data)
    Path(f"{number}.txt").write_text("".join(" ".join(map(text, row)) + "\n" for row in rows), encoding="utf-8")
