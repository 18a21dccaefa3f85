"""Writes the made-up sample files beside this script."""

import math
import struct
import zipfile
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent

readings = (
    struct.pack("<qHh8s", 1_767_225_600 + 60 * i, 100 + i % 3, round(1850 + 400 * math.sin(i / 9)), site.ljust(8))
    for i, site in enumerate([b"roof", b"cellar", b"yard"] * 40)
)
(HERE / "sensors.bin").write_bytes(b"".join(readings))


def account(number, name, cents):
    packed = bytes.fromhex(f"{abs(cents):09}{'d' if cents < 0 else 'c'}")
    return f"{number:06}{name:<12}".encode("cp037") + packed


(HERE / "accounts.dat").write_bytes(
    account(1, "Stationery", 125_050) + account(2, "Café", -4_210) + account(3, "Travel", 9_999_900)
)


def order(number, quantities, note):
    """A record behind a descriptor word, with an OCCURS DEPENDING ON in its middle."""
    body = (f"{number:04}{len(quantities)}" + "".join(f"{quantity:03}" for quantity in quantities) + f"{note:<6}").encode("cp037")
    return struct.pack(">HH", 4 + len(body), 0) + body


(HERE / "orders.dat").write_bytes(order(1, [12, 1, 250], "rush") + order(2, [], "void") + order(3, [7], ""))


def party(kind, body):
    return (kind + body.ljust(12)).encode("cp037")


(HERE / "ledger.dat").write_bytes(
    party("C", "Bakery") + party("P", "0001250") + party("P", "0000099") + party("C", "Café") + party("P", "0010000")
)

# Two lidar files, whose headers and records differ in length.
(HERE / "survey").mkdir(exist_ok=True)
for name, start, size, points in [("north", 227, 20, [(120, 45, 1), (125, 47, 2)]), ("south", 281, 28, [(-30, 12, 1)])]:
    header = struct.pack("<4s20xBB68xHIIBHI", b"LASF", 1, 2, 227, start, 0, (size - 20) // 8, size, len(points)).ljust(start, b"\0")
    records = [struct.pack("<iiiHB", x, 0, z, 0, 0b10000 | returns).ljust(size, b"\0") for x, z, returns in points]
    (HERE / "survey" / f"{name}.las").write_bytes(header + b"".join(records))

logins = [(7, 4211, b"pts/0", b"ada", 1_767_258_000), (8, 4211, b"pts/0", b"", 1_767_261_600)]
(HERE / "logins.bin").write_bytes(b"".join(
    struct.pack("<h2xi32s4s32s256s8xi40x", kind, pid, line, line[-4:], user, b"", time) for kind, pid, line, user, time in logins))

(HERE / "households.txt").write_text("000134 425050 1250\n000299999999900875\n000371  310.5 2000\n")


def packet(second, protocol, options, port):
    ip = struct.pack(">B8xB2x4B4B", 0x45 + len(options) // 4, protocol, 192, 0, 2, 7, 192, 0, 2, 1) + options
    frame = bytes(12) + b"\x08\x00" + ip + struct.pack(">HH4x", 40_000, port)
    return struct.pack("<4I", 1_767_225_600 + second, 0, len(frame), len(frame)) + frame


(HERE / "capture.pcap").write_bytes(
    struct.pack("<IHH8xII", 0xA1B2C3D4, 2, 4, 65_535, 1) + packet(0, 17, b"", 53) + packet(1, 6, b"", 443) + packet(2, 17, b"\1\1\1\0", 123))

tides = np.array(
    [("2026-03-01T04:12", b"Brest", [6.5, 1.25]), ("NaT", b"Cork", [4.0, 0.5])],
    dtype=[("time", "M8[s]"), ("port", "S8"), ("metres", "f4", 2)])
np.save(HERE / "tides.npy", tides)

with zipfile.ZipFile(HERE / "stations.zip", "w") as archive:
    for name, text in [("2025/north.txt", "Bergen    2025   8.4\n"), ("2025/south.txt", "Cádiz     2025  19.1\n"), ("README", "Yearly means\n")]:
        archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)

# Three days of a bank's feed. From the second on it has a new field, and the second has a damaged record.
NIGHTLY = HERE / "nightly"


def payment(account, postcode, items, currency=""):
    table = "".join(f"{code:<3}{cents:07}" for code, cents in items).ljust(20)
    return f"D{account:06}{postcode}{len(items)}{table}{currency}"


def feed(day, payments, cents):
    records = [f"H{day}", *payments, f"T{len(payments):05}{cents:09}"]
    return "".join(record.ljust(len(payments[0])) for record in records).encode("cp037")


(NIGHTLY / "1260105.dat").write_bytes(feed(1260105, [payment(1, "02134", [("FEE", 250), ("TAX", 40)]), payment(2, "10001", [("FEE", 900)])], 1190))
damaged = payment(4, "94110", [("FEE", 100), ("TAX", 20)], "USD").replace("0000020", "00000?0")
(NIGHTLY / "1260106.dat").write_bytes(feed(1260106, [payment(3, "00501", [("FEE", 700)], "EUR"), damaged], 820))
(NIGHTLY / "1260107.dat").write_bytes(feed(1260107, [payment(5, "00601", [("FEE", 300), ("TAX", 60)], "USD")], 360))

statement = ["H20260105", "A000001Bakery", "P0001250", "P0000099", "A000002Cafe  ", "P0010000", "T00003"]
(HERE / "statement.dat").write_bytes(b"".join(struct.pack(">HH", 4 + len(record), 0) + record.encode("cp037") for record in statement))


def hadoop_text(text):
    return bytes([len(text)]) + text.encode()


# An uncompressed SequenceFile: the classes, two flags, no metadata, a sync mark, and then the pairs.
(HERE / "counts.seq").write_bytes(b"".join([
    b"SEQ\x06", hadoop_text("org.apache.hadoop.io.Text"), hadoop_text("org.apache.hadoop.io.LongWritable"), bytes(6), bytes(range(16)),
    *(struct.pack(">ii", len(word) + 9, len(word) + 1) + hadoop_text(word) + struct.pack(">q", count) for word, count in [("flour", 12), ("salt", 7)]),
]))


def ach_batch(number, company, entries):
    """Entries are (trace, code, routing, account, cents, name, notes)."""
    lines = [f"5200{company:<36}1234567890CCDPAYMENTS        270104   107100001{number:07}"]
    for trace, code, routing, account, cents, name, notes in entries:
        lines.append(f"6{code}{routing}{account:<17}{cents:010}{'':15}{name:<24}{min(1, len(notes))}07100001{trace:07}")
        lines += [f"705{note:<80}{i + 1:04}{trace:07}" for i, note in enumerate(notes)]
    totals = [
        len(lines) - 1,
        sum(int(entry[2][:8]) for entry in entries) % 10**10,
        sum(entry[4] for entry in entries if entry[1] == 27),
        sum(entry[4] for entry in entries if entry[1] == 22),
    ]
    return lines + ["8200{:06}{:010}{:012}{:012}1234567890{:25}07100001{:07}".format(*totals, "", number)], totals


batches = [
    ach_batch(1, "Harbour Bakery", [
        (1, 22, "091000019", "4400123", 125_000, "Flour Mill", ["Invoice 1041"]),
        (2, 22, "021000021", "77120", 8_990, "Salt Works", []),
    ]),
    ach_batch(2, "Harbour Cafe", [
        (3, 27, "121000248", "900055", 4_250, "Chess Club", ["Room hire, December"]),
        (4, 22, "091000019", "4400123", 31_010, "Flour Mill", ["Invoice 1042"]),
    ]),
]
ach = [f"101 071000013 1234567892701020930A094101{'First Bank':<23}{'Harbour Group':<31}"]
ach += [line for lines, _ in batches for line in lines]
count, hash_total, debits, credits = map(sum, zip(*(totals for _, totals in batches)))
ach.append(f"9{len(batches):06}{len(ach) // 10 + 1:06}{count:08}{hash_total % 10**10:010}{debits:012}{credits:012}{'':39}")
ach += ["9" * 94] * (-len(ach) % 10)
assert all(len(line) == 94 for line in ach)
(HERE / "payments.ach").write_bytes("".join(line + "\r\n" for line in ach).encode("ascii"))


def smf_record(kind, body):
    header = struct.pack(">BBI", 0x1E, kind, 3_600_000) + bytes.fromhex("0126005f") + "SYSA".encode("cp037")
    return struct.pack(">HH", 4 + len(header) + len(body), 0) + header + body


def smf_step(job, program, files):
    """A type 30 record with only its identification section, cut short, and an EXCP section for each file."""
    names = f"{job:<8}{program:<8}{'STEP1':<8}".encode("cp037")
    sections = b"".join(struct.pack(">4x8sI14x", f"{name:<8}".encode("cp037"), blocks) for name, blocks in files)
    start = 104
    excp = (start + len(names), 30, len(files)) if files else (0, 0, 0)
    triplets = struct.pack(">8xIHH56xIHH", start, len(names), 1, *excp)
    return smf_record(30, "JES2".encode("cp037") + struct.pack(">H", 4) + triplets + names + sections)


(HERE / "steps.smf").write_bytes(
    smf_record(2, b"") + smf_step("PAYROLL", "SORT", [("SORTIN", 1200), ("SORTOUT", 1185)]) + smf_step("CLEANUP", "IEFBR14", [])
    + smf_step("BACKUP", "IEBGENER", [("SYSUT1", 77)]) + smf_record(3, b""))


def cards(stored):
    return stored + b" " * (-len(stored) % 80)


def xpt_title(name, digits=""):
    return cards(f"HEADER RECORD*******{name:<8}HEADER RECORD!!!!!!!{digits:0<30}".encode())


def ibm_float(value):
    """A positive number, zero, or the character of one of SAS's missing values."""
    if isinstance(value, str):
        return value.encode().ljust(8, b"\0")
    if value == 0:
        return bytes(8)
    exponent = math.ceil(math.frexp(value)[1] / 4)
    return bytes([64 + exponent]) + int(value * 16 ** (14 - exponent)).to_bytes(7, "big")


made = "05JAN26:09:00:00"
variables = [(1, "ID", 0), (2, "SITE", 8), (1, "DOSE", 16)]
(HERE / "doses.xpt").write_bytes(b"".join([
    xpt_title("LIBRARY"), f"SAS     SAS     SASLIB  9.4     {'Linux':<32}{made}{made:<80}".encode(),
    xpt_title("MEMBER", "000000000000000001600000000140"), xpt_title("DSCRPTR"),
    f"SAS     DOSES   SASDATA 9.4     {'Linux':<32}{made}{made:<80}".encode(),
    xpt_title("NAMESTR", f"{len(variables):010}"),
    cards(b"".join(
        struct.pack(">4h56s8x8s4xi52x", kind, 0, 8, i + 1, name.ljust(56).encode(), b" " * 8, offset)
        for i, (kind, name, offset) in enumerate(variables))),
    xpt_title("OBS"),
    cards(b"".join(
        ibm_float(number) + site.ljust(8) + ibm_float(dose)
        for number, site, dose in [(1, b"Bergen", 2.5), (2, b"Nuuk", "."), (3, b"Cork", 0), (4, b"Brest", "R")])),
]))
