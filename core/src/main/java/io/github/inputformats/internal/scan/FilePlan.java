package io.github.inputformats.internal.scan;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one file is read, once its own header has been read.
 *
 * @param decoding null to use the format's usual decoding
 * @param edges the file's header and footer, each as a block of one record, by the name of its
 *     column
 */
public record FilePlan(
    Framing framing, @Nullable Decoding decoding, Map<String, RecordBlock> edges) {}
