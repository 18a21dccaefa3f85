"""Saves seeded random arrays, each beside a text file of its rows as numpy sees them.

An array of one axis is also written by tofile, beside the texts that spell its dtype.

Arguments: the folder, and how many arrays.
"""

import ast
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
STRINGS = """bool bool_ byte ubyte short ushort intc uintc longlong ulonglong int int_ uint intp uintp half single double float
    int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 complex complex64 complex128 csingle cdouble
    datetime64[s] >datetime64[D] timedelta64[ms] ? b B c <h >H <i >I <q >Q <e >f <d <F >D 3S <2U
    <i8,<f8 >i2,u1,S3,<U2 float32,int8 (4,)<f4 >(2,3)i2 3<f4 ()<f4 2S3 (2,)>u2,<M8[s],3?""".split()
METADATA = {"unit": "m's", "step": -1.5e-3, "raw": b"}", "vlen": str, "enum": {"A": 0}, "of": np.dtype("i4"), "set": {1, 2}, 3: np.ones(2)}
LITERALS = [
    {"names": ["a", "b", "c"], "formats": ["u1", "<U3", "<c16"], "aligned": True},
    {"names": ["a", "b"], "formats": ["u1", [("x", "i1"), ("y", "u1,>f8", (2,))]], "aligned": True},
    {"names": ("a", "b"), "formats": ("<i4", ">i2"), "offsets": (6, 1), "itemsize": 13},
    {"names": ["whole", "low"], "formats": ["<u4", "<u2"], "offsets": [0, 0]},
    [("a", "S", 3), ("b", "float32", 2), ("c", ("<i2", (2,)), (3,))],
    ([("a", "<i2")], (2,)),
]
OBJECTS = [
    np.dtype([("a", np.dtype("<f4", metadata=METADATA)), ("b", np.dtype("S2", metadata=METADATA), (2,))]),
    np.dtype((np.record, [("a", "<i4"), ("b", (np.record, [("c", "u1")]))])),
    np.float32,
]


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
        values = np.array(texts, dtype=array.dtype.str)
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


def is_spelled_by(kind, printed):
    """Whether numpy reads back what it printed. It loses padding where aligned and packed structs are nested."""
    try:
        return np.dtype(ast.literal_eval(printed) if printed[0] in "[({" else printed) == kind
    except (TypeError, ValueError):
        return False


def save(path, rows, spellings):
    if spellings:
        rows.tofile(f"{path}.raw")
        Path(f"{path}.dtype").write_text("\n".join(spellings), encoding="utf-8")
    columns = {name: rows[name] for name in rows.dtype.names} if rows.dtype.names else {"value": rows}
    lines = ["|".join(text(column[i], column.dtype) for column in columns.values()) + "\n" for i in range(len(rows))]
    Path(f"{path}.txt").write_text(",".join(name.encode().hex() for name in columns) + "\n" + "".join(lines))


for number in range(int(sys.argv[2])):
    array = np.zeros(shape(4) if number % 5 else (40,) + shape(2), dtype=dtype(2), order=random.choice("CF"))
    fill(array)
    path = Path(sys.argv[1], f"{number}.npy" + (".gz" if number % 7 == 0 else ""))
    version = (3, 0) if "温" in str(array.dtype) else (random.randint(1, 3), 0)
    with (gzip.open if number % 7 == 0 else open)(path, "wb") as out:
        np.lib.format.write_array(out, array, version)
    rows = array.reshape(1) if array.ndim == 0 else array
    printed = [str(rows.dtype), repr(rows.dtype)] if is_spelled_by(rows.dtype, str(rows.dtype)) else []
    save(path, rows, [str(rows.dtype.descr), *printed] if rows.ndim == 1 and rows.nbytes > 0 else [])

for number, given in enumerate(STRINGS + LITERALS + OBJECTS):
    kind = np.dtype(given)
    rows = np.zeros(5, dtype=[("value", kind)] if kind.shape else kind)
    fill(rows)
    descr = [str(kind.descr)] if kind.names and isinstance(given, np.dtype) else []
    save(Path(sys.argv[1], f"spelled{number}"), rows, [str(given), str(kind), repr(kind), *descr])
