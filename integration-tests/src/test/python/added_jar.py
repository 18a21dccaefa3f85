"""A session that gets the jar only once it runs. Runs in a scratch folder that holds samples/."""

import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[2]").getOrCreate()
spark.sql(f"ADD JAR {sys.argv[1]}")
accounts = spark.read.format("fixedlength").options(copybook="samples/accounts.cpy", encoding="cp037").load("samples/accounts.dat")
accounts.select("NAME").write.format("lines").option("layout", "NAME text(10)").save("added/lines")
accounts.selectExpr("NAME path", "binary(NAME) content").write.format("wholefile").save("added/files")
assert spark.read.format("wholefile").load("added/files").count() == 3
assert [row.value for row in spark.read.text("added/lines").collect()] == ["Stationery", "Café      ", "Travel    "]
spark.stop()
print("OK")
