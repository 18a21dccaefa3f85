"""The jar on two executor JVMs. Arguments: the tests. Runs in a scratch folder that holds samples/."""

import os
import signal
import time
import unittest
from pathlib import Path

from pyspark import TaskContext
from pyspark.sql import SparkSession

ROWS = 400_000
STALL_SECONDS = 150
EVERY_ROW_ONCE = (ROWS, ROWS, ROWS * (ROWS - 1) // 2)
RECORDS = {"layout": "key int64, value text(40)", "byteOrder": "little"}

spark = SparkSession.builder.getOrCreate()


def summary(frame):
    return tuple(frame.selectExpr("count(*)", "count(DISTINCT key)", "sum(bigint(key))").first())


def once_at(frame, key, action):
    """The frame, but the first task to reach this key runs the action."""
    marker = Path(f"reached-{time.time_ns()}").absolute()

    def watch(batches):
        for batch in batches:
            if key in batch["key"].values and not marker.exists():
                marker.touch()
                action()
            yield batch

    return frame.mapInPandas(watch, frame.schema), marker


def kill_own_executor():
    """A Python worker is forked from a daemon, whose parent is the executor that this test started."""
    executor = int(Path(f"/proc/{os.getppid()}/stat").read_text().rsplit(")", 1)[1].split()[1])
    assert b"CoarseGrainedExecutorBackend" in Path(f"/proc/{executor}/cmdline").read_bytes()
    os.kill(executor, signal.SIGKILL)
    os._exit(1)


def stall_until_overtaken():
    assert TaskContext.get().attemptNumber() == 0
    time.sleep(STALL_SECONDS)


def records():
    return spark.read.format("fixedlength").options(**RECORDS, maxPartitionBytes="3m").load("records")


def rewritten(name, action):
    """What a copy of the records holds when the action strikes in mid-write, and whether it did."""
    frame, marker = once_at(records(), ROWS // 2, action)
    frame.write.format("fixedlength").options(**RECORDS).save(name)
    return summary(spark.read.format("fixedlength").options(**RECORDS).load(name)), marker.exists()


def setUpModule():
    rows = spark.range(0, ROWS, 1, 1).selectExpr("id AS key", "sha1(string(id)) AS value")
    rows.write.format("fixedlength").options(**RECORDS).mode("ignore").save("records")
    rows.write.format("sequencefile").option("compression", "zstd").mode("ignore").save("pairs")
    rows.selectExpr("format_string('%06d\t%s', key, value)").write.mode("ignore").text("text")


class SpeculationTest(unittest.TestCase):
    def test_speculative_write(self):
        started = time.monotonic()
        self.assertEqual(rewritten("speculated", stall_until_overtaken), (EVERY_ROW_ONCE, True))
        self.assertLess(time.monotonic() - started, STALL_SECONDS, "only a speculative copy can finish this soon")


class LocalClusterTest(unittest.TestCase):
    def test_every_format(self):
        def read(name, path, **options):
            return spark.read.format(name).options(**options).load(path)

        text_layout = {"layout": "key number(6)", "extraText": "ignore"}
        old_api = {"class": "org.apache.hadoop.mapred.KeyValueTextInputFormat"}
        for frame in [
            records(),
            read("sequencefile", "pairs", maxPartitionBytes="2m"),
            read("keyvalue", "text"),
            read("lines", "text", **text_layout),
            read("nline", "text", **text_layout, linesPerPartition=70_000),
            read("inputformat", "text", **old_api),
            read("composite", ["text", "text"]),
            read("wholefile", "text", encoding="UTF-8").selectExpr("explode(regexp_extract_all(content, '(.*)\t')) key"),
            read("dbinput", None, url="jdbc:h2:mem:", query=f'SELECT X "key" FROM SYSTEM_RANGE(0, {ROWS - 1})', splitColumn="key"),
        ]:
            self.assertEqual(summary(frame), EVERY_ROW_ONCE)
        self.assertEqual(spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size(), 3, "a driver and two executors")

    def test_to_pandas(self):
        table = records().toPandas()
        self.assertEqual(list(table["key"]), list(range(ROWS)))
        self.assertEqual(table["value"][0], "b6589fc6ab0dc82cf12099d1c2d40ab994e8410c")

    def test_executor_killed_in_mid_read(self):
        frame, marker = once_at(records(), ROWS // 2, kill_own_executor)
        self.assertEqual(summary(frame), EVERY_ROW_ONCE)
        self.assertTrue(marker.exists())

    def test_executor_killed_in_mid_write(self):
        self.assertEqual(rewritten("after-kill", kill_own_executor), (EVERY_ROW_ONCE, True))


unittest.main()
