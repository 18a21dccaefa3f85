package io.github.inputformats.spark.functions;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.record.SingleRecords;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.encode.FileEncoder;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.spark.compat.Scalas;
import io.github.inputformats.spark.table.Request;
import io.github.inputformats.spark.table.SparkTypes;
import io.github.inputformats.spark.write.LayoutRows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Registers the SQL functions, and checks each call's arguments when its query is analysed. */
public final class RecordFunctions {
  private RecordFunctions() {}

  public static void addTo(SparkSessionExtensions extensions) {
    inject(
        extensions,
        FromRecord.NAME,
        "(value, options) - Decodes binary or a string into a struct, by a layout or a copybook.",
        "SELECT from_record('007Bond', map('layout', 'id number(3), name text(4)'));",
        "{\"id\":7,\"name\":\"Bond\"}",
        RecordFunctions::from);
    inject(
        extensions,
        ToRecord.NAME,
        "(struct, options) - Encodes a struct as binary, by a layout or a copybook.",
        "SELECT string(to_record(named_struct('id', 7, 'name', 'Bond'), map('layout', 'id number(3), name text(4)')));",
        "007Bond",
        RecordFunctions::to);
  }

  private static void inject(
      SparkSessionExtensions extensions,
      String name,
      String usage,
      String example,
      String result,
      BiFunction<DataType, Map<String, String>, RecordFunction.Conversion> resolve) {
    ExpressionInfo info =
        new ExpressionInfo(
            RecordFunction.class.getName(),
            null,
            name,
            name + usage + " For example: " + example,
            "",
            "\n    Examples:\n      > " + example + "\n       " + result + "\n  ",
            "",
            "",
            "",
            "",
            "built-in");
    // The arguments are a Seq, whose class differs between Scala's versions.
    scala.Function1<Object, Expression> builder =
        given -> {
          List<Object> arguments = Scalas.elements(given);
          if (arguments.size() != 2) {
            throw new InputException(
                name + " takes a value and a map of options, as in: " + example);
          }
          Expression value = (Expression) arguments.get(0);
          return new RecordFunction(
              value,
              resolve.apply(value.dataType(), options(name, (Expression) arguments.get(1))),
              RecordFunction.CallPlace.UNKNOWN);
        };
    extensions.injectFunction(
        new scala.Tuple3<>(new FunctionIdentifier(name), info, narrowed(builder)));
  }

  @SuppressWarnings("unchecked") // A function of any object takes a Seq too.
  private static <T> scala.Function1<T, Expression> narrowed(
      scala.Function1<Object, Expression> builder) {
    return (scala.Function1<T, Expression>) builder;
  }

  private static Map<String, String> options(String function, Expression map) {
    boolean isConstantText =
        map.foldable()
            && map.dataType() instanceof MapType type
            && type.keyType() instanceof StringType
            && type.valueType() instanceof StringType;
    if (!isConstantText || !(map.eval(null) instanceof MapData entries)) {
      throw new InputException(
          "The options of "
              + function
              + " must be a constant map of strings, as in map('layout', 'id int32 big').");
    }
    Map<String, String> options = new LinkedHashMap<>();
    for (int i = 0; i < entries.numElements(); i++) {
      String key = entries.keyArray().getUTF8String(i).toString();
      if (entries.valueArray().isNullAt(i)) {
        throw new InputException("Option " + key + " is null. Give it a value or leave it out.");
      }
      options.put(key, entries.valueArray().getUTF8String(i).toString());
    }
    return options;
  }

  private static RecordFunction.Conversion from(DataType value, Map<String, String> options) {
    boolean isText = value instanceof StringType;
    if (!isText && !(value instanceof BinaryType || value instanceof NullType)) {
      throw new InputException(
          "from_record takes binary or a string, but was given " + value.catalogString() + ".");
    }
    return new FromRecord(
        resolve(
            FromRecord.NAME,
            options,
            isText ? SingleRecords.TEXT_OPTIONS : SingleRecords.BYTES_OPTIONS,
            isText));
  }

  private static RecordFunction.Conversion to(DataType value, Map<String, String> options) {
    if (!(value instanceof StructType struct)) {
      throw new InputException(
          "to_record takes a struct, as in struct(id, name), but was given "
              + value.catalogString()
              + ".");
    }
    SingleRecords records = resolve(ToRecord.NAME, options, SingleRecords.WRITE_OPTIONS, false);
    return new ToRecord(
        records.redact(),
        SparkTypes.columns(struct),
        LayoutRows.of(
            records.schema(),
            records.ending(),
            records.mostBytes(),
            FileEncoder.recordColumns(records.schema(), SparkTypes.columns(struct)),
            name -> true));
  }

  private static SingleRecords resolve(
      String function, Map<String, String> options, List<Option<?>> known, boolean isText) {
    Request request = Request.parse(SparkSession.active(), function, options, known, false);
    try (Storage storage = new Storage(request.conf())) {
      return SingleRecords.of(request.withSessionDefaults(), isText, function, storage);
    }
  }
}
