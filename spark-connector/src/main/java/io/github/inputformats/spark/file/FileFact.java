package io.github.inputformats.spark.file;

import io.github.inputformats.block.FileSlice;
import io.github.inputformats.storage.SourceFile;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;

/** What is known of a slice without opening its file, in the form that rows hold it. */
public enum FileFact {
  /** As {@code binaryFile} shows it, not encoded. */
  PATH(DataTypes.StringType),
  FILE_PATH(DataTypes.StringType),
  FILE_NAME(DataTypes.StringType),
  FILE_SIZE(DataTypes.LongType),
  FILE_BLOCK_START(DataTypes.LongType),
  FILE_BLOCK_LENGTH(DataTypes.LongType),
  FILE_MODIFICATION_TIME(DataTypes.TimestampType);

  @SuppressWarnings("ImmutableEnumChecker") // Spark's types are immutable.
  private final DataType type;

  FileFact(DataType type) {
    this.type = type;
  }

  DataType type() {
    return type;
  }

  /** Whether it is the same for all slices of a file. */
  boolean isOfWholeFile() {
    return this != FILE_BLOCK_START && this != FILE_BLOCK_LENGTH;
  }

  Object of(FileSlice slice) {
    SourceFile file = slice.file();
    return switch (this) {
      case PATH -> UTF8String.fromString(file.path());
      case FILE_PATH -> UTF8String.fromString(uri(file));
      case FILE_NAME -> UTF8String.fromString(uri(file).substring(uri(file).lastIndexOf('/') + 1));
      case FILE_SIZE -> file.length();
      case FILE_BLOCK_START -> slice.start();
      case FILE_BLOCK_LENGTH -> slice.length();
      case FILE_MODIFICATION_TIME -> file.modificationTime() * 1000;
    };
  }

  /**
   * The path encoded as a URI. Most need no encoding, and parsing one costs as much as a small
   * file.
   */
  static String uri(SourceFile file) {
    String path = file.path();
    for (int i = 0; i < path.length(); i++) {
      char c = path.charAt(i);
      if (!Character.isLetterOrDigit(c) && "/.-_=:".indexOf(c) < 0) {
        return file.hadoopPath().toUri().toString();
      }
    }
    return path;
  }

  /** What {@code input_file_name()} gives, which for a local file has three slashes. */
  static String inputFileName(SourceFile file) {
    String uri = uri(file);
    return uri.startsWith("file:/") && !uri.startsWith("file://")
        ? "file://" + uri.substring("file:".length())
        : uri;
  }
}
