package io.github.inputformats.internal.advice;

import io.github.inputformats.internal.symptom.Symptom;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Chooses what an error says. A reading that accounts for every byte comes first. A remedy that
 * leaves data out is given only if the options suit the first records, and nothing else explains
 * the failure.
 */
record Diagnosis(Attempt failed, Trials trials) {
  private static final String DESCRIBE =
      "Format describe shows the first records beside the layout.";

  String message(Symptom symptom) {
    Outcome asGiven = trials.run(failed);
    Optional<String> cause = asGiven.reads() ? Optional.empty() : cause(asGiven, symptom);
    if (cause.isPresent()) {
      return "%s: %s With the options as given: %s"
          .formatted(symptom.path(), cause.get(), symptom.problem());
    }
    // Records that end before their fields do are no error, but are a sign of a wrong layout.
    boolean suits =
        asGiven.isMostlyGood()
            && (!failed.is(Attempt.VARIABLE) || asGiven.inexact <= asGiven.bad.cardinality());
    String last =
        suits && !symptom.lastResort().isEmpty() ? symptom.lastResort() : nextStep(asGiven);
    return symptom.path() + ": " + Symptom.sentences(symptom.problem(), symptom.hint(), last);
  }

  private static String nextStep(Outcome asGiven) {
    if (asGiven.schema == null) {
      return "";
    }
    return asGiven.bad.isEmpty() || asGiven.bad.get(0)
        ? DESCRIBE
        : DESCRIBE + " If that is right, the option mode says what a bad value does.";
  }

  private Optional<String> cause(Outcome asGiven, Symptom symptom) {
    // Of two that both read, such as a prefix alone or every number in the other byte order, the
    // smaller values decide.
    Optional<Remedy> best =
        Stream.concat(
                new OtherOptions(failed, asGiven, trials, symptom).remedies(),
                new OtherFraming(failed, asGiven, trials).remedies())
            .reduce(
                (earlier, later) ->
                    later.outcome().oddness() < earlier.outcome().oddness() - 1
                            && later.outcome().explainsAll()
                        ? later
                        : earlier);
    return best.map(Remedy::advice).or(() -> new OtherLength(failed, asGiven, trials).cause());
  }
}
