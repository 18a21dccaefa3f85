package io.github.inputformats.internal.format.lines;

import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Demand;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ResolvedFormat;
import java.util.List;

/** Lines, as text or as a layout's fields. */
public final class LinesFormat implements Format {
  @Override
  public List<Option<?>> options() {
    return Option.all(
        LineOptions.FRAMING,
        LayoutOptions.ALL,
        List.of(LineOptions.EXTRA_TEXT, LineOptions.WIDTHS));
  }

  @Override
  public ResolvedFormat resolve(Options options, Evidence evidence) {
    return new Resolved(LineSettings.of(options, evidence.storage()));
  }

  private record Resolved(LineSettings lines) implements ResolvedFormat {
    @Override
    public Framing framing(Demand demand) {
      return new LineFraming(lines, demand);
    }

    @Override
    public Decoding decoding() {
      return lines.decoding();
    }
  }
}
