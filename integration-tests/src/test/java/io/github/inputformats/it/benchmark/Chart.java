package io.github.inputformats.it.benchmark;

import java.util.List;
import java.util.Locale;

/** The ratios as an SVG bar chart, on a logarithmic scale. */
final class Chart {
  private static final int ROW = 24;
  private static final int PARITY = 470;
  private static final int PER_DOUBLING = 80;

  private Chart() {}

  /** Whether the peer is a tool that people use for such files. Parquet cannot read them. */
  static boolean isOfAPeerForTheJob(Race.Result result) {
    return result.race().peerName().matches("Cobrix|.*(substr|binaryRecords|binaryFile).*")
        && !result.race().workload().startsWith("on a store");
  }

  static String of(List<Race.Result> results) {
    StringBuilder svg = new StringBuilder();
    int height = ROW * results.size() + 50;
    svg.append(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"800\" height=\"%d\" font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"800\" height=\"%<d\" fill=\"white\"/>\n"
            .formatted(height));
    svg.append(
        "<text x=\"400\" y=\"20\" text-anchor=\"middle\">Times as fast as the peer (log scale)</text>\n");
    for (int i = 0; i < results.size(); i++) {
      Race.Result result = results.get(i);
      int y = 36 + ROW * i;
      int end = x(result.ratio());
      svg.append(
          "<text x=\"365\" y=\"%d\" text-anchor=\"end\">%s vs %s</text>"
              .formatted(y + 13, result.race().workload(), result.race().peerName())
              .replace("`", ""));
      svg.append(
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"17\" fill=\"%s\"/>"
              .formatted(
                  Math.min(end, PARITY),
                  y,
                  Math.abs(end - PARITY),
                  result.ratio() < 1 ? "#d9822b" : "#4c8fd6"));

      svg.append(
          String.format(
              Locale.ROOT,
              "<text x=\"%d\" y=\"%d\">%.1f×</text>\n",
              Math.max(end, PARITY) + 6,
              y + 13,
              result.ratio()));
    }
    return svg.append("</svg>\n").toString();
  }

  private static int x(double ratio) {
    return PARITY + (int) Math.round(PER_DOUBLING * Math.log(ratio) / Math.log(2));
  }
}
