"""iconv judges reads and writes of code pages that only ICU's icu4j-charset has. Runs in a scratch folder.

Arguments: the numbers of the pages, or none for all of them.
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pyspark.sql import SparkSession

TEXTS = {
    1153: ["Žluťoučký kůň", "Łódź 5 €"],
    1154: ["Щастие и ѓаволи", "Ђорђе 5 €"],
    1155: ["İğneada şişe", "ılık 5 €"],
    1160: ["ภาษาไทย", "น้ำ 5 €"],
    1371: ["臺灣銀行", "A臺b灣 5 €"],
    1388: ["中国银行", "A镕b㐀 5"],
    1390: ["東京都庁", "Aｶﾅ髙b① 5 €"],
    1399: ["大阪府庁", "Aｶﾅ﨑b㈱ 5 €"],
}
DOUBLE_BYTE_PAGES = (1371, 1388, 1390, 1399)
WIDTH = 24
SPACE, LINE_FEED = b"\x40", b"\x25"

spark = SparkSession.builder.getOrCreate()
scratch = Path(tempfile.mkdtemp(dir=".")).resolve()


def iconv(page, text):
    return subprocess.run(["iconv", "-f", "UTF-8", "-t", f"IBM{page}"], input=text.encode(), stdout=subprocess.PIPE, check=True).stdout


def cases(page):
    """Each is a format, its options, the texts and the file that holds them."""
    texts = TEXTS[page]
    fields = [iconv(page, text).ljust(WIDTH, SPACE) for text in texts]
    layout = f"value text({WIDTH})"
    yield "fixedlength", dict(encoding=f"cp{page}", layout=layout), texts, b"".join(fields)
    yield "lines", dict(encoding=f"IBM{page}"), texts, iconv(page, "".join(text + "\n" for text in texts))
    if page in DOUBLE_BYTE_PAGES:
        without_shifts = iconv(page, texts[0])[1:-1].ljust(WIDTH, SPACE)
        yield "fixedlength", dict(layout=f"{layout} encoding 'cp{page}-DBCS'"), texts[:1], without_shifts
        padded = iconv(page, "".join(text.ljust(WIDTH) + "\n" for text in texts))
        yield "lines", dict(encoding=f"cp{page}", layout=layout), texts, padded
    else:
        yield "lines", dict(encoding=f"cp{page}", layout=layout), texts, b"".join(field + LINE_FEED for field in fields)


def check(number, case):
    source, options, texts, stored = case
    given, target = scratch / f"given{number}", scratch / f"written{number}"
    given.write_bytes(stored)
    rows = spark.read.format(source).options(**options).load(str(given))
    read = [row.value for row in rows.collect()]
    assert read == texts, f"{source} {options} read {read}"
    rows.write.format(source).options(**options).save(str(target))
    written = b"".join(part.read_bytes() for part in sorted(target.glob("part-*")))
    assert written == stored, f"{source} {options} wrote {written.hex()}, and iconv {stored.hex()}"


pages = [int(page) for page in sys.argv[1:]] or TEXTS
all_cases = [case for page in pages for case in cases(page)]
# Several jobs at once keep both executors busy.
with ThreadPoolExecutor(4) as pool:
    list(pool.map(check, range(len(all_cases)), all_cases))
print("OK")
