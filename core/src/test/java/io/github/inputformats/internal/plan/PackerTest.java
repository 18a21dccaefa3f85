package io.github.inputformats.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.SourceFile.Node;
import io.github.inputformats.internal.io.SourceFile.Placement;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PackerTest {
  private static FileSlice file(int number, long length, Node... nodes) {
    return FileSlice.whole(
        new SourceFile(
            "x:/" + number,
            length,
            0,
            false,
            nodes.length == 0 ? List.of() : List.of(new Placement(0, length, List.of(nodes)))));
  }

  private static List<List<FileSlice>> pack(
      List<FileSlice> files, int parallelism, Options options) {
    ReadSettings settings = ReadSettings.of(options);
    return new Packer(
            Planner.partitionBytes(files, settings, parallelism),
            parallelism,
            settings.maxFilesPerPartition())
        .pack(files);
  }

  @Test
  void smallFilesMakeEvenTasksForEveryProcessor() {
    List<FileSlice> files = IntStream.range(0, 2000).mapToObj(i -> file(i, 100)).toList();
    assertThat(pack(files, 8, Options.NONE)).hasSize(8).allMatch(task -> task.size() == 250);
    assertThat(pack(files, 8, Options.NONE.with(ReadOptions.MAX_FILES_PER_PARTITION, 1)))
        .hasSize(2000);
  }

  @Test
  void noSliceIsLostOrMovedAndNoTaskIsOversized() {
    Random random = new Random(3);
    for (int round = 0; round < 200; round++) {
      List<FileSlice> files =
          IntStream.range(0, random.nextInt(300))
              .mapToObj(i -> file(i, random.nextInt(1 << random.nextInt(22))))
              .toList();
      int size = 1 + random.nextInt(3 << 20);
      List<List<FileSlice>> tasks =
          pack(
              files,
              1 + random.nextInt(9),
              Options.NONE.with(ReadOptions.MAX_PARTITION_BYTES, size));
      assertThat(tasks.stream().flatMap(List::stream).toList()).isEqualTo(files);
      assertThat(tasks)
          .allMatch(
              task ->
                  task.size() == 1
                      || (!task.isEmpty()
                          && task.stream().mapToLong(FileSlice::length).sum() <= size));
    }
  }

  @Test
  void filesOnOneNodeGoTogetherThenThoseOnOneRack() {
    List<FileSlice> files =
        IntStream.range(0, 24)
            .mapToObj(i -> file(i, 1 << 20, new Node("h" + i % 4, "r" + i % 2)))
            .toList();
    List<List<FileSlice>> tasks =
        pack(files, 1, Options.NONE.with(ReadOptions.MAX_PARTITION_BYTES, 4 << 20));
    assertThat(tasks.stream().map(task -> String.join("+", new PackedSplit(task).getLocations())))
        .containsExactly("h0", "h1", "h2", "h3", "h0+h2", "h1+h3");
  }
}
