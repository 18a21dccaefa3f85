package io.github.inputformats.internal.option;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The equivalent of each Cobrix option, for users who move their jobs from Cobrix. */
public final class CobrixOptions {
  /** Advice by option name. A key lists, with spaces between, the names that share the advice. */
  private static final Map<String, String> TRANSLATIONS =
      Map.ofEntries(
          Map.entry("copybook_contents", "use copybookText"),
          Map.entry(
              "copybooks", "use one copybook that has a COPY line for each, all in one folder"),
          Map.entry("data_paths", "give the paths to load"),
          Map.entry("ebcdic_code_page ascii_charset", "use encoding, as in cp037"),
          Map.entry("field_code_page", "use clauses, as in \"NAME encoding 'cp500'\""),
          Map.entry(
              "is_utf16_big_endian", "use clauses for false, as in \"NAME encoding 'UTF-16LE'\""),
          Map.entry(
              "record_format",
              "use format fixedlength for F and FB, variablelength for V and VB, and lines for D"),
          Map.entry("is_text", "use format lines"),
          Map.entry(
              "block_length records_per_block",
              "use format fixedlength, if a block holds only whole records"),
          Map.entry(
              "is_record_sequence is_xcom",
              "use format variablelength with prefix=\"_ bytes(2), n uint16 little skip\" and recordLength=n"),
          Map.entry(
              "is_rdw_big_endian",
              "use format variablelength with prefix=\"n uint16 big skip, _ bytes(2)\" and recordLength=n, or with framing=rdw if the length counts the RDW"),
          Map.entry(
              "is_rdw_part_of_record_length",
              "use format variablelength with framing=rdw, if the RDW is big-endian"),
          Map.entry(
              "rdw_adjustment",
              "use format variablelength with framing=rdw for a big-endian RDW and -4, or else with prefix and a recordLength such as \"n - 2\""),
          Map.entry(
              "is_bdw_big_endian bdw_adjustment",
              "use format variablelength with framing=bdw, if both descriptors are big-endian and count themselves"),
          Map.entry("record_length", "use recordLength"),
          Map.entry(
              "record_length_field",
              "use format variablelength, and name the field's column in recordLength"),
          Map.entry(
              "record_length_map",
              "use format variablelength with framing=layout, and clauses with when"),
          Map.entry("minimum_record_length", "filter the rows on the length field of prefix"),
          Map.entry(
              "maximum_record_length",
              "use maxRecordBytes, past which a record is an error, or filter the rows on the length field of prefix"),
          Map.entry("file_start_offset", "use headerBytes"),
          Map.entry("file_end_offset", "use footerBytes"),
          Map.entry(
              "record_header_name file_header_field",
              "use clauses with first, as in \"HEAD when KIND = 'H' first\", or take that 01 level out and use headerBytes"),
          Map.entry(
              "record_trailer_name file_trailer_field",
              "use clauses with last, as in \"TAIL when KIND = 'T' last\", or take that 01 level out and use footerBytes"),
          Map.entry(
              "record_start_offset record_end_offset", "add a FILLER of that size to the record"),
          Map.entry(
              "floating_point_format",
              "use floatFormat=ibm or ieee, and for a little-endian form give each float little in clauses, as in \"RATE little\""),
          Map.entry(
              "string_trimming_policy",
              "use trim=both, right or none, and for left use none and Spark's ltrim"),
          Map.entry(
              "variable_size_occurs",
              "use occurs=fixed for false, and otherwise occurs=variable, which for true needs format variablelength, with framing=layout if there is no RDW"),
          Map.entry(
              "improved_null_detection",
              "use clauses with null and all the field's bytes, as in \"NAME null x'0000'\""),
          Map.entry(
              "display_pic_always_string non_terminals",
              "use clauses with as text, as in \"POSTCODE as text\""),
          Map.entry(
              "binary_as_hex",
              "take COMP off the PIC X field, give it as bytes in clauses, and apply Spark's hex"),
          Map.entry("strict_integral_precision", "cast the column to a decimal"),
          Map.entry("schema_retention_policy", "select struct(*) for keep_original"),
          Map.entry(
              "generate_record_id",
              "select _metadata.row_index, or in variablelength and lines _metadata.record_offset"),
          Map.entry(
              "generate_record_bytes",
              "read the records as the column value, and decode it with from_record"),
          Map.entry("with_input_file_name_col", "select _metadata.file_path"),
          Map.entry(
              "segment_field redefine_segment_id_map redefine_rule",
              "use clauses with when, as in \"DETAIL when KIND = 'D'\""),
          Map.entry("segment_filter", "filter the rows with where"),
          Map.entry(
              "segment_id_level segment_id_root",
              "use clauses with under, as in \"DEPT when KIND = 'D' under COMPANY\""),
          Map.entry(
              "segment_children",
              "use nest=true, and clauses with under, as in \"DEPT when KIND = 'D' under COMPANY\""),
          Map.entry(
              "input_split_size_mb input_split_size_compressed_mb input_split_records",
              "use maxPartitionBytes"),
          Map.entry(
              "debug debug_layout_positions",
              "use describe, or clauses with as bytes, as in \"NAME as bytes\""),
          Map.entry("generate_corrupt_fields", "use mode=PERMISSIVE and the column _errors"),
          Map.entry("debug_ignore_file_size", "use partialRecord=drop"),
          Map.entry("pedantic", "leave it out, since an unknown option is always refused"),
          Map.entry(
              "strict_schema",
              "a write refuses a missing column, unless its field has skip in clauses"),
          Map.entry(
              "write_null_strings_as_spaces write_null_display_numbers_as_zeros write_null_comp3_numbers_as_zeros",
              "use writeNulls=initial"),
          Map.entry(
              "enable_indexes enable_index_cache improve_locality optimize_allocation enable_self_checks",
              "leave it out, since files are split with no index"));

  /** The Cobrix options that have no equivalent. DocsIT checks that the docs list each. */
  public static final List<String> WITHOUT_TRANSLATION =
      List.of(
          "allow_partial_records",
          "comments_lbound",
          "comments_ubound",
          "drop_group_fillers",
          "drop_value_fillers",
          "ebcdic_code_page_class",
          "filler_naming_policy",
          "metadata",
          "occurs_mappings",
          "re_additional_info",
          "record_extractor",
          "record_header_parser",
          "rhp_additional_info",
          "segment_id_prefix",
          "strict_sign_overpunching",
          "truncate_comments");

  private CobrixOptions() {}

  /** The error text for a Cobrix option. A number or code page at the name's end is ignored. */
  static Optional<String> refusal(String name) {
    String key = name.toLowerCase(Locale.ROOT).replace('-', '_').replaceFirst("(:.*|\\d+)$", "");
    Optional<String> advice =
        WITHOUT_TRANSLATION.contains(key)
            ? Optional.of("it has no equivalent")
            : TRANSLATIONS.entrySet().stream()
                .filter(entry -> List.of(entry.getKey().split(" ")).contains(key))
                .map(Map.Entry::getValue)
                .findFirst();
    return advice.map(text -> "Option " + name + " is Cobrix's. Here, " + text + ".");
  }
}
