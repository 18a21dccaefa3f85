package io.github.inputformats.internal.layout.copybook;

import static io.github.inputformats.internal.layout.copybook.CopybookLexer.error;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.charset.DoubleByteCharset;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.layout.copybook.Item.Usage;
import io.github.inputformats.internal.layout.field.BinaryFloat;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Packed;
import io.github.inputformats.internal.layout.parse.Picture;
import io.github.inputformats.internal.layout.parse.Picture.DigitCount;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.Optional;

/**
 * The settings that a copybook leaves to its compiler, which decide how each elementary item is
 * stored.
 *
 * @param order of every binary number, if the user gives one
 * @param fixedOccurs whether every slot of an OCCURS DEPENDING ON is stored
 * @param compactText whether a level-49 text stores only what is in use
 * @param charset of the records' text
 * @param decimalComma as under DECIMAL-POINT IS COMMA
 * @param keepsFillers whether each FILLER is a column
 */
public record Dialect(
    Compiler compiler,
    Optional<Endian> order,
    Optional<FloatFormat> floats,
    boolean fixedOccurs,
    boolean compactText,
    Optional<NSymbol> nSymbol,
    Charset charset,
    boolean decimalComma,
    boolean keepsFillers) {
  /** What PIC N holds, as the compiler option NSYMBOL says. */
  public enum NSymbol {
    NATIONAL,
    DBCS
  }

  /**
   * GnuCOBOL and Micro Focus are assumed to run on a 64-bit little-endian machine, with their
   * default settings.
   */
  public enum Compiler {
    IBM,
    GNUCOBOL,
    MICROFOCUS
  }

  /** What COMP-1 and COMP-2 hold. */
  public enum FloatFormat {
    IBM,
    IEEE
  }

  private Endian nativeOrder() {
    return order.orElse(compiler == Compiler.IBM ? Endian.BIG : Endian.LITTLE);
  }

  FieldType type(Item item) {
    Usage usage = Objects.requireNonNullElse(item.usage, Usage.DISPLAY);
    return switch (usage) {
      case SHORT_FLOAT -> real(item, Float.BYTES);
      case LONG_FLOAT -> real(item, Double.BYTES);
      case POINTER -> pointer(item);
      case DISPLAY, NATIONAL, DOUBLE_BYTE -> display(item);
      case LITTLE_ENDIAN_BINARY -> littleEndian(picture(item).digits());
      case BINARY -> binary(picture(item).digits(), order.orElse(Endian.BIG));
      case NATIVE_BINARY -> binary(picture(item).digits(), nativeOrder());
      case FEWEST_BYTES -> fewestBytes(picture(item));
      case PACKED, UNSIGNED_PACKED, NEVER_SIGNED_PACKED -> packed(item, usage);
    };
  }

  /** The boundary that SYNC puts an elementary item on, counted from its record's start. */
  int alignment(Item item) {
    // Micro Focus aligns only under its IBMCOMP directive, which makes it the ibm dialect.
    if (!item.synchronize || compiler == Compiler.MICROFOCUS) {
      return 1;
    }
    FieldType type = type(item);
    if (!(type instanceof BinaryInteger
            || type instanceof BinaryFloat
            || item.usage == Usage.POINTER)
        || item.usage == Usage.FEWEST_BYTES
        || Integer.bitCount(type.width()) > 1) {
      return 1;
    }
    // IBM puts even a doubleword integer on a word boundary.
    return compiler == Compiler.IBM && type instanceof BinaryInteger
        ? Math.min(Integer.BYTES, type.width())
        : type.width();
  }

  private FieldType pointer(Item item) {
    if (item.picture != null) {
      throw error(
          item.picture,
          "a POINTER takes no picture. If POINTER is meant as a name, choose another.");
    }
    return new Bytes(compiler == Compiler.IBM ? Integer.BYTES : Long.BYTES);
  }

  private Picture picture(Item item) {
    if (item.picture == null) {
      throw error(item.token, item.token + " has neither a picture nor entries under it.");
    }
    return new Picture(CopybookLexer.SOURCE, item.picture, decimalComma);
  }

  private FieldType real(Item item, int width) {
    if (floats.isEmpty() && compiler == Compiler.IBM && !item.filler) {
      throw error(
          item.token,
          item.token
              + " is COMP-1 or COMP-2. Set floatFormat to ibm (the mainframe's hexadecimal floats) or ieee.");
    }
    return new BinaryFloat(
        width,
        floats.equals(Optional.of(FloatFormat.IBM)) ? BinaryFloat.Form.IBM : BinaryFloat.Form.IEEE,
        nativeOrder());
  }

  private FieldType display(Item item) {
    Picture picture = picture(item);
    if (picture.doubleByteWidth() > 0 || item.usage == Usage.DOUBLE_BYTE) {
      return graphic(item, picture);
    }
    return singleByteOrNational(item, picture);
  }

  /**
   * The type of a double-byte item. If the encoding has no double-byte characters, the item cannot
   * be decoded and is read as bytes.
   */
  private FieldType graphic(Item item, Picture picture) {
    int width =
        picture.countOfOnly("N") > 0
            ? picture.display(null, false).width()
            : picture.doubleByteWidth();
    if (width == 0) {
      throw error(item.token, "USAGE DISPLAY-1 is supported only with PIC G or PIC N.");
    }
    return DoubleByteCharset.isPartOf(charset)
        ? doubleByte(item, width).aligned(item.justified)
        : new Bytes(width);
  }

  private FieldType singleByteOrNational(Item item, Picture picture) {
    if (item.usage == Usage.NATIONAL && picture.countOfOnly("N") == 0) {
      throw error(
          item.token,
          "USAGE NATIONAL is supported only with PIC N. Read the digits as PIC N text.");
    }
    // A group's SIGN clause reaches only the items whose picture has an S.
    boolean inherits =
        item.sign == null && requireNonNull(item.picture).text().regionMatches(true, 0, "S", 0, 1);
    FieldType type = picture.display(inherits ? item.groupSign : item.sign, item.blankWhenZero);
    if (picture.countOfOnly("N") > 0 && item.usage != Usage.NATIONAL && nIsDoubleByte(item)) {
      type = doubleByte(item, type.width());
    }
    return type instanceof Characters text ? text.aligned(item.justified) : type;
  }

  /**
   * Whether PIC N holds double-byte characters rather than UTF-16. With a double-byte code page the
   * user must say, since both are common and a wrong guess gives wrong text with no error.
   */
  private boolean nIsDoubleByte(Item item) {
    if (nSymbol.isEmpty() && !item.filler && DoubleByteCharset.isPartOf(charset)) {
      throw error(
          item.token,
          "%s is PIC N. Set nsymbol=dbcs if it holds the double-byte characters of %s, or nsymbol=national if it holds UTF-16."
              .formatted(item.token, charset));
    }
    return nSymbol.equals(Optional.of(NSymbol.DBCS));
  }

  private Characters doubleByte(Item item, int width) {
    if (!DoubleByteCharset.isPartOf(charset)) {
      throw error(
          item.token,
          "%s holds double-byte characters, and %s has none. Set encoding to a code page that has, such as cp939 or Shift_JIS."
              .formatted(item.token, charset));
    }
    return new Characters(
        width, new Encoding(DoubleByteCharset.of(charset).name(), true), Characters.Padding.SPACES);
  }

  /** The type of a packed item. COMP-6 with a sign is stored as COMP-3. */
  private FieldType packed(Item item, Usage usage) {
    DigitCount digits = picture(item).digits();
    if (usage == Usage.NEVER_SIGNED_PACKED && digits.signed()) {
      throw error(
          item.token,
          item.token
              + " is COMP-3U, which stores no sign, but its picture has an S. Remove one of them.");
    }
    boolean signNibble = usage == Usage.PACKED || digits.signed();
    return new Packed(
        (digits.count() + (signNibble ? 2 : 1)) / 2,
        digits.count(),
        digits.scale(),
        digits.signed(),
        signNibble);
  }

  private FieldType binary(DigitCount digits, Endian endian) {
    // IBM has no integer of one byte.
    int least = compiler == Compiler.IBM ? Short.BYTES : 1;
    int width =
        compiler == Compiler.MICROFOCUS
            ? bytesFor(digits.count(), digits.signed())
            : Math.max(least, wordBytes(digits));
    return new BinaryInteger(width, digits.signed(), endian, digits.scale());
  }

  /** COMP-9 is Cobrix's own usage, so no compiler's dialect changes its size. */
  private static FieldType littleEndian(DigitCount digits) {
    return new BinaryInteger(wordBytes(digits), digits.signed(), Endian.LITTLE, digits.scale());
  }

  /**
   * The bytes of a binary item: 1, 2, 4 or 8 for up to 18 digits, and beyond that the fewest that
   * hold it.
   */
  private static int wordBytes(DigitCount digits) {
    int fewest = bytesFor(digits.count(), true);
    return digits.count() > ColumnType.LONG_DIGITS ? fewest : Integer.highestOneBit(2 * fewest - 1);
  }

  private static FieldType fewestBytes(Picture picture) {
    int bytes = picture.countOfOnly("X");
    if (bytes > 0 && bytes <= Long.BYTES) {
      return new BinaryInteger(bytes, false, Endian.BIG, 0);
    }
    DigitCount digits = picture.digits();
    return new BinaryInteger(
        bytesFor(digits.count(), digits.signed()), digits.signed(), Endian.BIG, digits.scale());
  }

  private static int bytesFor(int digits, boolean signed) {
    return (BigInteger.TEN.pow(digits).bitLength() + (signed ? 1 : 0) + Byte.SIZE - 1) / Byte.SIZE;
  }
}
