"""What Python prints for our errors, from the driver and from tasks.

Arguments: the jar, then classic or connect. Runs in a scratch folder that holds samples/.
"""

import sys
import traceback
from pathlib import Path

from pyspark.sql import SparkSession

builder = SparkSession.builder.remote("local[2]") if sys.argv[2] == "connect" else SparkSession.builder.master("local[2]")
spark = builder.config("spark.jars", sys.argv[1]).config(
    "spark.sql.extensions", "io.github.inputformats.spark.InputFormatsExtension").getOrCreate()
sensors = str(Path("samples/sensors.bin").absolute())


def records(path=sensors, **options):
    return spark.read.format("fixedlength").options(**options).load(path)


def out(name):
    return str(Path("errors", sys.argv[2], name).absolute())


def bad():
    return records(layout="n number(20)")


def too_wide():
    return spark.range(100, 200).write.option("layout", "id number(2)")


mistakes = [
    ("does not exist", lambda: records(sensors + "x", recordLength=4).show()),
    ("Did you mean layout", lambda: records(layuot="a int8").show()),
    ("is not a type", lambda: records(layout="a innt8").show()),
    ("is no dtype", lambda: records(dtype="flaot32").show()),
    ("left over", lambda: records(recordLength=7).count()),
    ("left over", lambda: records(recordLength=7).groupBy("value").count().collect()),
    ("does not exist", lambda: spark.read.format("guess").load(sensors + "x").show()),
    ("are not a number", lambda: bad().show()),
    ("are not a number", lambda: bad().collect()),
    ("are not a number", lambda: bad().toPandas()),
    ("are not a number", lambda: bad().where("n > 0").count()),
    ("are not a number", lambda: bad().groupBy("n").count().orderBy("n").show()),
    ("are not a number", lambda: bad().write.parquet(out("parquet"))),
    ("are not a number", lambda: bad().write.format("lines").option("layout", "n number(20)").save(out("copy"))),
    ("overflows", lambda: too_wide().format("fixedlength").save(out("records"))),
    ("overflows", lambda: too_wide().format("lines").option("fileName", "a.txt").save(out("named"))),
    ("no such column", lambda: spark.range(1).write.format("lines").option("layout", "n number(2)").save(out("lines"))),
    ("are not a number", lambda: spark.range(2).selectExpr("from_record(concat('x', id), map('layout', 'n number(2)'))").show()),
    ("not a SequenceFile", lambda: spark.read.format("sequencefile").load(sensors).show()),
    ("not valid UTF-8", lambda: spark.read.format("nline").load(sensors).collect()),
    ("not valid UTF-8", lambda: spark.read.format("composite").load([sensors, sensors]).collect()),
]

wrong = []
for number, (cause, action) in enumerate(mistakes):
    try:
        action()
        printed = "No error"
    except Exception as error:
        printed = "".join(traceback.format_exception_only(error))
    if cause not in printed.strip().splitlines()[0] or len(printed.strip().splitlines()) > 12:
        wrong.append(f"Mistake {number} should say '{cause}' and little more, but prints {len(printed.splitlines())} lines:\n{printed[:1500]}")
spark.stop()
assert not wrong, "\n\n".join(wrong)
print("OK")
