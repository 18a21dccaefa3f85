package io.github.inputformats.internal.scan;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one file is read, now that its own header has been.
 *
 * @param decoding null if it is the format's
 * @param edges the file's header and footer, each as a block of one record, by the name of its
 *     column
 */
public record FilePlan(
    Framing framing, @Nullable Decoding decoding, Map<String, RecordBlock> edges) {}
