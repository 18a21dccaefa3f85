"""Saves seeded random arrays, each beside a text file of its rows as numpy sees them.

Arguments: the folder, and how many arrays.
"""

import gzip
import math
import random
import struct
import sys
from pathlib import Path

import numpy as np

random.seed(17)
NUMBERS = "? i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16".split()
TIMES = "M8[Y] M8[M] M8[W] M8[D] M8[h] M8[m] M8[s] M8[15s] M8[ms] M8[us] M8[ns] m8[D] m8[s] m8[ns]".split()
NAMES = ["a", "b c", "it's", 'x"\\y', "é", "温度", "q.r", "tab\t"]


def shape(most):
    return tuple(random.choice([0] + 6 * [1, 2, 3, 5]) for _ in range(random.randint(0, most)))


def dtype(depth):
    if depth and random.random() < 0.5:
        names = random.sample(NAMES, random.randint(1, 4))
        fields = [(("title " + name, name) if random.random() < 0.1 else name, dtype(depth - 1), shape(2) if random.random() < 0.3 else ()) for name in names]
        return np.dtype(fields, align=random.random() < 0.5)
    kind = random.choice([NUMBERS, NUMBERS, TIMES, [letter + str(random.randint(1, 11)) for letter in "SUV"]])
    return np.dtype(random.choice("<>") + random.choice(kind))


def fill(array):
    if array.dtype.names:
        for name in array.dtype.names:
            fill(array[name])
        return
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind in "SU":
        texts = ["".join(random.choices("aZ \0é𝄞" if kind == "U" else "aZ \0", k=random.randint(0, size))) for _ in range(array.size)]
        values = np.array(texts, dtype=array.dtype)
    elif kind in "Mm":
        step = 1000 if "ns" in array.dtype.str else 1
        counts = [-(2**63) if random.random() < 0.1 else random.randint(-1900, 1900) * step for _ in range(array.size)]
        values = np.array(counts, dtype="i8").view(array.dtype.newbyteorder("="))
    elif kind == "b":
        values = np.array([random.random() < 0.5 for _ in range(array.size)], dtype="?")
    else:
        values = np.frombuffer(random.randbytes(size * array.size), dtype=array.dtype)
    array[...] = values.reshape(array.shape)


def real(number):
    return "nan" if math.isnan(number) else struct.pack(">d", number).hex()


def text(value, kind):
    if isinstance(value, np.ndarray):
        return "[" + ",".join(text(value[i], kind) for i in range(len(value))) + "]"
    if kind.names:
        return "{" + ",".join(name.encode().hex() + ":" + text(value[name], kind[name].base) for name in kind.names) + "}"
    if kind.kind in "Mm":
        is_date = kind.kind == "M" and np.datetime_data(kind)[0] in "YMWD"
        return "null" if np.isnat(value) else str(value.astype(kind.kind + ("8[D]" if is_date else "8[us]")).astype("i8"))
    if kind.kind == "c":
        return "{%s:%s,%s:%s}" % (b"real".hex(), real(value.real), b"imag".hex(), real(value.imag))
    if kind.kind in "SUV":
        return "x" + (value.encode() if kind.kind == "U" else value.tobytes() if kind.kind == "V" else bytes(value)).hex()
    return real(value) if kind.kind == "f" else str(value).lower()


for number in range(int(sys.argv[2])):
    array = np.zeros(shape(4) if number % 5 else (40,) + shape(2), dtype=dtype(2), order=random.choice("CF"))
    fill(array)
    path = Path(sys.argv[1], f"{number}.npy" + (".gz" if number % 7 == 0 else ""))
    version = (3, 0) if "温" in str(array.dtype) else (random.randint(1, 3), 0)
    with (gzip.open if number % 7 == 0 else open)(path, "wb") as out:
        np.lib.format.write_array(out, array, version)
    rows = array.reshape(1) if array.ndim == 0 else array
    if rows.ndim == 1 and rows.nbytes > 0:
        rows.tofile(f"{path}.raw")
        Path(f"{path}.dtype").write_text(str(rows.dtype.descr), encoding="utf-8")
    columns = {name: rows[name] for name in rows.dtype.names} if rows.dtype.names else {"value": rows}
    lines = ["|".join(text(column[i], column.dtype) for column in columns.values()) + "\n" for i in range(len(rows))]
    Path(f"{path}.txt").write_text(",".join(name.encode().hex() for name in columns) + "\n" + "".join(lines))
