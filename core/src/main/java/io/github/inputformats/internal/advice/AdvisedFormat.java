package io.github.inputformats.internal.advice;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.LayoutSource;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.symptom.Symptom;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A format of records whose errors say their likely cause.
 *
 * @param given the options, with which other readings of a file are tried
 */
public record AdvisedFormat(ResolvedFormat own, String name, Map<String, String> given)
    implements ResolvedFormat {
  private static final Logger LOG = LoggerFactory.getLogger(AdvisedFormat.class);

  /** Resolves any format. One that has no advice is returned as it is. */
  public static ResolvedFormat resolve(Format format, Options options, Format.Inputs inputs) {
    Optional<String> name = Attempt.nameOf(format);
    if (name.isEmpty()) {
      return format.resolve(options, inputs);
    }
    Options whole = LayoutSource.withoutFiles(options, inputs.storage());
    return new AdvisedFormat(format.resolve(whole, inputs), name.get(), whole.asMap());
  }

  @Override
  public void explain(InputException failure, SourceFile file, Configuration conf) {
    failure.explain(
        symptom -> {
          try (Storage storage = new Storage(conf)) {
            Attempt failed = new Attempt(name, Options.ofChecked(given));
            return new Diagnosis(
                    failed,
                    new Trials(
                        file, storage, failed.options(), failure instanceof CorruptFileException))
                .message(symptom);
          } catch (RuntimeException e) {
            // Nothing that goes wrong in a trial may hide the real error. Its message may hold
            // stored values.
            LOG.info(
                "Could not try other options on {}: {}", symptom.path(), e.getClass().getName());
            return symptom.path() + ": " + Symptom.sentences(symptom.problem(), symptom.hint());
          }
        });
  }

  @Override
  public Framing framing(ScanNeeds needs) {
    return own.framing(needs);
  }

  @Override
  public Decoding decoding() {
    return own.decoding();
  }

  @Override
  public boolean opensArchivesUnasked() {
    return own.opensArchivesUnasked();
  }

  @Override
  public boolean knowsOffsets() {
    return own.knowsOffsets();
  }

  /** Leaves out the options, since a value may be a secret. */
  @Override
  public String toString() {
    return own.toString();
  }
}
