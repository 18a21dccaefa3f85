package io.github.inputformats.it.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.apache.spark.sql.Row;

/** One comparison. Each side starts from a fresh read, and returns its answer. */
record Race(
    String workload,
    String peerName,
    Supplier<List<Row>> product,
    Supplier<List<Row>> peer,
    Timing timing) {
  /** How long both sides run before they are timed, and how often each is timed. */
  record Timing(Duration warmUp, int runs) {
    /** With both processors busy, the JIT compiler needs this long to finish a workload's code. */
    static final Timing USUAL =
        new Timing(
            Duration.ofSeconds(Integer.getInteger("warmUp", 8)), Integer.getInteger("runs", 5));

    /**
     * For a large read from a store. The S3 client is far more code to compile, and both sides get
     * faster for about a minute.
     */
    static final Timing STORE =
        new Timing(Duration.ofSeconds(Integer.getInteger("warmUp", 60)), USUAL.runs);
  }

  Race(String workload, String peerName, Supplier<List<Row>> product, Supplier<List<Row>> peer) {
    this(workload, peerName, product, peer, Timing.USUAL);
  }

  Race timed(Timing other) {
    return new Race(workload, peerName, product, peer, other);
  }

  /** Median seconds. */
  record Result(Race race, double product, double peer) {
    double ratio() {
      return peer / product;
    }

    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "| %s | %s | %.2f | %.2f | **%.2f×** |",
          race.workload,
          race.peerName,
          product,
          peer,
          ratio());
    }
  }

  Result run() {
    // They alternate here too, since each changes what the compiler assumes of the code they share.
    warmUp(() -> requireSame(product.get(), peer.get()), timing.warmUp);
    double[][] seconds = new double[2][timing.runs];
    for (int i = 0; i < timing.runs; i++) {
      seconds[0][i] = time(product::get);
      seconds[1][i] = time(peer::get);
    }
    return new Result(this, median(seconds[0]), median(seconds[1]));
  }

  /** The median seconds of something that has no peer. */
  static double alone(Runnable work) {
    warmUp(work, Timing.USUAL.warmUp);
    return median(DoubleStream.generate(() -> time(work)).limit(Timing.USUAL.runs).toArray());
  }

  private static void warmUp(Runnable round, Duration duration) {
    Instant end = Instant.now().plus(duration);
    do {
      round.run();
    } while (Instant.now().isBefore(end));
  }

  static double time(Runnable work) {
    // Neither side pays for the other's garbage.
    System.gc();
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  private static double median(double[] values) {
    return DoubleStream.of(values).sorted().toArray()[values.length / 2];
  }

  private void requireSame(List<Row> ours, List<Row> theirs) {
    assertThat(ours).as(workload).hasSameSizeAs(theirs);
    for (int row = 0; row < ours.size(); row++) {
      for (int i = 0; i < ours.get(row).size(); i++) {
        if (ours.get(row).get(i) instanceof Double sum) {
          // Floats add up differently in a different order.
          assertThat(sum).isCloseTo(theirs.get(row).getDouble(i), within(Math.abs(sum) * 1e-9));
        } else {
          assertThat(ours.get(row).get(i)).as(workload).isEqualTo(theirs.get(row).get(i));
        }
      }
    }
  }
}
