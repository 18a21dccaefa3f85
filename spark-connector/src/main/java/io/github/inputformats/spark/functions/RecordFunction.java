package io.github.inputformats.spark.functions;

import io.github.inputformats.error.InputException;
import io.github.inputformats.spark.compat.Scalas;
import io.github.inputformats.spark.compat.SparkMethod;
import io.github.inputformats.spark.compat.TaskFailure;
import io.github.inputformats.spark.table.Request;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock$;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.IndexedSeq;
import scala.collection.immutable.Nil$;
import scala.collection.immutable.Seq;

/**
 * A call of {@code from_record} or {@code to_record}. Spark expects an expression to be a Scala
 * case class, so this imitates one whose fields are the child, the conversion and its place.
 */
public final class RecordFunction extends Expression implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * What one function does, with its options resolved. Implementations compare by value, so that
   * Spark can evaluate identical calls only once.
   */
  public interface Conversion extends Serializable {
    String name();

    DataType type();

    /** Whether a bad value is an error. */
    boolean mayFail();

    /** Returns a converter for one thread. It takes a non-null value, and may return null. */
    Function<Object, @Nullable Object> open();
  }

  /**
   * What the optimizer's rules have found of a call.
   *
   * @param number keeps Spark from taking two calls for one
   */
  public record CallPlace(int number, boolean isJoinKey) implements Serializable {
    static final CallPlace UNKNOWN = new CallPlace(0, false);
  }

  private final Expression child;
  private final Conversion conversion;

  private final CallPlace place;

  private final DataType type;
  private transient @Nullable Function<Object, @Nullable Object> converter;

  /** Public because Spark copies an expression through its constructor. */
  public RecordFunction(Expression child, Conversion conversion, CallPlace place) {
    this.place = place;
    this.child = child;
    this.conversion = conversion;
    type = conversion.type();
  }

  public RecordFunction numbered(int number) {
    return new RecordFunction(child, conversion, new CallPlace(number, place.isJoinKey()));
  }

  public RecordFunction asJoinKey() {
    return new RecordFunction(child, conversion, new CallPlace(place.number(), true));
  }

  /** Returns an immutable Seq, which Scala 2.13 requires and 2.12 accepts. */
  @Override
  public Seq<Expression> children() {
    return Nil$.MODULE$.$colon$colon(child);
  }

  @Override
  public DataType dataType() {
    return type;
  }

  @Override
  public boolean nullable() {
    return true;
  }

  /** Lets a call stand where Spark wants a constant, as in VALUES. */
  @Override
  public boolean foldable() {
    return child.foldable();
  }

  /**
   * Keeps Spark from moving a call ahead of the join or filter that drops its bad records. Spark 4
   * declares this method.
   */
  public boolean throwable() {
    return conversion.mayFail() && !place.isJoinKey();
  }

  @Override
  public String prettyName() {
    return conversion.name();
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    Object input = child.eval(row);
    return input == null ? null : convertLocked(input);
  }

  /** Converts under a lock, since on the driver several threads may evaluate one plan. */
  private synchronized @Nullable Object convertLocked(Object input) {
    if (converter == null) {
      converter = conversion.open();
    }
    return convert(converter, input);
  }

  /** A converter for generated code. It needs no lock, since that code runs on one thread. */
  public Function<Object, @Nullable Object> open() {
    return conversion.open();
  }

  /** Public because generated code calls it. */
  public static @Nullable Object convert(
      Function<Object, @Nullable Object> converter, Object input) {
    try {
      return converter.apply(input);
    } catch (InputException e) {
      TaskContext task = TaskContext.get();
      if (task == null) {
        throw e;
      }
      // A view may have been made before the session's setting was.
      if (Boolean.parseBoolean(task.getLocalProperty(Request.REDACT_SETTING))) {
        e.redact();
      }
      throw new TaskFailure(e);
    }
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String self = context.addReferenceObj("recordFunction", this, RecordFunction.class.getName());
    String ownConverter =
        context.addMutableState(
            Function.class.getName(),
            "converter",
            name -> name + " = " + self + ".open();",
            false,
            true);
    ExprCode input = child.genCode(context);
    String code =
        "%1$s %2$s = %4$s ? null : (%1$s) %6$s.convert(%7$s, %5$s); boolean %3$s = %2$s == null;"
            .formatted(
                CodeGenerator.javaType(type),
                result.value(),
                result.isNull(),
                input.isNull(),
                input.value(),
                RecordFunction.class.getName(),
                ownConverter);
    Block block =
        (Block)
            SparkMethod.NEW_CODE.call(
                CodeBlock$.MODULE$, Scalas.seq(List.of(code)), Scalas.seq(List.of()));
    return result.copy(input.code().$plus(block), result.isNull(), result.value());
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new RecordFunction(children.apply(0), conversion, place);
  }

  /** The overload of {@code withNewChildrenInternal} that Spark declares under Scala 2.13. */
  public TreeNode<Expression> withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> children) {
    return new RecordFunction(children.apply(0), conversion, place);
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return List.of(child, conversion, place).get(index);
  }

  /** A plan shows the call without its place. */
  @Override
  public String toString() {
    return "%s(%s, %s)".formatted(prettyName(), child, conversion);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof RecordFunction;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RecordFunction that
        && child.equals(that.child)
        && place.equals(that.place)
        && conversion.equals(that.conversion);
  }

  @Override
  public int hashCode() {
    return Objects.hash(child, conversion.name());
  }
}
