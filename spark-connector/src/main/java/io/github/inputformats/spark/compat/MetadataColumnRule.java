package io.github.inputformats.spark.compat;

import io.github.inputformats.internal.format.edge.Edges;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedStar;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.MetadataAttribute;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Gives a catalog table or a stream its hidden columns in a query that names one. Of V1 relations,
 * Spark asks only its own for them. So the table gets the columns outright, under a projection that
 * hides them.
 */
final class MetadataColumnRule {
  private static final Set<String> NAMES =
      Set.of("_metadata", Edges.HEADER_COLUMN, Edges.FOOTER_COLUMN);

  private MetadataColumnRule() {}

  static LogicalPlan apply(LogicalPlan plan) {
    if (plan.resolved()) {
      return plan;
    }
    // Spark renumbers one side's columns in a self-join, and would miss those that a projection
    // hides.
    boolean ready =
        plan.childrenResolved() && !(plan instanceof Join join && !join.duplicateResolved());
    return plan.mapChildren(
        ready && namesIt(plan) ? MetadataColumnRule::withHiddenColumn : MetadataColumnRule::apply);
  }

  private static boolean namesIt(LogicalPlan plan) {
    Object expressions = Reflection.call(plan, "expressions");
    Stream<Object> attributes =
        PlanInputs.find(expressions, UnresolvedAttribute.class).stream()
            .map(attribute -> Reflection.call(attribute, "nameParts"));
    Stream<Object> stars =
        PlanInputs.find(expressions, UnresolvedStar.class).stream()
            .map(star -> Reflection.call(star, "target"));
    return Stream.concat(attributes, stars)
        .flatMap(name -> PlanInputs.find(name, String.class).stream())
        .anyMatch(name -> NAMES.contains(name.toLowerCase(Locale.ROOT)));
  }

  /**
   * An alias passes on only the hidden columns of a leaf, so the projection goes above any aliases.
   */
  private static LogicalPlan withHiddenColumn(LogicalPlan plan) {
    LogicalPlan widened = widened(plan);
    if (widened.equals(plan)) {
      return plan.mapChildren(MetadataColumnRule::withHiddenColumn);
    }
    List<Attribute> columns = Scalas.list(widened, "output", Attribute.class);
    int hidden = Scalas.list(plan, "output", Attribute.class).size();
    Project visible =
        Reflection.construct(Project.class, Scalas.seq(columns.subList(0, hidden)), widened);
    Reflection.call(
        visible,
        "setTagValue",
        Project.hiddenOutputTag(),
        Scalas.seq(columns.subList(hidden, columns.size())));
    return visible;
  }

  private static LogicalPlan widened(LogicalPlan plan) {
    if (plan instanceof SubqueryAlias) {
      return plan.mapChildren(MetadataColumnRule::widened);
    }
    if (plan.nodeName().equals("StreamingRelation")) {
      return widenedStream(plan);
    }
    return plan instanceof LogicalRelation leaf && leaf.relation() instanceof CatalogRelation ours
        ? Reflection.copy(
            leaf, Map.of("output", Scalas.seq(outputWith(leaf, ours.hiddenColumns()))))
        : plan;
  }

  /**
   * The source learns of the columns through its schema. This plan's class has moved between
   * releases.
   */
  private static LogicalPlan widenedStream(LogicalPlan stream) {
    DataSource source = (DataSource) Reflection.call(stream, "dataSource");
    if (!(source.providingInstance() instanceof StreamProvider ours)) {
      return stream;
    }
    List<Attribute> output =
        outputWith(
            stream,
            ours.hiddenStreamColumns(source.sparkSession(), Scalas.options(source.options())));
    if (output.size() == Scalas.list(stream, "output", Attribute.class).size()) {
      return stream;
    }
    StructType schema =
        new StructType(
            output.stream()
                .map(column -> DataTypes.createStructField(column.name(), column.dataType(), true))
                .toArray(StructField[]::new));
    return Reflection.copy(
        stream,
        Map.of(
            "dataSource",
            Reflection.copy(source, Map.of("userSpecifiedSchema", scala.Option.apply(schema))),
            "output",
            Scalas.seq(output)));
  }

  private static List<Attribute> outputWith(LogicalPlan leaf, StructType hidden) {
    List<Attribute> columns = new ArrayList<>(Scalas.list(leaf, "output", Attribute.class));
    for (StructField field : hidden.fields()) {
      if (columns.stream().noneMatch(column -> column.name().equalsIgnoreCase(field.name()))) {
        columns.add(MetadataAttribute.apply(field.name(), field.dataType(), true));
      }
    }
    return columns;
  }
}
